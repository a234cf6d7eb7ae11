//! Tells cargo which data a release build carries, and gives the Windows program its icon.
//!
//! The data is the project's `data/`, unless `ARCADE_DATA` names another folder. Packaging uses that to
//! build in only the files that the games use.

use std::{env, fs::File, io::BufReader, path::Path};

use ico::{IconDir, IconDirEntry, IconImage, ResourceType};

const PRODUCT: &str = "Rat Rumble Arcade";

fn main() -> std::io::Result<()> {
    let data = env::var("ARCADE_DATA").unwrap_or("../data".into());
    println!("cargo::rustc-env=ARCADE_DATA={data}");
    println!("cargo::rerun-if-env-changed=ARCADE_DATA");

    // Other builds read the data as they run, so a change to it need not rebuild them.
    let is_release = env::var("PROFILE").is_ok_and(|profile| profile == "release");
    let watched = if is_release { &data } else { "build.rs" };
    println!("cargo::rerun-if-changed={watched}");

    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        add_icon(&Path::new(&data).join("shell/icon.png"))?;
    }
    Ok(())
}

fn add_icon(png: &Path) -> std::io::Result<()> {
    let image = IconImage::read_png(BufReader::new(File::open(png)?))?;
    let mut icon = IconDir::new(ResourceType::Icon);
    icon.add_entry(IconDirEntry::encode(&image)?);

    let path = env::var("OUT_DIR").unwrap_or_default() + "/icon.ico";
    icon.write(File::create(&path)?)?;

    winresource::WindowsResource::new()
        .set_icon(&path)
        .set("ProductName", PRODUCT)
        .set("FileDescription", PRODUCT)
        .compile()
}
