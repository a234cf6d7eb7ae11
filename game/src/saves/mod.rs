//! What the player keeps between plays: the profile, the saved run and replays.

#[cfg(not(target_arch = "wasm32"))]
pub mod folder;
mod options;
mod profile;
mod saved_runs;
mod stored;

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
pub trait Storage {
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

pub struct Saves {
    pub storage: Box<dyn Storage>,
    pub profile: Stored<Profile>,
    pub runs: Stored<SavedRuns>,
    /// What went wrong, for the player to be told. Play always goes on.
    pub problems: Vec<Problem>,
}

pub enum Problem {
    /// A file that is left as it is, and no longer saved to.
    Unusable(String, anyhow::Error),
    CannotSave(anyhow::Error),
    CannotSaveReplay(anyhow::Error),
}

pub fn replay_name(kind: &str, level: &Level) -> String {
    format!("{}-{kind}.replay", level.key())
}

impl Saves {
    pub fn open(storage: Box<dyn Storage>) -> Self {
        let mut problems = Vec::new();
        let profile = Stored::open("profile.json", &*storage, &mut problems);
        let runs = Stored::open("run.json", &*storage, &mut problems);
        Self { storage, profile, runs, problems }
    }

    pub fn change_profile(&mut self, change: impl Fn(&mut Profile) + 'static) {
        self.profile.change(&*self.storage, &mut self.problems, Box::new(change));
    }

    pub fn change_runs(&mut self, change: impl Fn(&mut SavedRuns) + 'static) {
        self.runs.change(&*self.storage, &mut self.problems, Box::new(change));
    }

    pub fn keep_replay(&mut self, name: &str, bytes: &[u8]) {
        let old = self.storage.read(name).and_then(|old| old.as_deref().map(Replay::decode).transpose());
        self.problems.extend(match old {
            Ok(_) => self.storage.write(name, bytes).err().map(Problem::CannotSaveReplay),
            Err(error) => Some(Problem::Unusable(name.into(), error)),
        });
    }
}
