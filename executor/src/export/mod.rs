//! `export`: the designer's data as a finished site, or as a folder that plays.
//!
//! It gives the project an id (`project`), checks the data, makes the files in memory (for the web, `site`), and only
//! then writes them (`folder`).

mod folder;
mod project;
mod site;

use std::{
    collections::BTreeMap,
    env::consts::EXE_SUFFIX,
    io::{Cursor, Write},
    path::Path,
};

use anyhow::{Context, Result};
use arcade::Library;
use zip::CompressionMethod;

pub use self::project::identified_files;
use crate::{
    cli::Export,
    data::{self, Data},
    tools,
};

/// The licence notices, which must be shipped with the program.
const LICENCES: [&str; 2] = ["LICENSE", "THIRD-PARTY-NOTICES.txt"];

/// How a file in the engine's text format begins.
const SCENE_TEXT_START: &[u8] = b"FTAX";

/// Contents by name, for one flat folder.
type Files = BTreeMap<String, Vec<u8>>;

pub fn run(data: &Data, export: &Export) -> Result<()> {
    let mut files = identified_files(data)?;
    if let Some(game) = &export.game {
        files.keep_only(game);
    }
    let library = Library::for_checking(files, &game::REGISTRY)?.without_examples();
    tools::find_faults(&library)?;
    let used = library.used_files();
    let total_bytes = used.iter().map(|(_, bytes)| bytes.len() as u64).sum();
    arcade::DataFiles::check_total(total_bytes)?;

    if let Some(folder) = &export.web {
        let files = site::files(&library, export.game.is_some())?;
        folder::write(folder, &files, None)?;
        writeln!(std::io::stdout(), "The site is in {}", folder.display())?;
    }
    if let Some(folder) = &export.desktop {
        write_desktop_game(&library, folder)?;
        writeln!(std::io::stdout(), "The game is in {}", folder.display())?;
    }
    name_examples_left_out(&library)
}

/// A designer may have made an example their own, and must hear that it has not been shipped.
pub fn name_examples_left_out(library: &Library) -> Result<()> {
    let examples = library.examples();
    if !examples.is_empty() {
        writeln!(
            std::io::stderr(),
            "note: the examples are left out: {}. To ship one, save it outside the examples folder.",
            examples.join(", ")
        )?;
    }
    Ok(())
}

/// A desktop game is a copy of this very program, with a zip of the data beside it.
fn write_desktop_game(library: &Library, folder: &Path) -> Result<()> {
    let own_file = std::env::current_exe()?;
    let program = folder::Program {
        name: format!("executor{EXE_SUFFIX}"),
        permissions: own_file.metadata()?.permissions(),
    };
    let data = zip(library.used_files(), CompressionMethod::Deflated)?;

    let mut files = licences(&own_file.with_file_name(""));
    files.insert(data::EXPORTED.into(), data);
    files.insert(program.name.clone(), read(&own_file)?);
    folder::write(folder, &files, Some(program))
}

fn read(file: &Path) -> Result<Vec<u8>> {
    std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))
}

/// The licence notices in a folder. A checkout's build folder has none.
fn licences(folder: &Path) -> Files {
    let mut files = Files::new();
    for name in LICENCES {
        if let Ok(bytes) = read(&folder.join(name)) {
            files.insert(name.into(), bytes);
        }
    }
    files
}

/// Zips files with a fixed date, so that the same data gives the same bytes, and so the same name on a site.
fn zip<'a>(
    files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
    method: CompressionMethod,
) -> Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default().last_modified_time(Default::default());
    for (path, bytes) in files {
        zip.start_file(path, options.compression_method(method))?;
        if bytes.starts_with(SCENE_TEXT_START) {
            zip.write_all(&unindented(bytes))?;
        } else {
            zip.write_all(bytes)?;
        }
    }
    Ok(zip.finish()?.into_inner())
}

/// Takes out the tabs that start a scene's lines, which are over a third of its text.
fn unindented(scene: &[u8]) -> Vec<u8> {
    let mut text = Vec::new();
    for line in scene.split_inclusive(|byte| *byte == b'\n') {
        let tabs = line.iter().take_while(|byte| **byte == b'\t').count();
        text.extend_from_slice(&line[tabs..]);
    }
    text
}
