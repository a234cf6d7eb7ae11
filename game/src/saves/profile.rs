//! `profile.json`: the skin, mute, options, rebound controls and best results.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Options;
use crate::input::Rebinds;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    /// A skin's name. One that the game does not have means its first.
    pub skin: String,
    pub muted: bool,
    pub options: Options,
    /// By game.
    pub controls: BTreeMap<String, Rebinds>,
    pub bests: BTreeMap<String, Best>,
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
    pub fn best(&self, game: &str) -> Best {
        self.bests.get(game).copied().unwrap_or_default()
    }
}
