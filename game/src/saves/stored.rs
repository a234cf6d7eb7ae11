//! One versioned JSON file. A file that cannot be read is reported, and never overwritten.

use serde::de::DeserializeOwned;

use super::{Problem, Storage};
use crate::{assets::files::BYTE_ORDER_MARK, prelude::*};

const VERSION: u64 = 1;
/// Real ones are about a kilobyte.
const MOST_BYTES: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    content: T,
}

type Change<T> = Box<dyn Fn(&mut T)>;

pub struct Stored<T> {
    name: &'static str,
    value: T,
    /// Changes that have yet to reach the file.
    unsaved: Vec<Change<T>>,
    is_frozen: bool,
}

impl<T> std::ops::Deref for Stored<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Default + Serialize + DeserializeOwned> Stored<T> {
    pub fn open(name: &'static str, storage: &dyn Storage, problems: &mut Vec<Problem>) -> Self {
        let mut stored = Self { name, value: T::default(), unsaved: Vec::new(), is_frozen: false };
        stored.reread(storage, problems);
        stored
    }

    pub fn decode(bytes: &[u8]) -> Result<T> {
        ensure!(bytes.len() <= MOST_BYTES, "it is larger than the 1 MiB allowed");
        let json = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
        ensure!(!json.trim_ascii().is_empty(), "it is empty");
        let damaged = |error| anyhow!("it is damaged ({error})");
        let Versioned { version, content } =
            serde_json::from_slice::<Versioned<serde_json::Value>>(json).map_err(damaged)?;
        ensure!(version <= VERSION, "it is from a newer version of the game (format {version})");
        serde_json::from_value(content).map_err(damaged)
    }

    /// The change is made to the file as it is now, so that another window's changes survive.
    pub fn change(&mut self, storage: &dyn Storage, problems: &mut Vec<Problem>, change: Change<T>) {
        let _lock = (!self.is_frozen).then(|| storage.lock());
        if !self.is_frozen {
            self.reread(storage, problems);
        }
        change(&mut self.value);
        if self.is_frozen {
            return;
        }
        let json = serde_json::to_vec_pretty(&Versioned { version: VERSION, content: &self.value });
        match json.map_err(Into::into).and_then(|json| storage.write(self.name, &json)) {
            Ok(()) => self.unsaved.clear(),
            Err(error) => {
                if self.unsaved.is_empty() {
                    problems.push(Problem::CannotSave(error));
                }
                self.unsaved.push(change);
            }
        }
    }

    pub fn freeze(&mut self, error: anyhow::Error, problems: &mut Vec<Problem>) {
        self.is_frozen = true;
        problems.push(Problem::Unusable(self.name.into(), error));
    }

    fn reread(&mut self, storage: &dyn Storage, problems: &mut Vec<Problem>) {
        match storage.read(self.name).and_then(|bytes| bytes.as_deref().map(Self::decode).transpose()) {
            Ok(Some(value)) => {
                self.value = value;
                self.unsaved.iter().for_each(|change| change(&mut self.value));
            }
            Ok(None) => {}
            Err(error) => self.freeze(error, problems),
        }
    }
}
