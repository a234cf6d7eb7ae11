//! Finds the packs' files that a player is likely to mean, for the packs page to offer.
//!
//! A list in the game works with a pad and in full screen, where a system's file dialog would not.

use std::{cmp::Reverse, collections::BTreeSet, path::PathBuf};

use directories::UserDirs;

use crate::assets::{files::extension, pack::Pack};

const MOST_FILES: usize = 12;

/// The newest first.
pub fn find() -> Vec<PathBuf> {
    let mut files = BTreeSet::new();
    for folder in usual_folders() {
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let file = entry.path();
            if extension(&file.to_string_lossy()) == Pack::ENDING && file.is_file() {
                files.insert(file);
            }
        }
    }

    let mut files = Vec::from_iter(files);
    files.sort_by_cached_key(|file| Reverse(file.metadata().and_then(|it| it.modified()).ok()));
    files.truncate(MOST_FILES);
    files
}

fn usual_folders() -> Vec<PathBuf> {
    let mut folders = Vec::new();
    if let Some(user) = UserDirs::new() {
        let named = [user.download_dir(), user.desktop_dir(), user.document_dir()];
        folders.extend(named.into_iter().flatten().map(PathBuf::from));
        // A system with no list of its user's folders still has these.
        folders.extend(["", "Downloads", "Desktop"].map(|name| user.home_dir().join(name)));
    }
    if let Ok(program) = std::env::current_exe() {
        folders.extend(["", "packs", "export"].map(|name| program.with_file_name(name)));
    }
    folders.extend(std::env::current_dir());
    folders
}
