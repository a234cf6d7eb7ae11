//! Gives a project the id that keeps its players' saves apart from every other game's.
//!
//! The id is drawn at random the first time that the data is shipped, and is kept in `data/project-id.txt`. So two
//! designers who start from one kit get different ids, and each keeps theirs through any edit, under any title and in
//! any kit. The stock arcade alone has none.

use std::{
    fs,
    hash::{BuildHasher, RandomState},
    io::Write,
    path::Path,
    time::SystemTime,
};

use anyhow::Result;
use arcade::{DataFiles, Library};

use super::folder::fingerprint;
use crate::data::Data;

const FILE: &str = "project-id.txt";
const STOCK_TITLE: &str = "Rat Rumble Arcade";
const EXPLANATION: &str = "\
The line above tells this project's saves from those of other games.
Keep this file: with another id, your players would start from nothing.
If you copy the data to begin a different game, delete it from the copy.
";

/// The data's files, with the project's id among them.
pub fn identified_files(data: &Data) -> Result<DataFiles> {
    let mut files = data.files()?;
    if let Some(folder) = &data.folder
        && files.project_id()?.is_none()
        && !is_stock_arcade(folder, &files)?
    {
        files.set_project_id(&write_new_id(folder)?);
    }
    Ok(files)
}

/// The stock arcade is the data of a checkout of the source, under its own title. A kit's data, or a copy, is somebody's project.
fn is_stock_arcade(folder: &Path, files: &DataFiles) -> Result<bool> {
    let is_in_checkout = folder.join("../Cargo.toml").is_file();
    if !is_in_checkout {
        return Ok(false);
    }
    let library = Library::load_playable(files.clone(), &game::REGISTRY)?;
    Ok(library.cover().title == STOCK_TITLE)
}

/// Gives the file's text. Data that cannot be written to gets an id that lasts for as long as it is not moved.
fn write_new_id(folder: &Path) -> Result<String> {
    let file = folder.join(FILE);
    // The standard library seeds each `RandomState` from the system's own randomness.
    let id = RandomState::new().hash_one(SystemTime::now());
    let text = format!("{id:016x}\n\n{EXPLANATION}");
    let Err(error) = fs::write(&file, &text) else {
        return Ok(text);
    };

    writeln!(
        std::io::stderr(),
        "warning: cannot write {}: {error}; players keep their saves only while you export from this same folder",
        file.display()
    )?;
    let path = folder.canonicalize()?;
    Ok(fingerprint(path.as_os_str().as_encoded_bytes()))
}
