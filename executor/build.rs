//! Tells cargo which data a release build carries, and gives the Windows program its icon.

use std::{fs::File, path::Path};

fn main() -> std::io::Result<()> {
    // A package names a folder of only the files that the games use.
    let data = std::env::var("ARCADE_DATA").unwrap_or("../data".into());
    let is_release = std::env::var("PROFILE").is_ok_and(|profile| profile == "release");
    println!("cargo::rustc-env=ARCADE_DATA={data}");
    println!("cargo::rerun-if-env-changed=ARCADE_DATA");
    println!(
        "cargo::rerun-if-changed={}",
        if is_release { &data } else { "build.rs" }
    );
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        add_icon(&Path::new(&data).join("shell/icon.png"))?;
    }
    Ok(())
}

fn add_icon(png: &Path) -> std::io::Result<()> {
    let mut icon = ico::IconDir::new(ico::ResourceType::Icon);
    icon.add_entry(ico::IconDirEntry::encode(&ico::IconImage::read_png(
        std::io::BufReader::new(File::open(png)?),
    )?)?);
    let path = std::env::var("OUT_DIR").unwrap_or_default() + "/icon.ico";
    icon.write(File::create(&path)?)?;
    let mut resources = winresource::WindowsResource::new();
    resources
        .set_icon(&path)
        .set("ProductName", "Rat Rumble Arcade")
        .set("FileDescription", "Rat Rumble Arcade")
        .compile()
}
