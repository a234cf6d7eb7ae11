//! What a level asks of the player, and so which of two runs of it is the better.
//!
//! Records do not store the aim. They keep the score, the ticks and the win, and so can be ranked anew
//! whenever a designer changes it.

use std::cmp::Reverse;

use super::Record;
use crate::{
    assets::clock_time,
    prelude::*,
    sim::{Outcome, Run, ticks, whole_seconds},
};

/// What a level asks of the player.
#[derive(
    Visit,
    Reflect,
    Default,
    Debug,
    Clone,
    Copy,
    PartialEq,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "91d4c6e8-2b7f-4a03-b5c9-6e38f0a7d14b")]
#[strum(serialize_all = "title_case")]
pub enum Aim {
    /// To get as far as they can. Every run counts for the best.
    #[default]
    None,
    /// To win. The best is the win with the highest score.
    WinWithBestScore,
    /// To win. The best is the fastest win, and the HUD has a clock.
    WinInBestTime,
}

/// All of a run that an aim judges.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Attempt {
    /// The points scored.
    pub score: u64,
    /// The tick at which it was won, if it was.
    pub won_at: Option<u64>,
}

impl Attempt {
    /// How a run has gone so far.
    pub fn of_run(run: &Run) -> Self {
        let is_won = run.outcome() == Some(Outcome::Won);
        Self {
            score: run.progress().score,
            won_at: is_won.then_some(run.timed_ticks()),
        }
    }
}

impl Aim {
    /// Whether only a win can be the best.
    pub fn needs_win(self) -> bool {
        self != Self::None
    }

    /// A number that is higher for a better run. One that has missed the aim has none.
    pub(crate) fn rank(self, attempt: Attempt) -> Option<u64> {
        match self {
            Self::None => Some(attempt.score),
            Self::WinWithBestScore => attempt.won_at.map(|_| attempt.score),
            Self::WinInBestTime => attempt.won_at.map(|tick| u64::MAX - tick),
        }
    }

    /// The figure that a run is judged by: its time or its score.
    pub(crate) fn figure(self, attempt: Attempt) -> String {
        match attempt.won_at {
            Some(tick) if self == Self::WinInBestTime => precise_time(tick),
            _ => attempt.score.to_string(),
        }
    }

    /// The best of those records that have met the aim.
    pub(crate) fn best_of<'a>(
        self,
        records: impl Iterator<Item = &'a Record>,
    ) -> Option<&'a Record> {
        let ranked = records.filter_map(|record| Some((self.rank(record.attempt())?, record)));
        let (_, best) = ranked.max_by_key(|&(rank, record)| (rank, tie_break(record)))?;
        Some(best)
    }
}

/// A tie goes to the run that has a replay, then to the higher score, then to the first.
pub(super) fn tie_break(record: &Record) -> (bool, u64, bool, Reverse<u64>, &str) {
    (
        record.has_replay(),
        record.score,
        !record.slowed,
        Reverse(record.order),
        &record.id,
    )
}

/// A number of ticks as a time to a hundredth of a second, as in `1:02.35`. No two ticks give the same.
pub fn precise_time(tick: u64) -> String {
    let ticks_a_second = u64::from(ticks(1.0));
    let hundredths = tick % ticks_a_second * 100 / ticks_a_second;
    format!("{}.{hundredths:02}", clock_time(whole_seconds(tick)))
}
