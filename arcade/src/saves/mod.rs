//! What the player keeps between plays: the settings, and the history of runs.
//!
//! A change holds in memory at once. `Saves::flush`, which the host calls after each frame, hands it to
//! the `Writer`, so no frame waits for a disk. The same round trip brings back what other windows have
//! saved. A write that fails is tried again until it works, and play always goes on.

mod aim;
mod archive;
mod calendar;
#[cfg(not(target_arch = "wasm32"))]
pub mod folder;
mod history;
pub mod json;
mod options;
mod party;
mod profile;
mod profile_file;
mod purpose;
mod record;
mod room;
mod storage;
pub mod transfer;
mod unusable;
mod writer;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{
        Arc,
        mpsc::{Receiver, TryRecvError},
    },
};

use fyrox::core::parking_lot::Mutex;

pub use self::{
    aim::{Aim, Attempt, precise_time},
    calendar::Calendar,
    history::History,
    options::{Options, Setting},
    party::Party,
    profile::Profile,
    profile_file::PROFILE,
    purpose::{Purpose, RunKind},
    record::{Best, Continued, Entry, Record, ReplayState},
    room::LONG_RUN_TICKS,
    storage::{EXPORTS, Storage},
    unusable::KeptCopy,
    writer::Writer,
};
use self::{
    archive::{Archive, Outcome},
    profile_file::ProfileFile,
};
use crate::{prelude::*, sim::Day};

/// How often a window looks for what other windows have saved, and tries a failed write again.
const LOOK_EVERY_SECONDS: f32 = 0.5;

/// Something that went wrong with the saves, for the player to be told.
pub enum Problem {
    /// A file that cannot be understood. It is left as it is.
    Unusable(String, anyhow::Error),
    CannotSave(anyhow::Error),
    CannotSaveReplay(anyhow::Error),
    CannotRecord(anyhow::Error),
}

pub struct Saves {
    pub profile: ProfileFile,
    /// Change it only through the methods here, which also store the change.
    pub history: History,
    pub calendar: Calendar,
    pub problems: Vec<Problem>,
    storage: Arc<dyn Storage>,
    writer: Writer,
    /// The writer works on it. This side locks it only while the writer is idle.
    archive: Arc<Mutex<Archive>>,
    /// Changes that the writer has not been given yet, by the record's id.
    unsent: BTreeMap<String, Entry>,
    syncing: Option<Receiver<Outcome>>,
    wants_sync: bool,
    has_failed: bool,
    since_look: f32,
    /// Files for `--record` that are being written.
    replay_writes: Vec<Receiver<Result<()>>>,
    /// Files that the player has been told of.
    unusable: BTreeSet<String>,
}

impl Saves {
    pub fn open(storage: Arc<dyn Storage>) -> Self {
        let mut problems = Vec::new();
        let profile = ProfileFile::open(&*storage, &mut problems);
        let (archive, damaged) = Archive::open(&*storage);
        let mut saves = Self {
            profile,
            history: archive.history.clone(),
            calendar: Calendar::default(),
            problems,
            writer: Writer::new(storage.clone()),
            storage,
            archive: Arc::new(Mutex::new(archive)),
            unsent: BTreeMap::new(),
            syncing: None,
            wants_sync: false,
            has_failed: false,
            since_look: 0.0,
            replay_writes: Vec::new(),
            unusable: BTreeSet::new(),
        };
        for (name, error) in damaged {
            saves.report_unusable(name, error);
        }

        let archive = saves.archive.clone();
        let tidy = move |storage: &dyn Storage| archive.lock().tidy(storage);
        saves.syncing = Some(saves.writer.start(tidy));
        saves
    }

    pub fn today(&self) -> Day {
        self.calendar.today()
    }

    pub fn change_profile(&mut self, change: impl Fn(&mut Profile) + Send + Sync + 'static) {
        self.profile.change(Arc::new(change));
    }

    /// Merges a record into the history. One that has a replay which is new here must bring its file.
    pub fn keep(&mut self, mut entry: Entry) {
        if !self.history.merge(&entry.record) {
            return;
        }
        // A slow disk gets only the latest state of each run.
        if let Some(waiting) = self.unsent.remove(&entry.record.id) {
            let is_same_tick = waiting.record.tick == entry.record.tick;
            if waiting.record.tick > entry.record.tick || (is_same_tick && entry.file.is_none()) {
                entry.file = waiting.file;
            }
            entry.record = entry.record.merged(&waiting.record);
        }
        self.unsent.insert(entry.record.id.clone(), entry);
    }

    pub fn set_starred(&mut self, id: &str, is_starred: bool) {
        self.amend(id, |record| record.starred.set(is_starred));
    }

    /// A run that is set aside stays in the history, but its level's card no longer continues it.
    pub fn set_aside(&mut self, id: &str, is_set_aside: bool) {
        self.amend(id, |record| record.set_aside.set(is_set_aside));
    }

    /// Drops a run's replay for good. Its summary stays, and with it any best, unlock or streak.
    pub fn delete(&mut self, id: &str) {
        self.amend(id, |record| record.replay = ReplayState::Deleted);
    }

