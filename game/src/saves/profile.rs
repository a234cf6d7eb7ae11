//! `profile.json`: the skin, mute, options, rebound controls, best results and unlocks.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Options;
use crate::{input::Rebinds, sim::Level};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    /// A skin's name. One that the game does not have means its first.
    pub skin: String,
    pub muted: bool,
    pub options: Options,
    /// By game.
    pub controls: BTreeMap<String, Rebinds>,
    /// By level.
    pub bests: BTreeMap<String, Best>,
    /// By game: the names of what has been unlocked or discovered, and of the chosen hero.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub found: BTreeMap<String, Vec<String>>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub heroes: BTreeMap<String, String>,
}

/// Each figure is the highest that any ranked run has reached.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Best {
    pub score: u64,
    pub wave: u32,
    pub seconds: u64,
    /// Whether a slowed run set any of them.
    pub slowed: bool,
}

impl Best {
    pub fn merged(self, run: Self) -> Self {
        let (score, wave, seconds) =
            (self.score.max(run.score), self.wave.max(run.wave), self.seconds.max(run.seconds));
        let is_all_of = |best: Self| (best.score, best.wave, best.seconds) == (score, wave, seconds);
        let is_fair = [self, run].into_iter().any(|best| is_all_of(best) && !best.slowed)
            || !(self.slowed || run.slowed);
        Self { score, wave, seconds, slowed: !is_fair }
    }
}

impl Profile {
    pub fn best(&self, level: &Level) -> Best {
        self.bests.get(&level.key()).copied().unwrap_or_default()
    }

    pub fn add_finds(&mut self, game: &str, finds: &[String]) {
        let found = self.found.entry(game.into()).or_default();
        found.extend_from_slice(finds);
        found.sort();
        found.dedup();
    }

    pub fn found(&self, game: &str) -> &[String] {
        self.found.get(game).map_or(&[], Vec::as_slice)
    }
}
