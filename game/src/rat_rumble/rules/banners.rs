//! The words across the middle of the screen.
//!
//! Which banner is up follows from the state of the match, and nothing in the match depends on it.

use arcade::rules::*;

use super::rounds::{Match, RoundPhase};

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Banners {
    /// Shown at the start of a wave; {wave} is its number.
    pub wave: Tunable<String>,
    /// Shown at the start of the final wave; {wave} is its number.
    pub final_wave: Tunable<String>,
    /// How long a wave's banner stays, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub seconds: Tunable<f32>,
    /// Shown after the final wave is cleared.
    pub round_won: Tunable<String>,
    /// Shown after the player dies.
    pub round_lost: Tunable<String>,
    /// Shown when the player takes the match; {restart} is the restart key.
    pub match_won: Tunable<String>,
    /// Shown when the enemies take the match; {restart} is the restart key.
    pub match_lost: Tunable<String>,
    /// Shown in place of Match Won in a replay, which no key restarts.
    pub replay_won: Tunable<String>,
    /// Shown in place of Match Lost in a replay, which no key restarts.
    pub replay_lost: Tunable<String>,
}

impl Default for Banners {
    fn default() -> Self {
        Self {
            wave: String::from("WAVE {wave}").into(),
            final_wave: String::from("WAVE {wave} — FINAL").into(),
            seconds: 2.0.into(),
            round_won: String::from("ROUND WIN").into(),
            round_lost: String::from("ROUND LOST").into(),
            match_won: String::from("PLAYER WINS MATCH — Press {restart}").into(),
            match_lost: String::from("ENEMIES WIN MATCH — Press {restart}").into(),
            replay_won: String::from("PLAYER WINS MATCH").into(),
            replay_lost: String::from("ENEMIES WIN MATCH").into(),
        }
    }
}

impl Banners {
    /// The banner that is up, which may be empty. `{restart}` is left for the caller to fill in,
    /// since the rules know nothing of keys.
    pub fn text(&self, state: &Match) -> String {
        let template = match state.phase {
            RoundPhase::Fighting | RoundPhase::Resting { .. } | RoundPhase::Roaming => {
                self.in_play(state)
            }
            RoundPhase::BetweenRounds { is_won: true, .. } => &self.round_won,
            RoundPhase::BetweenRounds { is_won: false, .. } => &self.round_lost,
            RoundPhase::Over { is_won: true } => &self.match_won,
            RoundPhase::Over { is_won: false } => &self.match_lost,
        };
        fill_blanks(template, |blank| {
            (blank == "wave").then_some(state.wave.number)
        })
    }

    /// The banner that someone sees who only watches the match.
    pub fn text_in_replay(&self, state: &Match) -> String {
        match state.phase {
            RoundPhase::Over { is_won: true } => self.replay_won.to_string(),
            RoundPhase::Over { is_won: false } => self.replay_lost.to_string(),
            _ => self.text(state),
        }
    }

    fn in_play(&self, state: &Match) -> &str {
        if state.wave.enemies == 0 || state.wave_ticks >= ticks(*self.seconds) {
            ""
        } else if state.wave.is_final {
            &self.final_wave
        } else {
            &self.wave
        }
    }
}
