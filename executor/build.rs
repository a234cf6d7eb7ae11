//! A release build carries the data, so a file added to it must cause a new one.

fn main() {
    // A package names a folder of only the files that the games use.
    let data = std::env::var("ARCADE_DATA").unwrap_or("../data".into());
    let is_release = std::env::var("PROFILE").is_ok_and(|profile| profile == "release");
    println!("cargo::rustc-env=ARCADE_DATA={data}");
    println!("cargo::rerun-if-env-changed=ARCADE_DATA");
    println!("cargo::rerun-if-changed={}", if is_release { &data } else { "build.rs" });
}
