//! The options that soften a game's effects. Every flash, shake and rumble goes through here.

/// Just over a third of a second, so that no second holds a fourth flash.
const CALM_FLASH_GAP: f32 = 0.34;

#[derive(Debug, Default)]
pub struct Comfort {
    /// Multiplies every shake of the screen, from 0 to 1.
    pub shake: f32,
    pub reduces_flashing: bool,
    /// Strength and seconds, for the pads to take.
    pub(super) rumble: Option<(f32, f32)>,
    since_flash: Option<f32>,
}

impl Comfort {
    /// Ask before each flash. Those in one frame count as one.
    pub fn may_flash(&mut self) -> bool {
        let is_allowed = !self.reduces_flashing
            || self.since_flash.is_none_or(|since| since == 0.0 || since >= CALM_FLASH_GAP);
        if is_allowed {
            self.since_flash = Some(0.0);
        }
        is_allowed
    }

    /// `strength` runs from 0 to 1.
    pub fn rumble(&mut self, strength: f32, seconds: f32) {
        self.rumble = Some((strength, seconds));
    }

    pub fn pass_time(&mut self, seconds: f32) {
        self.since_flash = self.since_flash.map(|since| since + seconds);
    }
}
