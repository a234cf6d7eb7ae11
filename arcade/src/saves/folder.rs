//! The desktop's storage: files in the save folder.

use std::{
    fs::{self, File},
    io::{ErrorKind, Read, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

use super::{EXPORTS, Storage, storage::with_suffix};
use crate::{prelude::*, sim::Replay};

pub struct Folder(pub PathBuf);

/// Reads no more than just past the largest file that the game takes, which is a replay.
pub fn read_bounded(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(Replay::MOST_BYTES + 1)
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Writes a temporary file, and then gives it the name.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Whether it is such a name as `.profile.json.Ab3xYz`, which `write_atomically` uses for a moment.
fn is_temporary(name: &str) -> bool {
    let parts: Vec<_> = name.split('.').collect();
    matches!(parts[..], ["", .., "json" | "replay" | "run" | "rrpack" | "png", random] if random.len() == 6)
}

impl Storage for Folder {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let absent = [ErrorKind::NotFound, ErrorKind::NotADirectory];
        match read_bounded(&self.0.join(name)) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if absent.contains(&error.kind()) => Ok(None),
            Err(error) => Err(error).with_context(|| format!("cannot read {name}")),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        write_atomically(&self.0.join(name), bytes)
    }

    fn remove(&self, name: &str) -> Result<()> {
        match fs::remove_file(self.0.join(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            outcome => outcome.with_context(|| format!("cannot delete {name}")),
        }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let Ok(entries) = fs::read_dir(self.0.join(folder)) else {
            return Vec::new();
        };
        let mut names = Vec::new();
        for entry in entries.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_folder = entry.file_type().is_ok_and(|kind| kind.is_dir());
            if is_folder || name.starts_with('.') {
                continue;
            }
            if folder.is_empty() {
                names.push(name);
            } else {
                names.push(format!("{folder}/{name}"));
            }
        }
        names
    }

    fn tidy(&self) {
        if !self.0.is_dir() {
            return;
        }
        // Other windows write only under the lock, so no temporary file is in use.
        let _lock = self.lock();
        let entries = walkdir::WalkDir::new(&self.0).max_depth(2);
        for entry in entries.into_iter().flatten() {
            if is_temporary(&entry.file_name().to_string_lossy()) {
                // One that cannot be deleted now is met again at the next start.
                let _ = fs::remove_file(entry.path());
            }
        }
    }

    /// Where the lock cannot be had, the write that follows fails and says why.
    fn lock(&self) -> Option<File> {
        fs::create_dir_all(&self.0).ok()?;
        // Windows cannot open a folder as a file.
        let file = File::open(&self.0)
            .or_else(|_| File::create(self.0.join(".lock")))
            .ok()?;
        file.lock().ok()?;
        Some(file)
    }

    fn export(&self, name: &str, bytes: &[u8]) -> Result<String> {
        let _lock = self.lock();
        let folder = self.0.join(EXPORTS);
        let path = (1..)
            .map(|number| folder.join(with_suffix(name, &format!("-{number}"))))
            .find(|path| !path.exists())
            .unwrap_or_default();
        write_atomically(&path, bytes)?;
        Ok(path.display().to_string())
    }
}
