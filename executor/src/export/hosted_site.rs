//! The site that a desktop gives to its guests' browsers while it hosts on its own network.
//!
//! A checkout and a kit have the web runtime, and make the site of their data as it is at that moment. A player's archive
//! and a desktop export have data that never changes, so they carry the finished site as a zip beside the program.

use std::{
    fs::File,
    io::{Read, Write},
    path::Path,
    sync::Arc,
};

use anyhow::{Context, Result};
use arcade::{Library, SiteMaker};
use zip::{CompressionMethod, ZipArchive};

use super::{Files, archive, folder, site};
use crate::data::{self, Data};

/// The finished site's name beside the program. `cargo xtask package` knows it too.
const CARRIED: &str = "site.zip";

/// How this program comes by its site, if it can. Nothing is read until that is called.
pub fn site_maker(data: &Data) -> Option<SiteMaker> {
    let can_make = site::find_runtime().is_ok();
    let prefers_making = can_make && data.folder.is_some();
    if !prefers_making && let Some(zip) = data::beside_program(CARRIED) {
        return Some(Arc::new(move || {
            unzip(&zip).with_context(|| format!("{} is damaged", zip.display()))
        }));
    }
    if !can_make {
        return None;
    }
    let data = data.clone();
    Some(Arc::new(move || make(&data)))
}

/// Unlike an export it keeps the examples, since the host may choose one, and a fault in one level does not stop it.
fn make(data: &Data) -> Result<Files> {
    let library = Library::for_checking(data.files()?, &game::REGISTRY)?;
    site_of(&library)
}

fn site_of(library: &Library) -> Result<Files> {
    let is_alone = library.only.is_some();
    site::files(library, is_alone)
}

fn unzip(file: &Path) -> Result<Files> {
    let mut zip = ZipArchive::new(File::open(file)?)?;
    let mut files = Files::new();
    for index in 0..zip.len() {
        let mut entry = zip.by_index(index)?;
        let mut bytes = Vec::new();
        entry.read_to_end(&mut bytes)?;
        files.insert(entry.name().into(), bytes);
    }
    files.remove(folder::LIST);
    Ok(files)
}

/// Adds the site of a desktop export's data to its files. With no web runtime, it says what the game will lack.
pub fn add_to_export(library: &Library, export: &mut Files) -> Result<()> {
    if let Err(cause) = site::find_runtime() {
        writeln!(
            std::io::stderr(),
            "note: the game will host other desktops, but no phones or browsers: {cause}"
        )?;
        return Ok(());
    }

    let site = site_of(library)?;
    let entries = site
        .iter()
        .map(|(name, bytes)| (name.as_str(), bytes.as_slice()));
    let zip = archive::of_data(entries, CompressionMethod::Deflated)?;
    export.insert(CARRIED.into(), zip);
    Ok(())
}
