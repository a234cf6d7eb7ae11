//! Serves the data snapshot to the engine, read-only, so that no run rewrites a designer's files.

use std::{
    ffi::OsStr,
    future::ready,
    path::{Path, PathBuf},
    sync::Arc,
};

use fyrox::{
    asset::{
        io::{ResourceIo, ResourceIoFuture},
        loader::{BoxedLoaderFuture, ResourceLoader},
        state::LoadError,
    },
    core::{futures::FutureExt, io::FileError},
};

use super::files::DataFiles;
use crate::engine::*;

type Outcome<'a, T = ()> = ResourceIoFuture<'a, Result<T, FileError>>;

pub struct MemoryIo(pub DataFiles);

impl MemoryIo {
    fn read(&self, path: &Path) -> Option<&[u8]> {
        self.0.get(&key(path))
    }
}

pub fn key(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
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
        let missing = || FileError::Custom(format!("{} is missing", path.display()));
        Box::pin(ready(self.read(path).map(<[u8]>::to_vec).ok_or_else(missing)))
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
    fn is_valid_file_name(&self, _: &OsStr) -> bool {
        true
    }
    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(self.exists_sync(path)))
    }
    fn exists_sync(&self, path: &Path) -> bool {
        self.read(path).is_some()
    }
    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        self.exists(path)
    }
    fn is_dir<'a>(&'a self, _: &'a Path) -> ResourceIoFuture<'a, bool> {
        Box::pin(ready(false))
    }
}

/// The engine's loaders panic on some damaged files, and whoever awaits the file then waits for
/// ever. This one reports an error instead.
pub struct Guarded<L>(pub L);

impl<L: ResourceLoader> ResourceLoader for Guarded<L> {
    fn extensions(&self) -> &[&str] {
        self.0.extensions()
    }
    fn data_type_uuid(&self) -> Uuid {
        self.0.data_type_uuid()
    }
    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let loading = self.0.load(path, io);
        Box::pin(async move {
            let outcome = caught(loading).await;
            outcome.unwrap_or_else(|error| Err(LoadError::new(error.to_string())))
        })
    }
}

thread_local! {
    static IS_CATCHING: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Runs `work`, turning a panic into an error that is not printed.
pub async fn caught<T>(work: impl Future<Output = T>) -> Result<T> {
    static HOOK: std::sync::Once = std::sync::Once::new();
    // A browser cannot catch a panic, so there it must be reported.
    if cfg!(panic = "unwind") {
        HOOK.call_once(|| {
            let report = std::panic::take_hook();
            std::panic::set_hook(Box::new(move |panic| {
                if !IS_CATCHING.get() {
                    report(panic);
                }
            }));
        });
    }
    let mut work = std::pin::pin!(std::panic::AssertUnwindSafe(work).catch_unwind());
    let quietly = std::future::poll_fn(|context| {
        let outer = IS_CATCHING.replace(true);
        let poll = work.as_mut().poll(context);
        IS_CATCHING.set(outer);
        poll
    });
    quietly.await.map_err(|_| anyhow!("the engine could not make sense of it"))
}
