//! Files among the saves that cannot be understood.
//!
//! Such a file may be damaged, or from a newer release. It is reported once and left as it is. Only when
//! the player chooses to start anew is it moved aside, and even then a copy is kept.

use super::{PROFILE, Problem, Record, Saves, Storage, storage};
use crate::{prelude::*, sim::Replay};

/// A file that could not be understood, under the new name that it is kept by.
pub struct KeptCopy {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Saves {
    /// Tells the player, once, of a file that cannot be understood.
    pub fn report_unusable(&mut self, name: String, error: anyhow::Error) {
        if name == PROFILE {
            self.profile.freeze(error, &mut self.problems);
        } else if self.unusable.insert(name.clone()) {
            self.problems.push(Problem::Unusable(name, error));
        }
    }

    pub fn has_unreadable_file(&self) -> bool {
        self.profile.is_frozen || !self.unusable.is_empty()
    }

    /// Moves each file that cannot be understood to a new name, so that saving goes on without it.
    pub fn start_anew(&mut self) -> Result<Vec<KeptCopy>> {
        let mut copies = Vec::new();
        if let Some(copy) = self.start_profile_anew()? {
            copies.push(copy);
        }
        for name in self.unusable.clone() {
            if let Some(copy) = keep_copy(&name, &*self.storage)? {
                self.storage.remove(&name)?;
                copies.push(copy);
            }
            self.unusable.remove(&name);
            if let Some(id) = Record::id_in_file_name(&name) {
                self.delete(id);
            }
        }
        Ok(copies)
    }

    /// The same, for the profile alone.
    pub fn start_profile_anew(&mut self) -> Result<Option<KeptCopy>> {
        self.settle();
        if !self.profile.is_frozen {
            return Ok(None);
        }
        let copy = keep_copy(PROFILE, &*self.storage)?;
        self.profile.start_anew(&*self.storage)?;
        Ok(copy)
    }
}

/// Copies `runs/a.run` to `runs-a-old-1.run`, or to the next number that is free.
fn keep_copy(name: &str, storage: &dyn Storage) -> Result<Option<KeptCopy>> {
    let Some(bytes) = storage.read(name)? else {
        return Ok(None);
    };
    ensure!(
        bytes.len() as u64 <= Replay::MOST_BYTES,
        "{name} is too large to copy: move it away yourself"
    );

    let flat_name = name.replace('/', "-");
    let name = (1..1000)
        .map(|number| storage::with_suffix(&flat_name, &format!("-old-{number}")))
        .find(|name| matches!(storage.read(name), Ok(None)))
        .context("there is no room for a copy")?;
    storage.write(&name, &bytes)?;
    Ok(Some(KeptCopy { name, bytes }))
}
