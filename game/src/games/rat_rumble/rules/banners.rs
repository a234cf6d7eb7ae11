//! The words across the middle of the screen.

use super::{rounds::RoundPhase, waves::Wave};
use crate::sim::prelude::*;

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Banners {
    /// At the start of a wave; {wave} is its number.
    pub wave: Tunable<String>,
    /// At the start of the final wave; {wave} is its number.
    pub final_wave: Tunable<String>,
    /// How long a wave's banner stays, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub seconds: Tunable<f32>,
    /// After the final wave is cleared.
    pub round_won: Tunable<String>,
    /// After the player dies.
    pub round_lost: Tunable<String>,
    /// When the player takes the match; {restart} is the restart key.
    pub match_won: Tunable<String>,
    /// When the enemies take the match; {restart} is the restart key.
    pub match_lost: Tunable<String>,
}

impl Banners {
    /// Leaves `{restart}` for the caller, since the rules know nothing of keys.
    pub fn text(&self, phase: RoundPhase, wave: &Wave, wave_ticks: u32) -> String {
        let template = match phase {
            RoundPhase::Fighting | RoundPhase::Resting { .. }
                if wave_ticks >= ticks(*self.seconds) =>
            {
                ""
            }
            RoundPhase::Fighting | RoundPhase::Resting { .. } if wave.is_final => &self.final_wave,
            RoundPhase::Fighting | RoundPhase::Resting { .. } => &self.wave,
            RoundPhase::BetweenRounds { is_won: true, .. } => &self.round_won,
            RoundPhase::BetweenRounds { is_won: false, .. } => &self.round_lost,
            RoundPhase::Over { is_won: true } => &self.match_won,
            RoundPhase::Over { is_won: false } => &self.match_lost,
        };
        fill_blanks(template, |key| (key == "wave").then_some(wave.number))
    }
}
