//! The words for results, for a launcher scene that was saved before it had any.

use crate::app::result_texts::ResultTexts;

impl Default for ResultTexts {
    fn default() -> Self {
        Self {
            ranked: "Ranked".into(),
            practice: "Practice".into(),
            race: "Race".into(),
            daily: "Daily".into(),
            unknown: "Old replay".into(),
            ranked_in_hud: String::new(),
            practice_in_hud: String::new(),
            race_in_hud: String::new(),
            daily_in_hud: String::new(),
            won: "Won • {result}".into(),
            no_win: "no win".into(),
            replay_absent: "No replay".into(),
            replay_freed: "Replay freed for room".into(),
            replay_deleted: "Replay deleted".into(),
            race_ahead: "The score to beat is {rival}".into(),
            race_so_far: "So far {score}, to your rival's {rival}".into(),
            race_won: "You won, {score} to {rival}".into(),
            race_tied: "A tie, {score} to {rival}".into(),
            race_lost: "You lost, {score} to {rival}".into(),
            race_for_time: "The time to beat is {rival}".into(),
            race_for_win: "Your rival did not win. Can you?".into(),
            race_won_alone: "You won, and your rival did not".into(),
            race_lost_alone: "Your rival won, with {rival}".into(),
            race_lost_by_both: "Neither of you won".into(),
            daily_ahead: "The daily run of {day}".into(),
            todays_best: "Today's best: {best}".into(),
            days_best: "Best on {day}: {best}".into(),
            streak: "Days in a row: {streak}".into(),
            replays_left_out: "Replays that it has no room for: {count}. It has their results."
                .into(),
            players: "{count} players".into(),
            versus: "Versus of {count}".into(),
            with_bot: "{players}, with a bot".into(),
            winner: "Player {seat} won".into(),
        }
    }
}
