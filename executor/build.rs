//! A release build carries the data, so a file added to it must cause a new one.

fn main() {
    let is_release = std::env::var("PROFILE").is_ok_and(|profile| profile == "release");
    println!("cargo::rerun-if-changed={}", if is_release { "../data" } else { "build.rs" });
}
