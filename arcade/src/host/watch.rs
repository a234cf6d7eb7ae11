//! Watches the data folder, and loads it afresh, off the main thread, after each save.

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

/// The folder must look the same twice running, so that a save in progress is not read.
const LOOK_EVERY: Duration = Duration::from_millis(200);

fn stamps(folder: &Path) -> Vec<(PathBuf, Option<(SystemTime, u64)>)> {
    let stamp = |file: &Path| {
        file.metadata()
            .and_then(|file| Ok((file.modified()?, file.len())))
            .ok()
    };
    walk(folder, usize::MAX)
        .map(|file| (file.clone(), stamp(&file)))
        .collect()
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
        open_file
            .as_ref()
            .map(|file| prefer(file, &mut files, registry))
            .transpose()?;
        block_on(app::load(files, registry))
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
