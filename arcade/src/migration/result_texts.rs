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
            replay_absent: "No replay".into(),
            replay_freed: "Replay freed for room".into(),
            replay_deleted: "Replay deleted".into(),
            race_ahead: "The score to beat is {rival}".into(),
            race_so_far: "So far {score}, to your rival's {rival}".into(),
            race_won: "You won, {score} to {rival}".into(),
            race_tied: "A tie, {score} to {rival}".into(),
            race_lost: "You lost, {score} to {rival}".into(),
            daily_ahead: "The daily run of {day}".into(),
            todays_best: "Today's best: {best}".into(),
            days_best: "Best on {day}: {best}".into(),
            streak: "Days in a row: {streak}".into(),
            replays_left_out: "Replays that it has no room for: {count}. It has their results."
                .into(),
        }
    }
}
