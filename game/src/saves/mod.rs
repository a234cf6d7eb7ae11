//! What the player keeps between plays: the profile, the saved run and replays.

#[cfg(not(target_arch = "wasm32"))]
pub mod folder;
mod options;
mod profile;
mod shelf;
mod stored;

pub use self::{
    options::{Options, Setting},
    profile::{Best, Profile},
    shelf::{SavedRun, Shelf},
    stored::Stored,
};
use crate::{prelude::*, run::Replay};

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
    pub shelf: Stored<Shelf>,
    /// What went wrong, for the player to be told. Play always goes on.
    pub problems: Vec<String>,
}

pub fn replay_name(kind: &str, game: &str) -> String {
    format!("{game}-{kind}.replay")
}

impl Saves {
    pub fn open(storage: Box<dyn Storage>) -> Self {
        let mut problems = Vec::new();
        let profile = Stored::open("profile.json", &*storage, &mut problems);
        let shelf = Stored::open("run.json", &*storage, &mut problems);
        Self { storage, profile, shelf, problems }
    }

    pub fn change_profile(&mut self, change: impl Fn(&mut Profile) + 'static) {
        self.profile.change(&*self.storage, &mut self.problems, Box::new(change));
    }

    pub fn change_shelf(&mut self, change: impl Fn(&mut Shelf) + 'static) {
        self.shelf.change(&*self.storage, &mut self.problems, Box::new(change));
    }

    pub fn replay(&self, name: &str) -> Result<Option<Replay>> {
        self.storage.read(name)?.map(|bytes| Replay::decode(&bytes)).transpose()
    }

    pub fn keep_replay(&mut self, name: &str, bytes: &[u8]) {
        let outcome = match self.replay(name) {
            Ok(_) => self
                .storage
                .write(name, bytes)
                .map_err(|error| format!("Replays are not being saved: {error:#}.")),
            Err(error) => Err(stored::kept_message(name, &error)),
        };
        self.problems.extend(outcome.err());
    }
}
