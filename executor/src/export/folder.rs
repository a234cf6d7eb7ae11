//! Fills a folder, and replaces or deletes only what an earlier export put there.
//!
//! A list in the folder has a line for each file that was written, with its fingerprint. A file that matches no line is
//! the designer's, and stops the export. Each file is written under a temporary name and then renamed, so an export
//! that is killed leaves whole files and one temporary one, which the next export clears away.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::Write,
    path::Path,
};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};

use super::Files;

pub const LIST: &str = "exported-files.txt";
const HEADING: &str = "The next export replaces these files, and leaves all others alone.";
/// How the name of a file that is still being written begins.
const UNFINISHED: &str = ".unfinished-export-";
/// These are written last, since they name a site's other files, which must be in place by then.
const LAST: [&str; 2] = ["index.html", "service-worker.js"];

/// The lines of the list. Each has a file's fingerprint and its name.
type Lines = BTreeSet<String>;

/// Twelve hexadecimal digits that change whenever the bytes do.
pub fn fingerprint(bytes: &[u8]) -> String {
    Sha256::digest(bytes)[..6]
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}

/// Puts the files in the folder, unless that would replace one that no export wrote. `program` is the one
/// that must be allowed to run.
pub fn write(folder: &Path, files: &Files, program: Option<&str>) -> Result<()> {
    let earlier = read_list(folder)?;
    for name in files.keys() {
        let file = folder.join(name);
        let is_free = file.symlink_metadata().is_err();
        ensure!(
            is_free || was_exported(folder, name, &earlier),
            "{} was not written by an export, or has been changed since; move it away, or choose another folder",
            file.display()
        );
    }
    fill(folder, files, program, &earlier)
        .with_context(|| format!("cannot write into {}", folder.display()))
}

fn fill(folder: &Path, files: &Files, program: Option<&str>, earlier: &Lines) -> Result<()> {
    let lines: Lines = files
        .iter()
        .map(|(name, bytes)| line(name, bytes))
        .collect();
    fs::create_dir_all(folder)?;
    // With both exports' files on the list, one that is cut off can be run again.
    write_list(folder, &(earlier | &lines))?;

    let mut ordered: Vec<_> = files.iter().collect();
    ordered.sort_by_key(|(name, _)| LAST.iter().position(|last| last == name));
    for (name, bytes) in ordered {
        write_whole(folder, name, bytes)?;
    }
    if let Some(program) = program {
        allow_to_run(&folder.join(program))?;
    }

    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let is_outdated = !files.contains_key(&name) && was_exported(folder, &name, earlier);
        if is_outdated || name.starts_with(UNFINISHED) {
            fs::remove_file(folder.join(name))?;
        }
    }
    write_list(folder, &lines)
}

#[cfg(unix)]
fn allow_to_run(file: &Path) -> std::io::Result<()> {
    use std::os::unix::fs::PermissionsExt;

    fs::set_permissions(file, fs::Permissions::from_mode(0o755))
}

/// Windows goes by a file's name.
#[cfg(not(unix))]
fn allow_to_run(_: &Path) -> std::io::Result<()> {
    Ok(())
}

fn line(name: &str, bytes: &[u8]) -> String {
    format!("{} {name}", fingerprint(bytes))
}

/// Whether the file is as an export left it. Version control may have changed its line ends, which is no edit.
fn was_exported(folder: &Path, name: &str, lines: &Lines) -> bool {
    let has_name = |line: &String| line.split_once(' ').is_some_and(|(_, own)| own == name);
    if !lines.iter().any(has_name) {
        return false;
    }
    let Ok(bytes) = fs::read(folder.join(name)) else {
        return false;
    };
    if lines.contains(&line(name, &bytes)) {
        return true;
    }
    let Ok(text) = str::from_utf8(&bytes) else {
        return false;
    };
    let as_written = text.replace("\r\n", "\n");
    lines.contains(&line(name, as_written.as_bytes()))
}

fn read_list(folder: &Path) -> Result<Lines> {
    let file = folder.join(LIST);
    let Ok(list) = fs::read_to_string(&file) else {
        return Ok(Lines::new());
    };
    ensure!(
        list.starts_with(HEADING),
        "{} is not an export's; choose another folder",
        file.display()
    );
    Ok(list.lines().skip(1).map(String::from).collect())
}

fn write_list(folder: &Path, lines: &Lines) -> Result<()> {
    let mut list = format!("{HEADING}\n");
    for line in lines {
        list += line;
        list += "\n";
    }
    write_whole(folder, LIST, list.as_bytes())
}

/// Writes an export that is one file, and clears away what a killed one of that name has left.
pub fn write_lone_file(file: &Path, bytes: &[u8]) -> Result<()> {
    let name = file.file_name().context("it is no file's name")?;
    let unfinished = file.with_file_name(format!("{UNFINISHED}{}", name.display()));
    fs::create_dir_all(std::path::absolute(file)?.with_file_name(""))?;
    let outcome = fs::write(&unfinished, bytes).and_then(|()| fs::rename(&unfinished, file));
    if outcome.is_err() {
        // The first error is the one that says why.
        let _ = fs::remove_file(unfinished);
    }
    Ok(outcome?)
}

fn write_whole(folder: &Path, name: &str, bytes: &[u8]) -> Result<()> {
    // The usual temporary file is its owner's alone, and a web server could not read it.
    let mut file = tempfile::Builder::new()
        .prefix(UNFINISHED)
        .make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.persist(folder.join(name))?;
    Ok(())
}
