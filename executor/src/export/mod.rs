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

/// They go wherever the program does.
const LICENCES: [&str; 2] = ["LICENSE", "THIRD-PARTY-NOTICES.txt"];

/// Contents by name, for one flat folder.
type Files = BTreeMap<String, Vec<u8>>;

pub fn run(data: &Data, Export { web, desktop, game }: &Export) -> Result<()> {
    let mut files = identified_files(data)?;
    if let Some(game) = game {
        files.keep_only(game);
    }
    let library = Library::load_playable(files, &game::REGISTRY)?;
    tools::find_faults(&library)?;
    let sizes = library
        .used_files()
        .into_iter()
        .map(|(_, bytes)| bytes.len() as u64);
    arcade::DataFiles::check_total(sizes.sum())?;

    if let Some(folder) = web {
        folder::write(folder, &site::files(&library, game.is_some())?, None)?;
        writeln!(std::io::stdout(), "The site is in {}", folder.display())?;
    }
    if let Some(folder) = desktop {
        let program = std::env::current_exe()?;
        let name = format!("executor{EXE_SUFFIX}");
        let mut files = licences(&program.with_file_name(""));
        files.insert(
            data::EXPORTED.into(),
            zip(library.used_files(), CompressionMethod::Deflated)?,
        );
        files.insert(name.clone(), read(&program)?);
        folder::write(
            folder,
            &files,
            Some((&name, program.metadata()?.permissions())),
        )?;
        writeln!(std::io::stdout(), "The game is in {}", folder.display())?;
    }
    Ok(())
}

fn read(file: &Path) -> Result<Vec<u8>> {
    std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))
}

fn licences(folder: &Path) -> Files {
    LICENCES
        .iter()
        .filter_map(|name| Some(((*name).into(), read(&folder.join(name)).ok()?)))
        .collect()
}

/// The same files always give the same bytes, and so keep their name on a site.
fn zip<'a>(
    files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
    method: CompressionMethod,
) -> Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let options = zip::write::SimpleFileOptions::default().last_modified_time(Default::default());
    for (path, bytes) in files {
        zip.start_file(path, options.compression_method(method))?;
        if bytes.starts_with(b"FTAX") {
            zip.write_all(&unindented(bytes))?;
        } else {
            zip.write_all(bytes)?;
        }
    }
    Ok(zip.finish()?.into_inner())
}

/// Over a third of a scene's text is the tabs that start its lines.
fn unindented(scene: &[u8]) -> Vec<u8> {
    let lines = scene.split_inclusive(|byte| *byte == b'\n');
    lines
        .flat_map(|line| line.iter().skip_while(|byte| **byte == b'\t'))
        .copied()
        .collect()
}
