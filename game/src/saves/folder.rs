//! The desktop's storage: files in the save folder.

use std::{
    fs::{self, File},
    io::{ErrorKind, Read, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

use super::{EXPORTS, Storage, saved_run};
use crate::{prelude::*, sim::Replay};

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
    File::open(path)?
        .take(Replay::MOST_BYTES + 1)
        .read_to_end(&mut bytes)?;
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
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(None)
            }
            outcome => Ok(Some(outcome?)),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        write_atomically(&self.0.join(name), bytes)
    }

    fn lock(&self) -> Option<File> {
        // Where the lock cannot be had, the write that follows fails and says why.
        fs::create_dir_all(&self.0).ok()?;
        let folder = File::open(&self.0)
            .or_else(|_| File::create(self.0.join(".lock")))
            .ok()?;
        folder.lock().ok().map(|()| folder)
    }

    fn export(&self, name: &str, bytes: &[u8]) -> Result<String> {
        let mut numbered = (1..).map(|number| {
            self.0
                .join(EXPORTS)
                .join(name.replace('.', &format!("-{number}.")))
        });
        let path = numbered.find(|path| !path.exists()).unwrap_or_default();
        write_atomically(&path, bytes)?;
        Ok(path.display().to_string())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let mut files: Vec<_> = fs::read_dir(self.0.join(folder))
            .into_iter()
            .flatten()
            .flatten()
            .collect();
        files.sort_by_cached_key(|file| {
            std::cmp::Reverse(file.metadata().and_then(|file| file.modified()).ok())
        });
        let names = files
            .iter()
            .map(|file| file.file_name().to_string_lossy().into_owned());
        names
            .filter(|name| !name.starts_with('.'))
            .map(|name| format!("{folder}/{name}"))
            .collect()
    }

    fn remove(&self, name: &str) -> Result<()> {
        match fs::remove_file(self.0.join(name)) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            outcome => outcome.with_context(|| format!("cannot delete {name}")),
        }
    }

    /// Other windows write only under the lock.
    fn tidy(&self) {
        let _lock = self.0.is_dir().then(|| self.lock());
        let folders = [self.0.clone(), self.0.join(saved_run::FOLDER)];
        for file in folders
            .into_iter()
            .flat_map(fs::read_dir)
            .flatten()
            .flatten()
        {
            // As in `.profile.json.Ab3xYz`.
            let name = file.file_name().to_string_lossy().into_owned();
            if let ["", .., "json" | "replay" | "run", random] =
                name.split('.').collect::<Vec<_>>()[..]
                && random.len() == 6
            {
                let _ = fs::remove_file(file.path());
            }
        }
    }
}