    /// Rewrites what a game's records and its chosen character call levels and content. Each function gives
    /// the new text, or `None` to leave it.
    pub fn replace_names(
        &mut self,
        game: &str,
        level: &dyn Fn(&str) -> Option<String>,
        content: &dyn Fn(&str) -> Option<String>,
    ) {
        let renamed: Vec<_> = self
            .history
            .all()
            .filter(|record| record.game == game && record.pack().is_none())
            .filter_map(|record| record.renamed(level, content))
            .collect();
        for record in renamed {
            self.keep(Entry::summary(record));
        }

        let chosen = self.profile.characters.get(game);
        if let Some(new) = chosen.and_then(|old| content(old))
            && chosen != Some(&new)
        {
            let game = game.to_owned();
            self.change_profile(move |profile| {
                profile.characters.insert(game.clone(), new.clone());
            });
        }
    }

    fn amend(&mut self, id: &str, change: impl FnOnce(&mut Record)) {
        if let Some(record) = self.history.get(id) {
            let mut record = record.clone();
            change(&mut record);
            self.keep(Entry::summary(record));
        }
    }

    /// The file that holds a record's replay, even if a full disk has not taken it yet.
    pub fn read_file(&mut self, record: &Record) -> Result<Vec<u8>> {
        let file = self.find_file(record)?;
        file.context("that run's replay is no longer there")
    }

    /// The same, but `None` if the file is gone. An error may pass, as when another program holds the file.
    pub fn find_file(&mut self, record: &Record) -> Result<Option<Vec<u8>>> {
        self.settle();
        self.archive.lock().read_file(record, &*self.storage)
    }

    /// Writes a replay where `--record` wants it.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn record_to(&mut self, path: std::path::PathBuf, replay: crate::sim::Replay) {
        let write = move |_: &dyn Storage| folder::write_atomically(&path, &replay.to_bytes()?);
        self.replay_writes.push(self.writer.start(write));
    }

    /// Does other work on the storage, where no frame waits for it.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn in_background(&self, work: impl FnOnce(&dyn Storage) + Send + 'static) {
        self.writer.start(work);
    }

    /// Returns once that work is done, and gives the storage.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn after_background(&self) -> &dyn Storage {
        self.writer.wait();
        &*self.storage
    }

    /// Sets how many bytes of replays are kept before any is freed.
    #[cfg(feature = "testing")]
    pub fn set_room(&mut self, bytes: u64) {
        self.settle();
        self.archive.lock().room = bytes;
    }

    /// Call once a frame, with the frame's length.
    pub fn pass_time(&mut self, dt: f32) {
        self.since_look += dt;
        if self.since_look >= LOOK_EVERY_SECONDS {
            self.since_look = 0.0;
            self.wants_sync = true;
            self.profile.try_again();
        }
    }

    /// Takes in how the last writes went, and starts the next. It waits for nothing.
    pub fn flush(&mut self) {
        self.profile.flush(&self.writer, &mut self.problems);
        self.collect_replay_writes();

        if let Some(syncing) = &self.syncing {
            match syncing.try_recv() {
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => {}
                Ok(outcome) => self.take_outcome(outcome),
            }
            self.syncing = None;
        }
        if self.wants_sync || !self.unsent.is_empty() {
            self.wants_sync = false;
            let entries = std::mem::take(&mut self.unsent).into_values().collect();
            let archive = self.archive.clone();
            let sync = move |storage: &dyn Storage| archive.lock().sync(entries, storage);
            self.syncing = Some(self.writer.start(sync));
        }
    }

    fn collect_replay_writes(&mut self) {
        self.replay_writes
            .retain(|writing| match writing.try_recv() {
                Err(TryRecvError::Empty) => true,
                Ok(Err(error)) => {
                    self.problems.push(Problem::CannotRecord(error));
                    false
                }
                Ok(Ok(())) | Err(TryRecvError::Disconnected) => false,
            });
    }

    fn take_outcome(&mut self, outcome: Outcome) {
        for record in &outcome.news {
            self.history.merge(record);
        }
        for (name, error) in outcome.damaged {
            self.report_unusable(name, error);
        }
        let had_failed = self.has_failed;
        self.has_failed = outcome.failure.is_some();
        if let Some(error) = outcome.failure
            && !had_failed
        {
            self.problems.push(Problem::CannotSave(error));
        }
    }

    fn is_busy(&self) -> bool {
        self.profile.is_busy() || self.syncing.is_some() || !self.replay_writes.is_empty()
    }

    /// Returns once the writer is idle.
    fn settle(&mut self) {
        self.flush();
        while self.is_busy() {
            self.writer.wait();
            self.flush();
        }
    }

    /// Writes all that is unsaved, what failed before included, and then gives the storage.
    pub fn finish(&mut self) -> &dyn Storage {
        self.settle();
        self.wants_sync |= self.has_failed;
        self.profile.try_again();
        self.settle();
        &*self.storage
    }

    /// Takes in what other windows have saved, now.
    pub fn refresh(&mut self) {
        self.wants_sync = true;
        self.settle();
    }
}
