//! `export`: the designer's data as a finished site, as a folder that plays, or one level of it as a pack.
//!
//! It gives the project an id (`project`), checks the data, and makes the files in memory (`site`, `desktop` or
//! `level_pack`). Only then does it write them, into a `folder` or as one file (`archive`). It ends by saying what to do next.
//! `hosted_site` is the site that a desktop game serves to phones.

mod archive;
mod desktop;
mod folder;
mod hosted_site;
mod level_pack;
mod project;
mod site;

use std::{collections::BTreeMap, io::Write, path::Path};

use anyhow::{Context, Result};
use arcade::{DataFiles, Level, Library};

pub use self::{hosted_site::site_maker, project::identified_files};
use crate::{cli::Export, data::Data, tools};

/// The licence notices, which must be shipped with the program.
const LICENCES: [&str; 2] = ["LICENSE", "THIRD-PARTY-NOTICES.txt"];

/// Contents by name, for one flat folder.
type Files = BTreeMap<String, Vec<u8>>;

/// The steps of every export, in their order.
#[derive(Clone, Copy)]
enum Step {
    Reading,
    Checking,
    Packing,
    Writing,
}

impl Step {
    /// Prints a line such as `[2/4] Checking the data`, which the editor shows as a progress bar.
    fn begin(self) {
        let words = match self {
            Self::Reading => "Reading the data",
            Self::Checking => "Checking the data",
            Self::Packing => "Packing the files",
            Self::Writing => "Writing the export",
        };
        let number = self as usize + 1;
        let count = Self::Writing as usize + 1;
        // The export goes on even if nobody is listening any more.
        let _ = writeln!(std::io::stdout(), "[{number}/{count}] {words}");
    }
}

pub fn run(data: &Data, export: &Export) -> Result<()> {
    Step::Reading.begin();
    let files = identified_files(data)?;
    let what_next = if let Some(file) = &export.pack {
        let level = chosen_level(&files, export)?;
        level_pack::write(files, &level, file)?
    } else {
        write_game(files, export)?
    };
    writeln!(std::io::stdout(), "{what_next}")?;
    Ok(())
}

fn chosen_level(files: &DataFiles, export: &Export) -> Result<Level> {
    let library = Library::without_pictures(files.clone(), &game::REGISTRY)?;
    library.level(export.game.as_deref(), export.level.as_deref())
}

/// Writes a site or a desktop game, and says where it is and what to do with it.
fn write_game(mut files: DataFiles, export: &Export) -> Result<String> {
    if export.level.is_some() {
        let level = chosen_level(&files, export)?;
        files = files.with_only(&level, &game::REGISTRY)?;
    } else if let Some(game) = &export.game {
        files.keep_only(game);
    }
    let library = Library::for_checking(files, &game::REGISTRY)?.without_examples();

    Step::Checking.begin();
    tools::find_faults(&library)?;
    let used = library.used_files();
    let total_bytes = used.iter().map(|(_, bytes)| bytes.len() as u64).sum();
    DataFiles::check_total(total_bytes)?;

    Step::Packing.begin();
    let what_next = if let Some(out) = &export.web {
        let is_alone = export.game.is_some() || export.level.is_some();
        write_site(&site::files(&library, is_alone)?, out)?
    } else {
        let out = export.desktop.as_ref().context("say where to export to")?;
        desktop::write(&library, export.system, out)?
    };
    name_examples_left_out(&library)?;
    Ok(what_next)
}

fn write_site(files: &Files, out: &Path) -> Result<String> {
    write_files(files, None, out)?;
    let place = out.display();
    if archive::is_zip(out) {
        return Ok(format!(
            "The site is in {place}\n\
            Next: on itch.io, create a project of the kind HTML, upload this zip, and mark it as the file that is played in the browser."
        ));
    }
    Ok(format!(
        "The site is in {place}\n\
        Next: copy its files to any web host, and send its address. It does not start from a folder, but `executor serve {place}` shows it on this computer."
    ))
}

/// Writes a zip if `out` is named as one, and otherwise a folder. `program` is the file that must be allowed to run.
fn write_files(files: &Files, program: Option<&str>, out: &Path) -> Result<()> {
    Step::Writing.begin();
    if archive::is_zip(out) {
        archive::write(files, program, out)
    } else {
        folder::write(out, files, program)
    }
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
