//! Gives the build a hash of all the code that decides a run, as `RULES_HASH`.
//!
//! Machines play together only if theirs are the same. A change to a view, a menu or the data leaves it as it is.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

/// The modules of the arcade that decide a run, or what machines say to each other.
const ARCADE_FOLDERS: [&str; 3] = [
    "../arcade/src/net",
    "../arcade/src/netplay",
    "../arcade/src/sim",
];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src");
    let mut files = Vec::new();
    for folder in ARCADE_FOLDERS {
        println!("cargo::rerun-if-changed={folder}");
        list_sources(Path::new(folder), &mut files)?;
    }
    list_sources(Path::new("src"), &mut files)?;
    files.retain(|file| !file.starts_with("src") || is_of_rules(file));
    files.sort();

    let mut hash = crc32fast::Hasher::new();
    for file in files {
        // Git may give a checkout on Windows other line endings.
        for line in fs::read_to_string(file)?.lines() {
            hash.update(line.as_bytes());
        }
    }
    println!("cargo::rustc-env=RULES_HASH={:08x}", hash.finalize());
    Ok(())
}

fn list_sources(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            list_sources(&path, files)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    Ok(())
}

/// A game keeps its rules in `rules.rs`, or in a folder of that name.
fn is_of_rules(file: &Path) -> bool {
    file.with_extension("").iter().any(|part| part == "rules")
}
