//! Finds the game's data: the folder named, or what lies beside the program, or the checkout's, or the
//! copy built into the program.

use std::path::PathBuf;

use anyhow::{Context, Result};
use arcade::{DataFiles, Library};

/// What an export puts beside the program.
pub const EXPORTED: &str = "data.zip";

/// Release builds carry the data. Others read the checkout that they were built from.
#[derive(rust_embed::Embed)]
#[folder = "$ARCADE_DATA"]
struct Embedded;

pub struct Data {
    /// `None` means an export's data, or else the built-in copy.
    pub folder: Option<PathBuf>,
}

impl Data {
    pub fn find(named: Option<PathBuf>) -> Self {
        let in_kit =
            || beside_program("data/resources.registry").map(|file| file.with_file_name(""));
        let in_checkout = || cfg!(debug_assertions).then(checkout_data).flatten();
        let found = || {
            beside_program(EXPORTED)
                .is_none()
                .then(|| in_kit().or_else(in_checkout))
                .flatten()
        };
        Self {
            folder: named.or_else(found),
        }
    }

    pub fn files(&self) -> Result<DataFiles> {
        let embedded =
            || Embedded::iter().filter_map(|path| Some((path.clone(), Embedded::get(&path)?.data)));
        match (&self.folder, beside_program(EXPORTED)) {
            (Some(folder), _) => DataFiles::from_folder(folder),
            (None, Some(zip)) => DataFiles::from_zip(&std::fs::read(&zip)?)
                .with_context(|| format!("{} is damaged", zip.display())),
            (None, None) => Ok(DataFiles::from_entries(embedded())),
        }
    }

    pub fn load(&self) -> Result<Library> {
        Library::load_playable(self.files()?)
    }
}

fn beside_program(name: &str) -> Option<PathBuf> {
    Some(std::env::current_exe().ok()?.with_file_name(name)).filter(|file| file.is_file())
}

/// Clones share their compiled files, so the path at compile time may be another clone's.
fn checkout_data() -> Option<PathBuf> {
    let here = [std::env::current_dir(), std::env::current_exe()]
        .into_iter()
        .flatten();
    let starts = here.chain([env!("CARGO_MANIFEST_DIR").into()]);
    let mut candidates = starts.flat_map(|start| {
        start
            .ancestors()
            .map(|folder| folder.join("data"))
            .collect::<Vec<_>>()
    });
    candidates.find(|data| data.join("rat_rumble").is_dir())
}
