//! The words for what a run is for and how it went, which are a group of the `Launcher` script.

use crate::{
    assets::fill_blanks_from,
    prelude::*,
    saves::{Aim, Attempt, Party, Purpose, Record, ReplayState, RunKind},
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
    /// A HUD's {kind} in a run that sets bests.
    pub ranked_in_hud: String,
    /// A HUD's {kind} in a run that sets nothing.
    pub practice_in_hud: String,
    /// A HUD's {kind} in a race.
    pub race_in_hud: String,
    /// A HUD's {kind} in a daily run.
    pub daily_in_hud: String,
    /// How a list gives the {result} of a run that was won.
    pub won: String,
    /// Stands for the best of a level that is to be won, until it has been.
    pub no_win: String,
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
    /// Before and in a race against the clock, with the {rival}'s time. After it, {score} is the player's time.
    pub race_for_time: String,
    /// Before and in a race of a level that is to be won, if the rival did not win it.
    pub race_for_win: String,
    /// After such a race, if only the player has won the level.
    pub race_won_alone: String,
    /// After such a race, if only the {rival} has.
    pub race_lost_alone: String,
    /// After such a race, if neither has.
    pub race_lost_by_both: String,
    /// Before the player's first try at the daily run of a {day}.
    pub daily_ahead: String,
    /// In today's daily run, with the day's {best} score or time.
    pub todays_best: String,
    /// In the daily run of an earlier {day}, with that day's {best} score or time.
    pub days_best: String,
    /// Follows either, while there is a {streak} of days.
    pub streak: String,
    /// An exported save had no room for the replays of this {count} of runs.
    pub replays_left_out: String,
    /// Follows the kind or the best of a run that had this {count} of players, if that is more than one.
    pub players: String,
    /// The same, if they played against each other.
    pub versus: String,
    /// Follows those {players}, if a bot had one of the seats.
    pub with_bot: String,
    /// How a list gives the result of versus, with the name of the {seat} that won.
    pub winner: String,
}

impl ResultTexts {
    fn kind_text(&self, purpose: &Purpose) -> &str {
        match purpose.shown_kind() {
            RunKind::Ranked => &self.ranked,
            RunKind::Practice => &self.practice,
            RunKind::Race => &self.race,
            RunKind::Daily => &self.daily,
            RunKind::Unknown => &self.unknown,
        }
    }

    /// A text about a run, followed by who played it unless that was one person alone.
    pub fn with_party(&self, text: &str, party: Party) -> String {
        if party == Party::ALONE {
            return text.into();
        }
        format!("{text} • {}", self.party_text(party))
    }

    /// What a list calls a run. Versus sets no best, so it is not called ranked.
    pub fn listed_kind(&self, record: &Record) -> String {
        if record.party.versus && record.purpose.is_ranked() {
            return self.party_text(record.party);
        }
        self.with_party(self.kind_text(&record.purpose), record.party)
    }

    fn party_text(&self, party: Party) -> String {
        let words = if party.versus {
            &self.versus
        } else {
            &self.players
        };
        let mut players = fill_blanks_from(words, &[("count", party.players)]);
        if party.has_bot {
            players = fill_blanks_from(&self.with_bot, &[("players", players)]);
        }
        players
    }

    /// What a HUD's {kind} says.
    pub fn hud_mark(&self, purpose: &Purpose) -> &str {
        match purpose.shown_kind() {
            RunKind::Ranked => &self.ranked_in_hud,
            RunKind::Practice | RunKind::Unknown => &self.practice_in_hud,
            RunKind::Race => &self.race_in_hud,
            RunKind::Daily => &self.daily_in_hud,
        }
    }

    /// The figure of the best run by this aim, if any run has met it.
    pub fn best_text(&self, aim: Aim, best: Option<Attempt>) -> String {
        match best {
            None if aim.needs_win() => self.no_win.clone(),
            _ => aim.figure(best.unwrap_or_default()),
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
