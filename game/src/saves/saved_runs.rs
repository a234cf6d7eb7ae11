//! `run.json`: the run to continue, and the one that a restart cut short.

use serde::{Deserialize, Serialize};

use crate::sim::{Checkpoint, Setup};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedRuns {
    pub current: Option<SavedRun>,
    pub abandoned: Option<SavedRun>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedRun {
    pub game: String,
    pub seed: u64,
    pub wave: u32,
    pub slowed: bool,
    pub checkpoint: Checkpoint,
}

impl SavedRun {
    pub fn setup(&self) -> Setup {
        Setup { seed: self.seed, resume: Some(self.checkpoint.clone()), ..Setup::new(&self.game) }
    }
}

impl SavedRuns {
    pub fn current_of(&self, game: &str) -> Option<&SavedRun> {
        self.current.as_ref().filter(|saved| saved.game == game)
    }
}
