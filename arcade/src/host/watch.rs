//! Watches the data folder, and loads it afresh after each of a designer's saves.
//!
//! A thread looks at every file's size and date a few times a second. Once they have changed and then
//! stayed the same for one more look, it loads the data and sends it to the window. Waiting for that
//! second look keeps it from reading a save that is still being written.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, channel},
    time::{Duration, SystemTime},
};

use fyrox::core::futures::executor::block_on;

use super::open_file::prefer;
use crate::{
    app,
    assets::{DataFiles, files::walk},
    prelude::*,
};

const LOOK_EVERY: Duration = Duration::from_millis(200);

/// A file's size and date, which tell that it has changed without reading it.
#[derive(Clone, PartialEq)]
struct FileState {
    path: PathBuf,
    modified: Option<SystemTime>,
    bytes: u64,
}

/// Starts the thread. `open_file` is the one that the editor has open.
pub fn spawn(
    folder: PathBuf,
    open_file: Option<PathBuf>,
    registry: &'static Registry,
) -> Receiver<Result<Library>> {
    let (sender, receiver) = channel();
    let mut loaded = file_states(&folder);
    let mut last_seen = loaded.clone();
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(LOOK_EVERY);
            let seen = file_states(&folder);
            if seen != last_seen {
                last_seen = seen;
            } else if seen != loaded {
                loaded = seen;
                let library = load(&folder, open_file.as_deref(), registry);
                if sender.send(library).is_err() {
                    // The window has closed.
                    return;
                }
            }
        }
    });
    receiver
}

fn file_states(folder: &Path) -> Vec<FileState> {
    let mut file_states = Vec::new();
    for path in walk(folder, usize::MAX) {
        if let Ok(metadata) = path.metadata() {
            file_states.push(FileState {
                path,
                modified: metadata.modified().ok(),
                bytes: metadata.len(),
            });
        }
    }
    file_states
}

fn load(folder: &Path, open_file: Option<&Path>, registry: &'static Registry) -> Result<Library> {
    let mut files = DataFiles::from_folder(folder)?;
    if let Some(file) = open_file {
        prefer(file, &mut files, registry)?;
    }
    block_on(app::load(files, registry))
}
