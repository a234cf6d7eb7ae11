//! `profile.json`: the skin, mute, options, rebound controls, best results, daily runs and unlocks.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Options;
use crate::{
    input::Rebinds,
    sim::{Day, Level},
};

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
    /// By level: the last wave that a ranked run has reached, where that was not its best run.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    furthest: BTreeMap<String, u32>,
    /// By day and level: the best score in the daily run.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    daily: BTreeMap<Day, BTreeMap<String, u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    streak: Option<Streak>,
}

/// Days in a row on which that day's run was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Streak {
    last: Day,
    days: u32,
}

/// The result of one ranked run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Best {
    pub score: u64,
    pub wave: u32,
    pub seconds: u64,

    pub slowed: bool,
}

impl Best {
    pub fn beats(self, other: Self) -> bool {
        let rank = |best: Self| (best.score, best.wave, !best.slowed, best.seconds);
        rank(self) > rank(other)
    }
}

impl Profile {
    pub fn best(&self, level: &Level) -> Best {
        self.bests.get(&level.key()).copied().unwrap_or_default()
    }

    pub fn furthest_wave(&self, level: &Level) -> u32 {
        self.furthest
            .get(&level.key())
            .copied()
            .unwrap_or(0)
            .max(self.best(level).wave)
    }

    /// `level` is its key.
    pub fn add_result(&mut self, level: &str, result: Best) {
        let best = self.bests.entry(level.into()).or_default();
        let furthest = self
            .furthest
            .get(level)
            .copied()
            .unwrap_or(0)
            .max(best.wave)
            .max(result.wave);
        *best = if result.beats(*best) { result } else { *best };
        if furthest > best.wave {
            self.furthest.insert(level.into(), furthest);
        }
    }

    pub fn daily_best(&self, day: Day, level: &Level) -> Option<u64> {
        self.daily.get(&day)?.get(&level.key()).copied()
    }

    pub fn add_daily(&mut self, day: Day, level: &str, score: u64) {
        let best = self
            .daily
            .entry(day)
            .or_default()
            .entry(level.into())
            .or_default();
        *best = score.max(*best);
    }

    /// It lasts until a whole day has passed with no daily run.
    pub fn streak(&self, today: Day) -> u32 {
        self.streak
            .filter(|streak| streak.last >= today || streak.last.is_just_before(today))
            .map_or(0, |it| it.days)
    }

    pub fn extend_streak(&mut self, today: Day) {
        if self.streak.is_none_or(|streak| streak.last < today) {
            self.streak = Some(Streak {
                last: today,
                days: self.streak(today).saturating_add(1),
            });
        }
    }

    /// Takes another profile's settings, and keeps the better of all that either has achieved.
    pub fn take_in(&mut self, theirs: &Self) {
        let own = std::mem::replace(self, theirs.clone());
        own.bests
            .iter()
            .for_each(|(level, best)| self.add_result(level, *best));
        own.furthest.iter().for_each(|(level, wave)| {
            let furthest = self.furthest.entry(level.clone()).or_default();
            *furthest = (*wave).max(*furthest);
        });
        own.found
            .iter()
            .for_each(|(game, finds)| self.add_finds(game, finds));
        for (day, bests) in own.daily {
            bests
                .iter()
                .for_each(|(level, score)| self.add_daily(day, level, *score));
        }
        self.streak = self.streak.max(own.streak);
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
