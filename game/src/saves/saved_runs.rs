//! `run.json`: the run to continue, and the one that a restart cut short.

use serde::{Deserialize, Serialize};

use crate::sim::{Checkpoint, Level, Setup};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedRuns {
    pub current: Option<SavedRun>,
    pub abandoned: Option<SavedRun>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedRun {
    pub game: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
    pub seed: u64,
    pub wave: u32,
    pub slowed: bool,
    pub checkpoint: Checkpoint,
}

impl SavedRun {
    pub fn setup(&self) -> Setup {
        let (level, resume) = (self.level.clone(), Some(self.checkpoint.clone()));
        Setup { seed: self.seed, level, resume, ..Setup::new(&self.game) }
    }

    pub fn is_of(&self, level: &Level) -> bool {
        self.game == level.game.id && self.level == level.stored_name()
    }
}

impl SavedRuns {
    pub fn current_of(&self, level: &Level) -> Option<&SavedRun> {
        self.current.as_ref().filter(|saved| saved.is_of(level))
    }
}
