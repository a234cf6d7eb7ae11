//! `profile.json`, which every window shares.
//!
//! A change is kept as a function, and is made to the file as it is at the time of writing, so another
//! window's changes survive. A file that cannot be understood is reported, and never overwritten.

use std::sync::{
    Arc,
    mpsc::{Receiver, TryRecvError},
};

use super::{Problem, Profile, Storage, writer::Writer};
use crate::prelude::*;

pub const PROFILE: &str = "profile.json";

type Change = Arc<dyn Fn(&mut Profile) + Send + Sync>;

enum Outcome {
    /// What the file now holds, and how many changes that took in.
    Done(Profile, usize),
    Damaged(anyhow::Error),
    /// The storage refused, and may not the next time.
    Failed(anyhow::Error),
}

/// Reads as the `Profile` that it holds.
#[derive(Default)]
pub struct ProfileFile {
    profile: Profile,
    /// Changes that have yet to reach the file.
    unsaved: Vec<Change>,
    wants_writing: bool,
    writing: Option<Receiver<Outcome>>,
    has_failed: bool,
    /// Whether the file cannot be understood, so that changes hold only until the window closes.
    pub is_frozen: bool,
    /// Whether the player has never changed a setting here.
    pub is_untouched: bool,
}

impl std::ops::Deref for ProfileFile {
    type Target = Profile;

    fn deref(&self) -> &Profile {
        &self.profile
    }
}

impl ProfileFile {
    pub fn open(storage: &dyn Storage, problems: &mut Vec<Problem>) -> Self {
        let mut file = Self::default();
        match storage.read(PROFILE) {
            Ok(None) => file.is_untouched = true,
            Ok(Some(bytes)) => match Profile::decode(&bytes) {
                Ok(profile) => file.profile = profile,
                Err(error) => {
                    file.is_untouched = true;
                    file.freeze(error, problems);
                }
            },
            Err(error) => file.take_outcome(Outcome::Failed(error), problems),
        }
        file
    }

    pub fn change(&mut self, change: Change) {
        change(&mut self.profile);
        self.is_untouched = false;
        if !self.is_frozen {
            self.unsaved.push(change);
            self.wants_writing = true;
        }
    }

    /// If the last read or write failed, the next `flush` repeats it.
    pub fn try_again(&mut self) {
        self.wants_writing |= self.has_failed;
    }

    /// Takes in how the last write went, and starts the next.
    pub fn flush(&mut self, writer: &Writer, problems: &mut Vec<Problem>) {
        if let Some(writing) = &self.writing {
            match writing.try_recv() {
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => {}
                Ok(outcome) => self.take_outcome(outcome, problems),
            }
            self.writing = None;
        }
        if self.wants_writing && !self.is_frozen {
            let own = self.profile.clone();
            let changes = self.unsaved.clone();
            self.writing = Some(writer.start(move |storage| write(own, &changes, storage)));
        }
        self.wants_writing = false;
    }

    pub fn is_busy(&self) -> bool {
        self.writing.is_some()
    }

    pub fn freeze(&mut self, error: anyhow::Error, problems: &mut Vec<Problem>) {
        if !self.is_frozen {
            self.is_frozen = true;
            problems.push(Problem::Unusable(PROFILE.into(), error));
        }
    }

    /// Writes the settings in memory over the file.
    pub fn start_anew(&mut self, storage: &dyn Storage) -> Result<()> {
        self.profile = self.profile.settings();
        storage.write(PROFILE, &self.profile.encode()?)?;
        self.is_frozen = false;
        self.unsaved.clear();
        Ok(())
    }

    fn take_outcome(&mut self, outcome: Outcome, problems: &mut Vec<Problem>) {
        match outcome {
            Outcome::Done(profile, count) => {
                self.profile = profile;
                self.has_failed = false;
                self.unsaved.drain(..count);
                for change in &self.unsaved {
                    change(&mut self.profile);
                }
            }
            Outcome::Damaged(error) => self.freeze(error, problems),
            Outcome::Failed(error) => {
                if !self.has_failed {
                    problems.push(Problem::CannotSave(error));
                }
                self.has_failed = true;
            }
        }
    }
}

/// `own` already has the changes, and is written if there is no file.
fn write(own: Profile, changes: &[Change], storage: &dyn Storage) -> Outcome {
    let _lock = storage.lock();
    let profile = match storage.read(PROFILE) {
        Err(error) => return Outcome::Failed(error),
        Ok(None) => own,
        Ok(Some(bytes)) => match Profile::decode(&bytes) {
            Err(error) => return Outcome::Damaged(error),
            Ok(mut stored) => {
                for change in changes {
                    change(&mut stored);
                }
                stored
            }
        },
    };
    if changes.is_empty() {
        return Outcome::Done(profile, 0);
    }

    let written = profile
        .encode()
        .and_then(|bytes| storage.write(PROFILE, &bytes));
    match written {
        Ok(()) => Outcome::Done(profile, changes.len()),
        Err(error) => Outcome::Failed(error),
    }
}
