//! Finds the game's data. It is the first of these that there is:
//!
//! 1. the folder named with `--data`;
//! 2. an export's `data.zip`, beside the program;
//! 3. the designer's kit's `data/`, beside the program;
//! 4. in a debug build, the checkout's `data/`;
//! 5. the copy that is built into the program.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use arcade::{DataFiles, Library};

/// What an export puts beside the program.
pub const EXPORTED: &str = "data.zip";

/// Release builds carry the data. Others read the checkout that they were built from.
#[derive(rust_embed::Embed)]
#[folder = "$ARCADE_DATA"]
struct Embedded;

/// Where the data is to be read from.
#[derive(Clone)]
pub struct Data {
    /// `None` means an export's data, or else the built-in copy.
    pub folder: Option<PathBuf>,
}

impl Data {
    /// `named` is the folder given with `--data`.
    pub fn find(named: Option<PathBuf>) -> Self {
        Self {
            folder: named.or_else(default_folder),
        }
    }

    /// Lists the files, and loads none of them yet.
    pub fn files(&self) -> Result<DataFiles> {
        if let Some(folder) = &self.folder {
            return DataFiles::from_folder(folder);
        }
        if let Some(zip) = beside_program(EXPORTED) {
            let bytes = std::fs::read(&zip)?;
            return DataFiles::from_zip(&bytes)
                .with_context(|| format!("{} is damaged", zip.display()));
        }

        let entries = Embedded::iter().filter_map(|path| {
            let file = Embedded::get(&path)?;
            Some((path, file.data))
        });
        Ok(DataFiles::from_entries(entries))
    }

    /// Loads the menus. Each level is loaded when it is first played.
    pub fn load(&self) -> Result<Library> {
        Library::load_playable(self.files()?, &game::REGISTRY)
    }

    /// Opens the data with no pictures or sounds, for the commands that draw, play and ship nothing.
    pub fn load_without_pictures(&self) -> Result<Library> {
        Library::without_pictures(self.files()?, &game::REGISTRY)
    }

    /// The same, unless a pack is named. Its level is then all the data that there is.
    pub fn or_pack(&self, pack: Option<&Path>) -> Result<Library> {
        match pack {
            Some(file) => open_pack(file),
            None => self.load_without_pictures(),
        }
    }

    /// Refuses an output folder inside the data, where its files would be taken for the designer's own.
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

/// A library of a pack's level, for a command with no window.
pub fn open_pack(file: &Path) -> Result<Library> {
    let pack = arcade::read_pack(file)?;
    Library::of_pack(&pack.bytes, &game::REGISTRY)
        .with_context(|| format!("cannot use {}", pack.name))
}

/// Where a path leads, through any symbolic links. Its last parts need not exist yet.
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

fn default_folder() -> Option<PathBuf> {
    if beside_program(EXPORTED).is_some() {
        return None;
    }
    if let Some(registry) = beside_program("data/resources.registry") {
        return Some(registry.with_file_name(""));
    }
    if cfg!(debug_assertions) {
        return checkout_data();
    }
    None
}

/// The file of this name in the program's own folder, if there is one.
pub fn beside_program(name: &str) -> Option<PathBuf> {
    let file = std::env::current_exe().ok()?.with_file_name(name);
    file.is_file().then_some(file)
}

/// Looks upwards from the working folder, from the program, and from where it was compiled. That comes
/// last because checkouts may share their compiled files, so it may be another checkout.
fn checkout_data() -> Option<PathBuf> {
    let starts = [
        std::env::current_dir().ok(),
        std::env::current_exe().ok(),
        Some(PathBuf::from(env!("CARGO_MANIFEST_DIR"))),
    ];
    for start in starts.iter().flatten() {
        for folder in start.ancestors() {
            let data = folder.join("data");
            if data.join("rat_rumble").is_dir() {
                return Some(data);
            }
        }
    }
    None
}
