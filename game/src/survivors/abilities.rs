//! Dash, Time Slow and Energy Shield: their numbers, and the timer that each runs on.

use crate::{prelude::*, run::ticks};

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Dash {
    /// Whether the hero starts with it.
    pub owned: Tunable<bool>,
    /// Time from the start of one dash to the next, in seconds.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
    pub cooldown: Tunable<f32>,
    /// How far it goes, in units.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.1)]
    pub distance: Tunable<f32>,
    /// How long it takes, in seconds. Nothing can hurt the hero meanwhile.
    #[reflect(min_value = 0.02, max_value = 10.0, step = 0.01)]
    pub seconds: Tunable<f32>,
    /// Damage to each enemy in its path, in HP.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 1.0)]
    pub damage: Tunable<f32>,
    /// How far to each side that damage reaches, in units.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub reach: Tunable<f32>,
}

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Slow {
    /// Whether the hero starts with it.
    pub owned: Tunable<bool>,
    /// Time from the start of one use to the next, in seconds.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5)]
    pub cooldown: Tunable<f32>,
    /// How long it lasts, in seconds.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5)]
    pub seconds: Tunable<f32>,
    /// The share of their speed that enemies and their shots keep, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub pace: Tunable<f32>,
    /// Extra damage that slowed enemies take, in percent.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 5.0)]
    pub damage_percent: Tunable<f32>,
}

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Shield {
    /// Whether the hero starts with it.
    pub owned: Tunable<bool>,
    /// Time from the start of one use to the next, in seconds.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5)]
    pub cooldown: Tunable<f32>,
    /// How long it absorbs all damage, in seconds.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5)]
    pub seconds: Tunable<f32>,
    /// How much of what it absorbs goes back to the attacker, in percent.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 10.0)]
    pub reflect_percent: Tunable<f32>,
}

/// An ability's button and clocks, in ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Timer {
    pub cooldown: u32,
    /// Counts the present tick.
    pub active_for: u32,
    kept_for: u32,
    was_held: bool,
}

impl Timer {
    /// Passes a tick, and says whether the ability starts. A press up to `early` seconds too soon is kept.
    pub fn starts(&mut self, is_held: bool, early: f32, (seconds, cooldown): (f32, f32)) -> bool {
        self.cooldown = self.cooldown.saturating_sub(1);
        self.active_for = self.active_for.saturating_sub(1);
        self.kept_for =
            if is_held && !self.was_held { ticks(early) + 1 } else { self.kept_for.saturating_sub(1) };
        self.was_held = is_held;
        let starts = self.cooldown == 0 && (is_held || self.kept_for > 0);
        if starts {
            (self.cooldown, self.active_for, self.kept_for) = (ticks(cooldown), ticks(seconds), 0);
        }
        starts
    }

    pub fn is_active(&self) -> bool {
        self.active_for > 0
    }
}
