//! `pack`: copies the files that the games use into a folder of their own.
//!
//! While it writes, the folder holds a list of those files. A pack that is killed leaves the list behind,
//! and the next one into that folder deletes what is on it and nothing else.

use std::{
    fs,
    path::{Component, Path},
};

use anyhow::{Context, Result, ensure};
use arcade::Library;

const UNFINISHED: &str = ".unfinished-pack";
/// A folder counts as data once it has this file, so it is written last.
const REGISTRY: &str = "resources.registry";

pub fn run(library: &Library, out: &Path) -> Result<()> {
    library.check()?;
    let cannot_write = || format!("cannot write {}", out.display());

    clear_unfinished(out).with_context(cannot_write)?;
    let is_taken = out.read_dir().is_ok_and(|mut it| it.next().is_some());
    ensure!(
        !is_taken,
        "{} is not empty; choose a new folder",
        out.display()
    );

    let mut files = library.used_files();
    files.sort_by_key(|(path, _)| *path == REGISTRY);
    let list: String = files.iter().map(|(path, _)| format!("{path}\n")).collect();
    write(&out.join(UNFINISHED), list.as_bytes()).with_context(cannot_write)?;
    for (path, bytes) in files {
        let file = out.join(path);
        write(&file, bytes).with_context(|| format!("cannot write {}", file.display()))?;
    }
    fs::remove_file(out.join(UNFINISHED)).with_context(cannot_write)
}

fn write(file: &Path, bytes: &[u8]) -> std::io::Result<()> {
    fs::create_dir_all(file.with_file_name(""))?;
    fs::write(file, bytes)
}

/// Deletes what a pack that was killed has left in the folder.
fn clear_unfinished(out: &Path) -> std::io::Result<()> {
    let Ok(list) = fs::read_to_string(out.join(UNFINISHED)) else {
        return Ok(());
    };
    for path in list.lines().map(Path::new) {
        let mut parts = path.components();
        if !parts.all(|part| matches!(part, Component::Normal(_))) {
            continue;
        }
        if out.join(path).is_file() {
            fs::remove_file(out.join(path))?;
        }
        for folder in path.ancestors().skip(1) {
            if folder != Path::new("") {
                // This fails for a folder that still holds something, which is then to stay.
                let _ = fs::remove_dir(out.join(folder));
            }
        }
    }
    fs::remove_file(out.join(UNFINISHED))
}
