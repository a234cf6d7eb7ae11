//! The desktop's storage: files in the save folder.

use std::{
    fs::{self, File},
    io::{ErrorKind, Read, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

use super::Storage;
use crate::{prelude::*, sim::Replay};

const EXPORTS: &str = "replays";

pub struct Folder(pub PathBuf);

impl Folder {
    pub fn of_user() -> Self {
        let user = directories::ProjectDirs::from("", "", "rat-rumble-arcade");
        Self(user.map_or_else(|| "saves".into(), |user| user.data_dir().into()))
    }
}

/// Reads no more than just past the largest file that the game takes, which is a replay.
pub fn read_bounded(path: &Path) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(Replay::MOST_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

impl Storage for Folder {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        match read_bounded(&self.0.join(name)) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
            outcome => Ok(Some(outcome?)),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        write_atomically(&self.0.join(name), bytes)
    }

    fn lock(&self) -> Option<File> {
        // Where the lock cannot be had, the write that follows fails and says why.
        fs::create_dir_all(&self.0).ok()?;
        let folder = File::open(&self.0).or_else(|_| File::create(self.0.join(".lock"))).ok()?;
        folder.lock().ok().map(|()| folder)
    }

    fn export(&self, name: &str, bytes: &[u8]) -> Result<String> {
        let mut numbered =
            (1..).map(|number| self.0.join(EXPORTS).join(name.replace('.', &format!("-{number}."))));
        let path = numbered.find(|path| !path.exists()).unwrap_or_default();
        write_atomically(&path, bytes)?;
        Ok(path.display().to_string())
    }

    fn exported(&self) -> Vec<String> {
        let mut files: Vec<_> = fs::read_dir(self.0.join(EXPORTS)).into_iter().flatten().flatten().collect();
        files.sort_by_cached_key(|file| {
            std::cmp::Reverse(file.metadata().and_then(|file| file.modified()).ok())
        });
        files.iter().map(|file| format!("{EXPORTS}/{}", file.file_name().to_string_lossy())).collect()
    }
}
