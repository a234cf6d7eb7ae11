//! How the horde grows with time.

use super::boss::{Bosses, Elites};
use crate::sim::prelude::*;

/// The waves that the balance report draws.
const CHARTED_WAVES: u32 = 45;
/// No curve is followed past this.
const CEILING: f32 = 1e7;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e23e6eaf-ee64-4208-8bb3-2e48ed030e43")]
#[visit(optional)]
pub struct Waves {
    /// How long a wave lasts, in seconds.
    #[reflect(min_value = 1.0, max_value = 3600.0, step = 1.0)]
    pub seconds: Tunable<f32>,
    /// The latest wave that a run may start at. The waves themselves never end.
    #[reflect(min_value = 1.0, max_value = 100000.0)]
    pub last_start: Tunable<u32>,
    /// Enemies alive at once, by wave. Past its last key, each curve keeps rising at its last slope.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    pub enemies: Tunable<Curve>,
    /// Multiplies the HP that an enemy appears with, by wave.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    pub health: Tunable<Curve>,
    /// Multiplies the damage that enemies do, by wave.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    pub damage: Tunable<Curve>,
    /// About how long it takes for missing enemies to be replaced, in seconds.
    #[reflect(min_value = 0.1, max_value = 600.0, step = 0.1)]
    pub refill: Tunable<f32>,
    /// Enemies that appear each second even when none are missing.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 0.1)]
    pub trickle: Tunable<f32>,
    /// The large, marked enemies that drop chests.
    pub elite: Elites,
    /// The bosses, which drop chests too.
    pub boss: Bosses,
}

/// The horde's strength at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Strength {
    pub enemies: f32,
    pub health: f32,
    pub damage: f32,
}

fn along(curve: &Curve, wave: f32) -> f32 {
    let beyond = match curve.keys() {
        [.., before, last] if wave > last.location && last.location > before.location => {
            (last.value - before.value).max(0.0) / (last.location - before.location)
                * (wave - last.location)
        }
        _ => 0.0,
    };
    let value = curve.value_at(wave) + beyond;
    if value > 0.0 { value.min(CEILING) } else { 0.0 }
}

impl Waves {
    pub fn ticks(&self) -> u64 {
        ticks(*self.seconds).max(1).into()
    }

    /// `wave` has a fraction: 2.5 is half-way through the second. Growth past `cap` goes into health.
    pub fn strength(&self, wave: f32, cap: u32) -> Strength {
        let (wanted, cap) = (along(&self.enemies, wave), cap as f32);
        Strength {
            enemies: wanted.min(cap),
            health: along(&self.health, wave) * (wanted / cap.max(1.0)).max(1.0),
            damage: along(&self.damage, wave),
        }
    }

    pub fn curves(&self, cap: u32) -> Vec<Series> {
        let series = |name, part: fn(Strength) -> f32| {
            Series::over(name, CHARTED_WAVES, |wave| {
                part(self.strength(wave as f32, cap))
            })
        };
        vec![
            series("Enemies at once", |strength| strength.enemies),
            series("Enemy health multiplier", |strength| strength.health),
            series("Enemy damage multiplier", |strength| strength.damage),
        ]
    }
}

impl ScriptTrait for Waves {}
