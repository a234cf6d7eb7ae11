//! What the player keeps between plays: the profile, saved runs and replays.

#[cfg(not(target_arch = "wasm32"))]
pub mod folder;
mod options;
mod profile;
pub mod saved_run;
mod saved_runs;
mod stored;
pub mod transfer;
pub mod wave_saves;
mod writer;

use std::{
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{Receiver, TryRecvError},
    },
};

pub use self::{
    options::{Options, Setting},
    profile::{Best, Profile},
    saved_run::{RunKind, SavedRun},
    saved_runs::SavedRuns,
    stored::Stored,
};
use self::{wave_saves::WaveSaves, writer::Writer};
use crate::{
    prelude::*,
    sim::{Level, Replay},
};

/// A save folder, or a browser's storage.
pub trait Storage: Send + Sync {
    /// `None` if there is no such file.
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>>;
    /// All or nothing.
    fn write(&self, name: &str, bytes: &[u8]) -> Result<()>;
    fn remove(&self, name: &str) -> Result<()>;
    /// The files in a folder, by the names that `read` takes, newest first.
    fn list(&self, folder: &str) -> Vec<String>;
    /// Clears away what a write that was cut off has left.
    fn tidy(&self) {}
    /// Keeps other windows out until the result is dropped.
    fn lock(&self) -> Option<std::fs::File> {
        None
    }
    /// Hands the player a file, and says where it went.
    fn export(&self, name: &str, bytes: &[u8]) -> Result<String>;
}

/// The folder of the exported files that `read` can reach.
pub const EXPORTS: &str = "replays";

/// Changes hold at once, and reach the storage after the next `flush`.
pub struct Saves {
    storage: Arc<dyn Storage>,
    writer: Writer,
    pub profile: Stored<Profile>,
    pub runs: SavedRuns,
    pub wave_saves: Stored<WaveSaves>,
    replays: Vec<KeptReplay>,
    replays_on_their_way: Vec<Receiver<Vec<Problem>>>,
    /// What went wrong, for the player to be told. Play always goes on.
    pub problems: Vec<Problem>,
}

pub enum Problem {
    /// A file that is left as it is, and no longer saved to.
    Unusable(String, anyhow::Error),
    CannotSave(anyhow::Error),
    CannotSaveReplay(anyhow::Error),
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    CannotRecord(anyhow::Error),
}

pub struct KeptReplay {
    pub replay: Replay,
    /// Its names in the storage.
    pub names: Vec<String>,
    /// Where `--record` wants it.
    #[cfg_attr(target_arch = "wasm32", expect(dead_code))]
    pub path: Option<PathBuf>,
}

impl KeptReplay {
    fn write(&self, storage: &dyn Storage) -> Vec<Problem> {
        let bytes = match self.replay.to_bytes() {
            Ok(bytes) => bytes,
            Err(error) => return vec![Problem::CannotSaveReplay(error)],
        };
        let _lock = storage.lock();
        let problems = self.names.iter().filter_map(|name| {
            match storage
                .read(name)
                .and_then(|old| old.as_deref().map(Replay::decode).transpose())
            {
                Ok(_) => storage
                    .write(name, &bytes)
                    .err()
                    .map(Problem::CannotSaveReplay),
                Err(error) => Some(Problem::Unusable(name.clone(), error)),
            }
        });
        #[cfg(not(target_arch = "wasm32"))]
        let problems = problems.chain(self.path.iter().filter_map(|path| {
            folder::write_atomically(path, &bytes)
                .err()
                .map(Problem::CannotRecord)
        }));
        problems.collect()
    }
}

pub fn replay_name(kind: &str, level: &Level) -> String {
    format!("{}-{kind}.replay", level.key())
}

