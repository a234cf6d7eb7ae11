//! What the player keeps between plays: the profile, the saved run and replays.

#[cfg(not(target_arch = "wasm32"))]
pub mod folder;
mod options;
mod profile;
mod saved_runs;
mod stored;
pub mod transfer;
mod writer;

use std::{
    path::PathBuf,
    sync::{
        Arc,
        mpsc::{Receiver, TryRecvError},
    },
};

use self::writer::Writer;
pub use self::{
    options::{Options, Setting},
    profile::{Best, Profile},
    saved_runs::{SavedRun, SavedRuns},
    stored::Stored,
};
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
    /// Keeps other windows out until the result is dropped.
    fn lock(&self) -> Option<std::fs::File> {
        None
    }
    /// Hands the player a file, and says where it went.
    fn export(&self, name: &str, bytes: &[u8]) -> Result<String>;
    /// The exported files that `read` can reach, newest first.
    fn exported(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Changes hold at once, and reach the storage after the next `flush`.
pub struct Saves {
    storage: Arc<dyn Storage>,
    writer: Writer,
    pub profile: Stored<Profile>,
    pub runs: Stored<SavedRuns>,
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
        let problems = self.names.iter().filter_map(|name| {
            match storage.read(name).and_then(|old| old.as_deref().map(Replay::decode).transpose()) {
                Ok(_) => storage.write(name, &bytes).err().map(Problem::CannotSaveReplay),
                Err(error) => Some(Problem::Unusable(name.clone(), error)),
            }
        });
        #[cfg(not(target_arch = "wasm32"))]
        let problems = problems.chain(
            self.path
                .iter()
                .filter_map(|path| folder::write_atomically(path, &bytes).err().map(Problem::CannotRecord)),
        );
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
        let runs = Stored::open("run.json", &*storage, &mut problems);
        Self {
            writer: Writer::new(storage.clone()),
            storage,
            profile,
            runs,
            replays,
            replays_on_their_way,
            problems,
        }
    }

    pub fn change_profile(&mut self, change: impl Fn(&mut Profile) + Send + Sync + 'static) {
        self.profile.change(Arc::new(change));
    }

    pub fn change_runs(&mut self, change: impl Fn(&mut SavedRuns) + Send + Sync + 'static) {
        self.runs.change(Arc::new(change));
    }

    pub fn keep_replay(&mut self, replay: KeptReplay) {
        self.replays.push(replay);
    }

    /// Starts writing what has changed, and waits for nothing. Call it once a frame is on its way.
    pub fn flush(&mut self) {
        self.profile.flush(&self.writer, &mut self.problems);
        self.runs.flush(&self.writer, &mut self.problems);
        self.replays_on_their_way.retain(|outcome| {
            outcome.try_recv().map(|problems| self.problems.extend(problems)) == Err(TryRecvError::Empty)
        });
        let started =
            self.replays.drain(..).map(|kept| self.writer.start(move |storage| kept.write(storage)));
        self.replays_on_their_way.extend(started);
    }

    /// The storage, once all has been written to it.
    pub fn finish(&mut self) -> &dyn Storage {
        self.flush();
        while self.profile.is_busy() || self.runs.is_busy() || !self.replays_on_their_way.is_empty() {
            self.writer.wait();
            self.flush();
        }
        &*self.storage
    }

    pub fn has_unreadable_file(&self) -> bool {
        self.profile.is_frozen || self.runs.is_frozen
    }

    /// Saves again in place of the files that cannot be read. Gives the copies that it keeps of them.
    pub fn start_anew(&mut self) -> Result<Vec<(String, Vec<u8>)>> {
        self.finish();
        let copies = [self.profile.start_anew(&*self.storage)?, self.runs.start_anew(&*self.storage)?];
        Ok(copies.into_iter().flatten().collect())
    }
}
