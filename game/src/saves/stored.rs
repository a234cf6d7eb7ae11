//! One versioned JSON file. A file that cannot be read is reported, and never overwritten.

use std::sync::{Arc, mpsc::Receiver};

use serde::de::DeserializeOwned;

use super::{Problem, Storage, writer::Writer};
use crate::{assets::files::BYTE_ORDER_MARK, prelude::*, sim::Replay};

const VERSION: u64 = 1;
/// Real ones are about a kilobyte.
const MOST_MEBIBYTES: usize = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    content: T,
}

type Change<T> = Arc<dyn Fn(&mut T) + Send + Sync>;

enum Outcome<T> {
    /// What the file now holds, and how many changes that took in.
    Written(T, usize),
    Unreadable(anyhow::Error),
    Unwritten(anyhow::Error),
}

pub struct Stored<T> {
    name: &'static str,
    value: T,
    /// Changes that have yet to reach the file.
    unsaved: Vec<Change<T>>,
    wants_writing: bool,
    writing: Option<Receiver<Outcome<T>>>,
    has_failed: bool,
    pub is_frozen: bool,
}

impl<T> std::ops::Deref for Stored<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Clone + Default + Send + Serialize + DeserializeOwned + 'static> Stored<T> {
    pub fn open(name: &'static str, storage: &dyn Storage, problems: &mut Vec<Problem>) -> Self {
        let (value, unsaved, wants_writing, writing, has_failed, is_frozen) = Default::default();
        let mut stored = Self {
            name,
            value,
            unsaved,
            wants_writing,
            writing,
            has_failed,
            is_frozen,
        };
        match Self::read(name, storage) {
            Ok(value) => stored.value = value.unwrap_or_default(),
            Err(error) => stored.freeze(error, problems),
        }
        stored
    }

    pub fn decode(bytes: &[u8]) -> Result<T> {
        Self::decode_within(MOST_MEBIBYTES, bytes)
    }

    pub fn decode_within(mebibytes: usize, bytes: &[u8]) -> Result<T> {
        ensure!(
            bytes.len() <= mebibytes << 20,
            "it is larger than the {mebibytes} MiB allowed"
        );
        let json = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
        ensure!(!json.trim_ascii().is_empty(), "it is empty");
        let Versioned { version, content } =
            serde_json::from_slice::<Versioned<serde_json::Value>>(json)
                .map_err(|error| anyhow!("it is damaged, near line {}", error.line()))?;
        ensure!(
            version <= VERSION,
            "it is from a newer version of the game (format {version})"
        );
        serde_json::from_value(content)
            .map_err(|_| anyhow!("it is damaged: a value in it is of the wrong kind"))
    }

    pub fn encode(content: &T) -> Result<Vec<u8>> {
        Ok(serde_json::to_vec_pretty(&Versioned {
            version: VERSION,
            content,
        })?)
    }

    pub fn change(&mut self, change: Change<T>) {
        change(&mut self.value);
        self.unsaved.extend((!self.is_frozen).then_some(change));
        self.wants_writing = true;
    }

    /// Takes in how the last write went, and starts the next.
    pub fn flush(&mut self, writer: &Writer, problems: &mut Vec<Problem>) {
        if let Some(writing) = &self.writing {
            let Ok(outcome) = writing.try_recv() else {
                return;
            };
            self.writing = None;
            self.take_in(outcome, problems);
        }
        if std::mem::take(&mut self.wants_writing) && !self.is_frozen {
            let (name, own, changes) = (self.name, self.value.clone(), self.unsaved.clone());
            self.writing =
                Some(writer.start(move |storage| Self::write(name, own, &changes, storage)));
        }
    }

    pub fn is_busy(&self) -> bool {
        self.wants_writing || self.writing.is_some()
    }

    pub fn freeze(&mut self, error: anyhow::Error, problems: &mut Vec<Problem>) {
        self.is_frozen = true;
        problems.push(Problem::Unusable(self.name.into(), error));
    }

    /// Copies a file that cannot be read to a new name, and saves in its place. Gives the copy.
    pub fn start_anew(&mut self, storage: &dyn Storage) -> Result<Option<(String, Vec<u8>)>> {
        let Some(old) = self
            .is_frozen
            .then(|| storage.read(self.name))
            .transpose()?
        else {
            return Ok(None);
        };
        let old = old.unwrap_or_default();
        ensure!(
            old.len() as u64 <= Replay::MOST_BYTES,
            "{} is too large to copy: move it away yourself",
            self.name
        );
        let mut names = (1..1000).map(|number| self.name.replace('.', &format!("-old-{number}.")));
        let copy = names
            .find(|name| matches!(storage.read(name), Ok(None)))
            .context("there is no room for a copy")?;
        storage.write(&copy, &old)?;
        storage.write(self.name, &Self::encode(&self.value)?)?;
        (self.is_frozen, self.unsaved) = (false, Vec::new());
        Ok(Some((copy, old)))
    }

    fn read(name: &str, storage: &dyn Storage) -> Result<Option<T>> {
        storage.read(name)?.as_deref().map(Self::decode).transpose()
    }

    /// The changes are made to the file as it is now, so that another window's changes survive.
    fn write(name: &str, own: T, changes: &[Change<T>], storage: &dyn Storage) -> Outcome<T> {
        let _lock = storage.lock();
        let value = match Self::read(name, storage) {
            Ok(Some(mut value)) => {
                changes.iter().for_each(|change| change(&mut value));
                value
            }
            Ok(None) => own,
            Err(error) => return Outcome::Unreadable(error),
        };
        let written = Self::encode(&value).and_then(|json| storage.write(name, &json));
        written.map_or_else(Outcome::Unwritten, |()| {
            Outcome::Written(value, changes.len())
        })
    }

    fn take_in(&mut self, outcome: Outcome<T>, problems: &mut Vec<Problem>) {
        match outcome {
            Outcome::Written(value, count) => {
                (self.value, self.has_failed) = (value, false);
                self.unsaved.drain(..count);
                self.unsaved
                    .iter()
                    .for_each(|change| change(&mut self.value));
            }
            Outcome::Unreadable(error) => self.freeze(error, problems),
            Outcome::Unwritten(error) => problems.extend(
                (!std::mem::replace(&mut self.has_failed, true))
                    .then_some(Problem::CannotSave(error)),
            ),
        }
    }
}
