//! One saved run: `runs/ID.run` holds it, and `runs/ID.json` is what a list shows of it.

use web_time::{SystemTime, UNIX_EPOCH};

use super::{Storage, Stored, wave_saves::WaveSave};
use crate::{
    prelude::*,
    sim::{Day, Level},
};

pub const FOLDER: &str = "runs";

/// Only a ranked run sets bests and unlocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RunKind {
    #[default]
    Ranked,
    Daily(Day),
    Practice,
    /// Begun with a seed, a wave or changed fields.
    Custom,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedRun {
    /// Each sitting has its own, so no window ever writes over another's run.
    #[serde(skip)]
    pub id: String,
    pub game: String,
    pub level: Option<String>,
    pub kind: RunKind,
    pub wave: u32,
    pub score: u64,
    pub tick: u64,
    /// Whether the player has started another run in its place.
    pub replaced: bool,
    /// In milliseconds since 1970.
    pub saved_at: u64,
    /// Stands in for the `.run` file, in a run from `run.json`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wave_save: Option<WaveSave>,
}

pub fn now() -> u64 {
    SystemTime::now()
        .duration_since(UNIX_EPOCH)
        .unwrap_or_default()
        .as_millis() as u64
}

impl SavedRun {
    pub fn new_id() -> String {
        format!("{:016x}", fyrox::rand::random::<u64>())
    }

    pub(super) fn of_wave(saved: &WaveSave, replaced: bool) -> Self {
        Self {
            id: saved.id(),
            game: saved.game.clone(),
            level: saved.level.clone(),
            wave: saved.wave,
            score: saved.checkpoint.rules["tally"]["score"]
                .as_u64()
                .unwrap_or(0),
            tick: saved.checkpoint.tick.into(),
            replaced,
            wave_save: Some(saved.clone()),
            ..Self::default()
        }
    }

    pub fn is_of(&self, level: &Level) -> bool {
        self.game == level.game.id && self.level == level.stored_name()
    }

    pub fn file(&self) -> String {
        format!("{FOLDER}/{}.run", self.id)
    }

    fn summary_file(&self) -> String {
        format!("{FOLDER}/{}.json", self.id)
    }

    /// `None` for a file that is no summary, or is gone.
    pub(super) fn read(name: &str, storage: &dyn Storage) -> Result<Option<Self>> {
        let Some(id) = name
            .strip_prefix(FOLDER)
            .and_then(|name| name.strip_prefix('/')?.strip_suffix(".json"))
        else {
            return Ok(None);
        };
        let summary = storage
            .read(name)?
            .as_deref()
            .map(Stored::<Self>::decode)
            .transpose()?;
        Ok(summary.map(|summary| Self {
            id: id.into(),
            ..summary
        }))
    }

    /// As the storage has it now.
    pub(super) fn reread(&self, storage: &dyn Storage) -> Option<Self> {
        Self::read(&self.summary_file(), storage).ok()?
    }

    /// The summary comes last, so that no list shows a run that is not there.
    pub(super) fn write(&self, file: &[u8], storage: &dyn Storage) -> Result<()> {
        storage
            .write(&self.file(), file)
            .and_then(|()| self.write_summary(storage))
    }

    pub(super) fn write_summary(&self, storage: &dyn Storage) -> Result<()> {
        storage.write(&self.summary_file(), &Stored::encode(self)?)
    }

    pub(super) fn remove(&self, storage: &dyn Storage) -> Result<()> {
        storage
            .remove(&self.summary_file())
            .and_then(|()| storage.remove(&self.file()))
    }
}
