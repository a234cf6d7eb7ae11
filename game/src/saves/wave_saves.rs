//! `run.json`, the saved run of format 1: the start of one wave. It stays until its run has been continued.

use serde::{Deserialize, Serialize};

use crate::sim::{Checkpoint, Setup};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct WaveSaves {
    pub current: Option<WaveSave>,
    pub abandoned: Option<WaveSave>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WaveSave {
    pub game: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
    pub seed: u64,
    pub wave: u32,
    pub slowed: bool,
    pub checkpoint: Checkpoint,
}

impl WaveSave {
    pub fn setup(&self) -> Setup {
        let (level, resume) = (self.level.clone(), Some(self.checkpoint.clone()));
        Setup {
            seed: self.seed,
            level,
            resume,
            ..Setup::new(&self.game)
        }
    }

    pub fn id(&self) -> String {
        format!("wave-{}-{}", self.seed, self.checkpoint.tick)
    }
}

impl WaveSaves {
    pub fn forget(&mut self, id: &str) {
        [&mut self.current, &mut self.abandoned]
            .into_iter()
            .for_each(|slot| _ = slot.take_if(|saved| saved.id() == id));
    }
}
