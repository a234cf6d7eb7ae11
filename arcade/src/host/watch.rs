//! Watches the data folder, and loads it afresh after each of a designer's saves.
//!
//! A thread waits for the system's word that something has changed, and then for a moment's quiet. It
//! loads the data, and sends that to the window unless the files have changed again meanwhile. Some
//! drives give no word, so it also looks now and then without one.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, channel},
    time::{Duration, SystemTime},
};

use fyrox::core::notify::{self, RecommendedWatcher, RecursiveMode, Watcher};

use super::open_file::StandIn;
use crate::{
    app,
    assets::{DataFiles, files::walk},
    prelude::*,
};

const LOOK_EVERY: Duration = Duration::from_millis(500);
/// A save that has written nothing for this long is taken to be over.
const QUIET: Duration = Duration::from_millis(10);
/// Data that does not load is given this long to turn out to be a save that was still being written.
const PATIENCE: Duration = Duration::from_millis(200);

/// A file's size and date, which tell that it has changed without reading it.
#[derive(PartialEq)]
struct FileState {
    path: PathBuf,
    modified: Option<SystemTime>,
    bytes: u64,
}

/// The data folder, as one of the designer's saves has left it.
pub struct Saved {
    pub folder: PathBuf,
    pub stand_in: Option<StandIn>,
}

impl Saved {
    fn file_states(&self) -> Vec<FileState> {
        let stand_in = self.stand_in.iter().map(|it| it.file.clone());
        let mut file_states = Vec::new();
        for path in walk(&self.folder, usize::MAX).chain(stand_in) {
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

    fn load(&self, old: &Library) -> Result<Library> {
        let mut files = DataFiles::from_folder(&self.folder)?;
        if let Some(stand_in) = &self.stand_in {
            stand_in.insert(&mut files)?;
        }
        app::load_again(files, old)
    }
}

/// Starts the thread. Each library is made from the last that loaded, beginning with this one.
pub fn spawn(saved: Saved, mut last_good: Library) -> Receiver<Result<Library>> {
    let (sender, receiver) = channel();
    let mut loaded = saved.file_states();
    std::thread::spawn(move || {
        let (word, words) = channel();
        let own_word = word.clone();
        let _watcher = on_change(&saved.folder, move || {
            let _ = own_word.send(());
        });
        loop {
            let _ = words.recv_timeout(LOOK_EVERY);
            while words.recv_timeout(QUIET).is_ok() {}
            let seen = saved.file_states();
            if seen == loaded {
                continue;
            }

            let library = saved.load(&last_good);
            if library.is_err() {
                std::thread::sleep(PATIENCE);
            }
            if saved.file_states() != seen {
                continue;
            }
            loaded = seen;
            if let Ok(library) = &library {
                last_good = library.clone();
            }
            if sender.send(library).is_err() {
                // The window has closed.
                return;
            }
        }
    });
    receiver
}

/// Has another thread call `tell` whenever a file in or below the folder changes, until the result is
/// dropped. It is `None` if the system cannot watch that folder.
pub fn on_change(folder: &Path, tell: impl Fn() + Send + 'static) -> Option<RecommendedWatcher> {
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        if event.is_ok_and(|event| !event.kind.is_access()) {
            tell();
        }
    })
    .ok()?;
    watcher.watch(folder, RecursiveMode::Recursive).ok()?;
    Some(watcher)
}
