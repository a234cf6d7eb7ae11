//! Serves the data to the engine, read-only, so that no run rewrites a designer's files.

use std::{
    collections::BTreeSet,
    ffi::OsStr,
    future::ready,
    path::{Path, PathBuf},
    sync::Arc,
};

use fyrox::{
    asset::{
        io::{ResourceIo, ResourceIoFuture},
        manager::ResourceManager,
        registry::RegistryContainer,
    },
    core::{io::FileError, parking_lot::Mutex},
};

use super::files::DataFiles;

type Outcome<'a, T = ()> = ResourceIoFuture<'a, Result<T, FileError>>;

/// The engine's way to the `DataFiles`.
#[derive(Default)]
pub struct MemoryIo {
    pub files: DataFiles,
    /// Every file that a loader has asked for.
    pub requested: Mutex<BTreeSet<String>>,
}

impl MemoryIo {
    pub fn new(files: DataFiles) -> Arc<Self> {
        Arc::new(Self {
            files,
            requested: Default::default(),
        })
    }
}

/// A path as `DataFiles` has it: with forward slashes, and with no `.` or `..`.
pub fn key(path: &Path) -> String {
    let path = path.to_string_lossy();
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        let can_go_up = parts.last().is_some_and(|last| *last != "..");
        if part == ".." && can_go_up {
            parts.pop();
        } else if part != "." {
            parts.push(part);
        }
    }
    parts.join("/")
}

/// Tells a manager which file has which id. It loads nothing until it knows.
pub fn set_ids(manager: &ResourceManager, ids: RegistryContainer) {
    let registry = manager.state().resource_registry.clone();
    registry.lock().modify().set_container(ids);
    registry.lock().status_flag().mark_as_loaded();
}

/// The path of a file that `file` names from its own folder.
pub fn beside(file: &Path, relative: &str) -> PathBuf {
    key(&file.with_file_name("").join(relative)).into()
}

fn read_only() -> Result<(), FileError> {
    Err(FileError::Custom("the game's data is read-only".into()))
}

impl ResourceIo for MemoryIo {
    fn can_write(&self) -> bool {
        false
    }

    fn can_read_directories(&self) -> bool {
        false
    }

    fn load_file<'a>(&'a self, path: &'a Path) -> Outcome<'a, Vec<u8>> {
        let path = key(path);
        let bytes = self.files.read(&path).map(<[u8]>::to_vec);
        self.requested.lock().insert(path);
        Box::pin(ready(
            bytes.map_err(|error| FileError::Custom(error.to_string())),
        ))
    }

    fn write_file<'a>(&'a self, _: &'a Path, _: Vec<u8>) -> Outcome<'a> {
        Box::pin(ready(read_only()))
    }

    fn write_file_sync(&self, _: &Path, _: &[u8]) -> Result<(), FileError> {
        read_only()
    }

    fn create_dir_all_sync(&self, _: &Path) -> Result<(), FileError> {
        read_only()
    }

    fn move_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Outcome<'a> {
        Box::pin(ready(read_only()))
    }

    fn delete_file<'a>(&'a self, _: &'a Path) -> Outcome<'a> {
        Box::pin(ready(read_only()))
    }

    fn delete_file_sync(&self, _: &Path) -> Result<(), FileError> {
        read_only()
    }

    fn copy_file<'a>(&'a self, _: &'a Path, _: &'a Path) -> Outcome<'a> {
        Box::pin(ready(read_only()))
    }

    fn read_directory<'a>(
        &'a self,
        folder: &'a Path,
    ) -> Outcome<'a, Box<dyn Iterator<Item = PathBuf> + Send>> {
        let prefix = format!("{}/", key(folder).trim_end_matches('/'));
        let mut entries = BTreeSet::new();
        for path in self.files.paths_from(&prefix) {
            let name = path[prefix.len()..].split('/').next().unwrap_or_default();
            entries.insert(PathBuf::from(format!("{prefix}{name}")));
        }
        let entries: Box<dyn Iterator<Item = PathBuf> + Send> = Box::new(entries.into_iter());
        Box::pin(ready(Ok(entries)))
    }

    fn is_valid_file_name(&self, _: &OsStr) -> bool {
        true
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.exists_sync(path)))
    }

    fn exists_sync(&self, path: &Path) -> bool {
        self.files.has(&key(path))
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        self.exists(path)
    }

    fn is_dir<'a>(&'a self, _: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(false))
    }
}
