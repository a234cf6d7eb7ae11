//! The words for what a run is for and how it went, which are a group of the `Launcher` script.

use crate::{
    prelude::*,
    saves::{Purpose, ReplayState, RunKind},
};

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct ResultTexts {
    /// What a list calls a run that sets bests.
    pub ranked: String,
    /// What a list calls a run that sets nothing.
    pub practice: String,
    /// What a list calls a race.
    pub race: String,
    /// What a list calls a daily run.
    pub daily: String,
    /// What a list calls a run of which an earlier release kept only the replay.
    pub unknown: String,
    /// Marks a result that came without its replay.
    pub replay_absent: String,
    /// Marks a run whose replay was dropped to make room.
    pub replay_freed: String,
    /// Marks a run whose replay the player has deleted.
    pub replay_deleted: String,
    /// Before a race, with the {rival}'s score.
    pub race_ahead: String,
    /// In a paused race, with the player's {score} and the {rival}'s final score.
    pub race_so_far: String,
    /// After a race, if the {score} is above the {rival}'s.
    pub race_won: String,
    /// After a race, if the {score} is the same as the {rival}'s.
    pub race_tied: String,
    /// After a race, if the {score} is below the {rival}'s.
    pub race_lost: String,
    /// Before the player's first try at the daily run of a {day}.
    pub daily_ahead: String,
    /// In today's daily run, with the day's {best} score.
    pub todays_best: String,
    /// In the daily run of an earlier {day}, with that day's {best} score.
    pub days_best: String,
    /// Follows either, while there is a {streak} of days.
    pub streak: String,
    /// An exported save had no room for the replays of this {count} of runs.
    pub replays_left_out: String,
}

impl ResultTexts {
    pub fn kind_text(&self, purpose: &Purpose) -> &str {
        match purpose.shown_kind() {
            RunKind::Ranked => &self.ranked,
            RunKind::Practice => &self.practice,
            RunKind::Race => &self.race,
            RunKind::Daily => &self.daily,
            RunKind::Unknown => &self.unknown,
        }
    }

    /// The mark of a run that is only a summary. It is empty for one that has its replay.
    pub fn replay_text(&self, replay: ReplayState) -> &str {
        match replay {
            ReplayState::Stored(_) => "",
            ReplayState::Absent => &self.replay_absent,
            ReplayState::Freed => &self.replay_freed,
            ReplayState::Deleted => &self.replay_deleted,
        }
    }
}
