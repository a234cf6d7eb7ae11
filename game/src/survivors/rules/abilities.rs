//! Dash, Time Slow and Energy Shield: their numbers, and the timer that each runs on.
//! They are groups of fields of the Player script, which starts and applies them.

use arcade::rules::*;

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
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

impl Default for Dash {
    fn default() -> Self {
        Self {
            owned: true.into(),
            cooldown: 3.0.into(),
            distance: 3.5.into(),
            seconds: 0.18.into(),
            damage: 0.0.into(),
            reach: 0.9.into(),
        }
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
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

impl Default for Slow {
    fn default() -> Self {
        Self {
            owned: false.into(),
            cooldown: 15.0.into(),
            seconds: 5.0.into(),
            pace: 0.5.into(),
            damage_percent: 0.0.into(),
        }
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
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

impl Default for Shield {
    fn default() -> Self {
        Self {
            owned: false.into(),
            cooldown: 20.0.into(),
            seconds: 8.0.into(),
            reflect_percent: 0.0.into(),
        }
    }
}

/// How long an ability lasts, and how long it is from one use to the next, in seconds.
#[derive(Clone, Copy)]
pub struct Timing {
    pub seconds: f32,
    pub cooldown: f32,
}

/// An ability's button, and the time for which it is still in use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timer {
    pub button: CooldownButton,
    /// In ticks, including the present one.
    pub active_for: u32,
}

impl Timer {
    /// Passes a tick, and says whether the ability starts. A press up to `early` seconds too soon is kept.
    pub fn starts(&mut self, is_held: bool, early: f32, timing: Timing) -> bool {
        let starts = self
            .button
            .fires(is_held, ticks(early), ticks(timing.cooldown));
        if starts {
            self.active_for = ticks(timing.seconds);
        } else {
            self.active_for = self.active_for.saturating_sub(1);
        }
        starts
    }

    pub fn is_active(&self) -> bool {
        self.active_for > 0
    }
}
