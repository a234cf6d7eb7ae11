//! The Horde script's groups of fields: how enemies jostle, bite, charge and shoot.

use arcade::rules::*;

use super::enemy::{Enemy, on_clock};
use crate::survivors::rules::content::{bestiary::Kind, enemy_parts::Behaviour};

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Jostle {
    /// How hard neighbours push each other apart, from 0 to 1. Above about 0.2, a crowd shivers.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub stiffness: Tunable<f32>,
    /// An enemy stops walking when those in its way overlap it by about half of this, in units. Those
    /// behind thus queue, and the middle of a crowd is not crushed.
    #[reflect(min_value = 0.01, max_value = 10.0, step = 0.05)]
    pub patience: Tunable<f32>,
    /// The share of an overlap with the hero that an enemy gives up in one tick, from 0 to 1.
    #[reflect(min_value = 0.01, max_value = 1.0, step = 0.05)]
    pub yielding: Tunable<f32>,
    /// Enemies begin to turn this far from a tree or a rock, in units.
    #[reflect(min_value = 0.05, max_value = 5.0, step = 0.05)]
    pub foresight: Tunable<f32>,
    /// How many ticks an enemy off screen keeps its course in a large horde. It is rounded up to a power of two.
    #[reflect(min_value = 2.0, max_value = 32.0)]
    pub unseen_ticks: Tunable<u32>,
}

impl Default for Jostle {
    fn default() -> Self {
        Self {
            stiffness: 0.12.into(),
            patience: 0.18.into(),
            yielding: 0.5.into(),
            foresight: 0.6.into(),
            unseen_ticks: 8.into(),
        }
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Bites {
    /// The widest gap between the two bodies that a bite crosses, in units.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub reach: Tunable<f32>,
    /// Time between one enemy's bites, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub interval: Tunable<f32>,
}

impl Default for Bites {
    fn default() -> Self {
        Self {
            reach: 0.15.into(),
            interval: 1.0.into(),
        }
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Charges {
    /// It takes aim within this distance of the hero, in units.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub range: Tunable<f32>,
    /// How long it stands and shows its line first, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
    pub wind_up: Tunable<f32>,
    /// How long the rush lasts, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
    pub seconds: Tunable<f32>,
    /// Speed in the rush, in units a second.
    #[reflect(min_value = 0.0, max_value = 25.0, step = 0.5)]
    pub speed: Tunable<f32>,
    /// Time from the end of one rush until it may take aim again, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub rest: Tunable<f32>,
    /// The least time between two enemies' taking aim, in seconds. It keeps a horde readable.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
    pub gap: Tunable<f32>,
}

impl Default for Charges {
    fn default() -> Self {
        Self {
            range: 6.0.into(),
            wind_up: 0.7.into(),
            seconds: 0.7.into(),
            speed: 9.0.into(),
            rest: 3.0.into(),
            gap: 0.5.into(),
        }
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Shots {
    /// It fires within this distance of the hero, in units.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub range: Tunable<f32>,
    /// The share of its speed that it keeps within that range, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub creep: Tunable<f32>,
    /// Time between one enemy's shots, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub interval: Tunable<f32>,
    /// The least time between any two shots, in seconds. It keeps a horde's fire possible to dodge.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.05)]
    pub gap: Tunable<f32>,
    /// A shot's speed, in units a second.
    #[reflect(min_value = 0.1, max_value = 25.0, step = 0.5)]
    pub speed: Tunable<f32>,
    /// A shot's radius, in units.
    #[reflect(min_value = 0.05, max_value = 2.0, step = 0.01)]
    pub radius: Tunable<f32>,
    /// How far a shot flies, in units. Obstacles stop it sooner.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub distance: Tunable<f32>,
    /// The most shots in the air.
    #[reflect(max_value = 1000.0)]
    pub limit: Tunable<u32>,
}

impl Default for Shots {
    fn default() -> Self {
        Self {
            range: 8.0.into(),
            creep: 0.35.into(),
            interval: 4.5.into(),
            gap: 0.8.into(),
            speed: 5.0.into(),
            radius: 0.16.into(),
            distance: 16.0.into(),
            limit: 40.into(),
        }
    }
}

/// How far an enemy has come with a charge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ChargeStage {
    Walking,
    WindingUp,
    Charging,
}

/// A charger stores only the time at which it may next charge. Its stage follows from how much of that
/// wait is left: first it winds up, then it rushes, and then it rests.
#[derive(Clone, Copy)]
pub struct ChargeTiming {
    /// What is left of the wait as the rush begins.
    pub rush_begins: u32,
    /// What is left of the wait as the rush ends.
    rush_ends: u32,
}

impl Charges {
    pub fn timing(&self) -> ChargeTiming {
        ChargeTiming {
            rush_begins: on_clock(*self.seconds) + on_clock(*self.rest),
            rush_ends: on_clock(*self.rest),
        }
    }
}

impl ChargeTiming {
    #[inline]
    pub fn stage(self, enemy: &Enemy, kind: &Kind, clock: u32) -> ChargeStage {
        let left = enemy.next_act.saturating_sub(clock);
        if left <= self.rush_ends || kind.behaviour != Behaviour::Charge {
            ChargeStage::Walking
        } else if left <= self.rush_begins {
            ChargeStage::Charging
        } else {
            ChargeStage::WindingUp
        }
    }
}
