//! Zips: of the data inside an export, and of a whole export.
//!
//! Each has a fixed date, so that the same files give the same bytes, and so the same name on a site.

use std::{
    fs,
    io::{Cursor, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use zip::{CompressionMethod, ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::{Files, folder};

/// How a file in the engine's text format begins.
const SCENE_TEXT_START: &[u8] = b"FTAX";
/// The comment by which an export knows a zip that it may replace.
const OURS: &str = "Written by `executor export`, which replaces it.";

pub fn is_zip(out: &Path) -> bool {
    let ending = out.extension().unwrap_or_default();
    ending.eq_ignore_ascii_case("zip")
}

fn options(method: CompressionMethod) -> SimpleFileOptions {
    SimpleFileOptions::default()
        .last_modified_time(Default::default())
        .compression_method(method)
}

/// The data's files as one zip, for the game to read.
pub fn of_data<'a>(
    files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
    method: CompressionMethod,
) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, options(method))?;
        if bytes.starts_with(SCENE_TEXT_START) {
            zip.write_all(&arcade::unindented(bytes))?;
        } else {
            zip.write_all(bytes)?;
        }
    }
    Ok(zip.finish()?.into_inner())
}

/// Writes an export's files as a zip, with no folder round them, unless that would replace a file that no export wrote.
pub fn write(files: &Files, program: Option<&str>, out: &Path) -> Result<()> {
    ensure!(
        out.symlink_metadata().is_err() || was_exported(out),
        "{} was not written by an export; move it away, or choose another name",
        out.display()
    );

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    zip.set_comment(OURS);
    for (name, bytes) in files {
        let is_program = program == Some(name);
        let mode = if is_program { 0o755 } else { 0o644 };
        let options = options(CompressionMethod::Deflated).unix_permissions(mode);
        zip.start_file(name, options)?;
        zip.write_all(bytes)?;
    }
    folder::write_lone_file(out, &zip.finish()?.into_inner())
        .with_context(|| format!("cannot write {}", out.display()))
}

fn was_exported(file: &Path) -> bool {
    let Ok(file) = fs::File::open(file) else {
        return false;
    };
    ZipArchive::new(file).is_ok_and(|zip| zip.comment() == OURS.as_bytes())
}
