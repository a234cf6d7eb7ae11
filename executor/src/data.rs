//! Finds the game's data: the folder named, or what lies beside the program, or the checkout's, or the
//! copy built into the program.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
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

    /// For the commands that draw nothing and ship nothing.
    pub fn load_without_pictures(&self) -> Result<Library> {
        Library::without_pictures(self.files()?)
    }

    /// What a command wrote there would be taken for the designer's own files, and played or shipped.
    pub fn refuse_output_inside(&self, output: &Path) -> Result<()> {
        let Some(folder) = &self.folder else {
            return Ok(());
        };
        ensure!(
            !real_path(output)?.starts_with(real_path(folder)?),
            "{} is inside the data folder, {}; choose a folder outside it",
            output.display(),
            folder.display()
        );
        Ok(())
    }
}

/// Where a path leads, through any links. Its last parts need not exist yet.
fn real_path(path: &Path) -> Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
        }
        if real.has_root()
            && let Ok(resolved) = real.canonicalize()
        {
            real = resolved;
        }
    }
    Ok(real)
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