impl Saves {
    pub fn open(storage: Arc<dyn Storage>) -> Self {
        let (mut problems, replays, replays_on_their_way) = Default::default();
        let profile = Stored::open("profile.json", &*storage, &mut problems);
        let (wave_saves, runs) = (
            Stored::open("run.json", &*storage, &mut problems),
            SavedRuns::default(),
        );
        let writer = Writer::new(storage.clone());
        let mut saves = Self {
            writer,
            storage,
            profile,
            runs,
            wave_saves,
            replays,
            replays_on_their_way,
            problems,
        };
        saves.writer.start(|storage| storage.tidy());
        saves.runs.relist();
        saves.finish();
        saves
    }

    pub fn change_profile(&mut self, change: impl Fn(&mut Profile) + Send + Sync + 'static) {
        self.profile.change(Arc::new(change));
    }

    /// Reports a run that cannot be continued, and leaves it as it is.
    pub fn refuse(&mut self, run: &SavedRun, error: anyhow::Error) {
        self.runs.unreadable.insert(run.file());
        match run.wave_save {
            Some(_) => self.wave_saves.freeze(error, &mut self.problems),
            None => self.problems.push(Problem::Unusable(run.file(), error)),
        }
    }

    pub fn keep_replay(&mut self, replay: KeptReplay) {
        self.replays.push(replay);
    }

    /// Starts writing what has changed, and waits for nothing. Call it once a frame is on its way.
    pub fn flush(&mut self) {
        self.profile.flush(&self.writer, &mut self.problems);
        for id in self
            .runs
            .flush(&self.wave_saves, &self.writer, &mut self.problems)
        {
            if [&self.wave_saves.current, &self.wave_saves.abandoned]
                .into_iter()
                .flatten()
                .any(|saved| saved.id() == id)
            {
                self.wave_saves
                    .change(Arc::new(move |saves| saves.forget(&id)));
            }
        }
        self.wave_saves.flush(&self.writer, &mut self.problems);
        self.replays_on_their_way.retain(|outcome| {
            outcome
                .try_recv()
                .map(|problems| self.problems.extend(problems))
                == Err(TryRecvError::Empty)
        });
        let started = self
            .replays
            .drain(..)
            .map(|kept| self.writer.start(move |storage| kept.write(storage)));
        self.replays_on_their_way.extend(started);
    }

    pub fn is_busy(&self) -> bool {
        self.profile.is_busy()
            || self.wave_saves.is_busy()
            || self.runs.is_busy()
            || !self.replays_on_their_way.is_empty()
    }

    /// The storage, once all has been written to it.
    pub fn finish(&mut self) -> &dyn Storage {
        self.flush();
        while self.is_busy() {
            self.writer.wait();
            self.flush();
        }
        &*self.storage
    }

    pub fn has_unreadable_file(&self) -> bool {
        self.profile.is_frozen || self.wave_saves.is_frozen || !self.runs.unreadable.is_empty()
    }

    /// Saves again in place of the files that cannot be read. Gives the copies that it keeps of them.
    pub fn start_anew(&mut self) -> Result<Vec<(String, Vec<u8>)>> {
        self.finish();
        let storage = &*self.storage;
        let copies = [
            self.profile.start_anew(storage)?,
            self.wave_saves.start_anew(storage)?,
        ];
        let mut copies: Vec<_> = copies.into_iter().flatten().collect();
        for name in std::mem::take(&mut self.runs.unreadable) {
            let stem = name.rsplit_once('.').unwrap_or_default().0;
            for name in [".json", ".run"].map(|end| format!("{stem}{end}")) {
                let Some(bytes) = storage.read(&name)? else {
                    continue;
                };
                ensure!(
                    bytes.len() as u64 <= Replay::MOST_BYTES,
                    "{name} is too large to copy: move it away yourself"
                );
                let copy = format!("old-{}", name.replace('/', "-"));
                storage
                    .write(&copy, &bytes)
                    .and_then(|()| storage.remove(&name))?;
                copies.push((copy, bytes));
            }
        }
        self.runs.relist();
        Ok(copies)
    }
}
