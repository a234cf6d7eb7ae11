//! The options that soften a game's effects. Every flash, shake and rumble goes through here.

use crate::prelude::*;

/// Just over a third of a second, so that no second holds a fourth flash.
const CALM_FLASH_GAP: f32 = 0.34;

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Rumble {
    /// How hard the pad rumbles, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub strength: Tunable<f32>,
    /// How long the pad rumbles, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub seconds: Tunable<f32>,
}

#[derive(Debug, Default)]
pub struct Feedback {
    /// Multiplies every shake of the screen, from 0 to 1.
    pub shake: f32,
    pub reduces_flashing: bool,
    /// Strength and seconds, for the pads to take.
    pub rumble: Option<(f32, f32)>,
    since_flash: Option<f32>,
}

impl Feedback {
    /// Ask before each flash. Those in one frame count as one.
    pub fn may_flash(&mut self) -> bool {
        let is_allowed = !self.reduces_flashing
            || self
                .since_flash
                .is_none_or(|since| since == 0.0 || since >= CALM_FLASH_GAP);
        if is_allowed {
            self.since_flash = Some(0.0);
        }
        is_allowed
    }

    pub fn rumble(&mut self, rumble: &Rumble) {
        self.rumble = Some((*rumble.strength, *rumble.seconds));
    }

    pub fn pass_time(&mut self, seconds: f32) {
        self.since_flash = self.since_flash.map(|since| since + seconds);
    }
}
