//! A button with a cooldown, which keeps a press that comes a little early.

use crate::prelude::*;

/// Times are in ticks. Saved runs store it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Trigger {
    pub cooldown: u32,
    kept_for: u32,
    was_held: bool,
}

impl Trigger {
    /// Passes a tick.
    pub fn fires(&mut self, is_held: bool, early_ticks: u32, cooldown: u32) -> bool {
        self.cooldown = self.cooldown.saturating_sub(1);
        self.kept_for = if is_held && !self.was_held {
            early_ticks + 1
        } else {
            self.kept_for.saturating_sub(1)
        };
        self.was_held = is_held;
        let fires = self.cooldown == 0 && (is_held || self.kept_for > 0);
        if fires {
            (self.cooldown, self.kept_for) = (cooldown, 0);
        }
        fires
    }
}
