//! Finds the game's data: the folder named, or the checkout's, or the copy built into the program.

use std::path::PathBuf;

use anyhow::Result;
use arcade::{DataFiles, Library};

/// Release builds carry the data. Others read the checkout that they were built from.
#[derive(rust_embed::Embed)]
#[folder = "$ARCADE_DATA"]
struct Embedded;

pub struct Data {
    /// `None` means the built-in copy.
    pub folder: Option<PathBuf>,
}

impl Data {
    pub fn find(named: Option<PathBuf>) -> Self {
        Self { folder: named.or_else(|| cfg!(debug_assertions).then(checkout_data).flatten()) }
    }

    pub fn files(&self) -> Result<DataFiles> {
        let embedded =
            || Embedded::iter().filter_map(|path| Some((path.clone(), Embedded::get(&path)?.data)));
        self.folder.as_deref().map_or_else(|| Ok(DataFiles::from_entries(embedded())), DataFiles::from_folder)
    }

    pub fn load(&self) -> Result<Library> {
        Library::load_playable(self.files()?)
    }
}

/// Clones share their compiled files, so the path at compile time may be another clone's.
fn checkout_data() -> Option<PathBuf> {
    let here = [std::env::current_dir(), std::env::current_exe()].into_iter().flatten();
    let starts = here.chain([env!("CARGO_MANIFEST_DIR").into()]);
    let mut candidates =
        starts.flat_map(|start| start.ancestors().map(|folder| folder.join("data")).collect::<Vec<_>>());
    candidates.find(|data| data.join("rat_rumble").is_dir())
}
