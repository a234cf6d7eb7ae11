//! A button whose action has a cooldown, such as an attack or a dash.
//!
//! Holding it repeats the action as often as the cooldown allows. A short press that comes a little
//! too early is kept, and acts as soon as the cooldown ends.

use crate::prelude::*;

/// A button's cooldown, to keep in a script's state. Times are in ticks.
///
/// Saved runs store the fields under these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CooldownButton {
    /// How long until it can fire again.
    pub cooldown: u32,
    /// How much longer the last press is remembered.
    kept_for: u32,
    was_held: bool,
}

impl CooldownButton {
    /// Passes one tick, and says whether the action happens in it. A press is kept for
    /// `early_ticks`, and after firing the button waits for `cooldown`.
    pub fn fires(&mut self, is_held: bool, early_ticks: u32, cooldown: u32) -> bool {
        self.cooldown = self.cooldown.saturating_sub(1);

        let is_new_press = is_held && !self.was_held;
        self.was_held = is_held;
        if is_new_press {
            self.kept_for = early_ticks + 1;
        } else {
            self.kept_for = self.kept_for.saturating_sub(1);
        }

        let fires = self.cooldown == 0 && (is_held || self.kept_for > 0);
        if fires {
            self.cooldown = cooldown;
            self.kept_for = 0;
        }
        fires
    }
}
