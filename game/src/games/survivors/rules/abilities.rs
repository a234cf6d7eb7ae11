//! Dash, Time Slow and Energy Shield: their numbers, and the timer that each runs on.

use super::{cards::Effect, events::EventLog, hero::Hero, horde::Horde};
use crate::sim::prelude::*;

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

impl Dash {
    pub fn cut_through(&self, hero: &Hero, horde: &mut Horde, log: &mut EventLog) {
        let damage = hero.stat(Effect::DashDamage) * hero.might();
        if !hero.state.dash.is_active() || damage <= 0.0 {
            return;
        }
        let (half_step, number) = (hero.state.step / 2.0, hero.state.dash_number);
        let (middle, half_length) = (hero.state.at - half_step, half_step.norm());
        horde.strike(middle, half_length + *self.reach, log, |enemy, kind, _| {
            let is_in_path =
                hero.state.facing.perp(&(enemy.at - middle)).abs() <= *self.reach + kind.radius;
            (is_in_path && std::mem::replace(&mut enemy.last_dash, number) != number)
                .then_some(damage)
        });
    }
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
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Timer {
    pub button: CooldownButton,
    /// Counts the present tick.
    pub active_for: u32,
}

impl Timer {
    /// Passes a tick, and says whether the ability starts. A press up to `early` seconds too soon is kept.
    pub fn starts(&mut self, is_held: bool, early: f32, (seconds, cooldown): (f32, f32)) -> bool {
        let starts = self.button.fires(is_held, ticks(early), ticks(cooldown));
        self.active_for = if starts {
            ticks(seconds)
        } else {
            self.active_for.saturating_sub(1)
        };
        starts
    }

    pub fn is_active(&self) -> bool {
        self.active_for > 0
    }
}
