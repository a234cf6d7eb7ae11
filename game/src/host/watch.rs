//! Watches the data folder, and loads it afresh, off the main thread, after each save.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{Receiver, channel},
    time::{Duration, SystemTime},
};

use fyrox::core::futures::executor::block_on;

use super::open_file::prefer;
use crate::{assets::DataFiles, prelude::*};

/// The folder must look the same twice running, so that a save in progress is not read.
const LOOK_EVERY: Duration = Duration::from_millis(200);

fn stamps(folder: &Path) -> Vec<(PathBuf, Option<(SystemTime, u64)>)> {
    let stamp = |entry: walkdir::DirEntry| {
        let stamp = entry.metadata().ok().and_then(|file| Some((file.modified().ok()?, file.len())));
        (entry.into_path(), stamp)
    };
    let entries = walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(stamp).collect()
}

pub fn spawn(
    folder: PathBuf,
    open_file: Option<PathBuf>,
    registry: &'static Registry,
) -> Receiver<Result<Library>> {
    let (sender, receiver) = channel();
    let mut loaded = stamps(&folder);
    let mut seen = loaded.clone();
    let load = move |folder: &Path| {
        let mut files = DataFiles::from_folder(folder)?;
        open_file.as_ref().map(|file| prefer(file, &mut files, registry)).transpose()?;
        block_on(Library::load_with(files, registry))
    };
    std::thread::spawn(move || {
        loop {
            std::thread::sleep(LOOK_EVERY);
            let before = std::mem::replace(&mut seen, stamps(&folder));
            if seen == before && seen != loaded {
                loaded = before;
                if sender.send(load(&folder)).is_err() {
                    return;
                }
            }
        }
    });
    receiver
}
