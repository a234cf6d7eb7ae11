//! The Waves script: how the horde grows with time, and when elites and bosses come.
//!
//! Three curves give the number of enemies, their health and their damage, each against the wave. They
//! are read at a fractional wave, so the horde grows smoothly, and they go on rising past their last key.

use arcade::rules::*;

use super::boss::Boss;
use crate::survivors::rules::curves::straight_curve;

/// The balance report draws this many waves.
const CHARTED_WAVES: u32 = 45;
/// No curve is followed past this value.
const CEILING: f32 = 1e7;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e23e6eaf-ee64-4208-8bb3-2e48ed030e43")]
#[visit(optional)]
pub struct Waves {
    /// How long a wave lasts, in seconds.
    #[reflect(min_value = 1.0, max_value = 3600.0, step = 1.0)]
    pub seconds: Tunable<f32>,
    /// The run is won once it has lasted this long, in seconds. With 0, time never ends it.
    #[reflect(min_value = 0.0, max_value = 36000.0, step = 10.0)]
    pub win_after: Tunable<f32>,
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

impl Default for Waves {
    fn default() -> Self {
        Self {
            seconds: 30.0.into(),
            win_after: 0.0.into(),
            last_start: 999.into(),
            enemies: straight_curve(&[(1.0, 25.0), (10.0, 250.0)]).into(),
            health: straight_curve(&[(1.0, 1.0), (10.0, 2.0)]).into(),
            damage: straight_curve(&[(1.0, 1.0), (10.0, 1.5)]).into(),
            refill: 4.0.into(),
            trickle: 0.5.into(),
            elite: Elites::default(),
            boss: Bosses::default(),
        }
    }
}

impl ScriptTrait for Waves {}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Elites {
    /// Time from one elite to the next, in seconds. With 0 none comes. Each is one of the wave's kinds, and
    /// drops a chest.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 5.0)]
    pub seconds: Tunable<f32>,
    /// Its name, with the blank {kind}.
    pub name: Tunable<String>,
    /// Its body's radius, in units.
    #[reflect(min_value = 0.0, max_value = 4.0, step = 0.05)]
    pub radius: Tunable<f32>,
    /// Its HP, as a multiple of the Bestiary's base HP in that wave.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 1.0)]
    pub hp: Tunable<f32>,
    /// Its speed, in units a second.
    #[reflect(min_value = 0.0, max_value = 25.0, step = 0.1)]
    pub speed: Tunable<f32>,
    /// The damage of its bite, before the wave multiplies that, in HP.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 1.0)]
    pub damage: Tunable<f32>,
    /// Experience for a kill.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    pub xp: Tunable<u32>,
}

impl Default for Elites {
    fn default() -> Self {
        Self {
            seconds: 60.0.into(),
            name: String::from("Elite {kind}").into(),
            radius: 0.72.into(),
            hp: 22.0.into(),
            speed: 2.4.into(),
            damage: 24.0.into(),
            xp: 12.into(),
        }
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Bosses {
    /// They come in this order, and then round again. Each is a prefab with the Boss script on its root.
    pub prefabs: Tunable<Vec<Listed<Boss>>>,
    /// Time from one to the next, in seconds. With 0 none comes.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 10.0)]
    pub seconds: Tunable<f32>,
    /// How much more HP they have each time that the list starts again. With 1 it doubles.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub round_gain: Tunable<f32>,
}

impl Default for Bosses {
    fn default() -> Self {
        Self {
            prefabs: Tunable::default(),
            seconds: 180.0.into(),
            round_gain: 60.0.into(),
        }
    }
}

/// The horde's strength at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Strength {
    pub enemies: f32,
    pub health: f32,
    pub damage: f32,
}

impl Waves {
    /// The length of a wave, in ticks.
    pub fn ticks(&self) -> u64 {
        ticks(*self.seconds).max(1).into()
    }

    /// Whether a run that has lasted this many ticks is won.
    pub fn is_outlasted(&self, ticks_survived: u64) -> bool {
        *self.win_after > 0.0 && ticks_survived >= ticks(*self.win_after).into()
    }

    /// `wave` has a fraction: 2.5 is half-way through the second. If the curve asks for more enemies than
    /// `cap`, those that there are get more health instead. `crowding` multiplies that curve.
    pub fn strength(&self, wave: f32, crowding: f32, cap: u32) -> Strength {
        let wanted = along(&self.enemies, wave) * crowding;
        let cap = cap as f32;
        let overflow = (wanted / cap.max(1.0)).max(1.0);
        Strength {
            enemies: wanted.min(cap),
            health: along(&self.health, wave) * overflow,
            damage: along(&self.damage, wave),
        }
    }

    /// The curves of the balance report.
    pub fn curves(&self, cap: u32) -> Vec<Series> {
        let at = |wave: u32| self.strength(wave as f32, 1.0, cap);
        vec![
            Series::over("Enemies at once", CHARTED_WAVES, |wave| at(wave).enemies),
            Series::over("Enemy health multiplier", CHARTED_WAVES, |wave| {
                at(wave).health
            }),
            Series::over("Enemy damage multiplier", CHARTED_WAVES, |wave| {
                at(wave).damage
            }),
        ]
    }
}

/// A curve's value at this wave. Past its last key, it keeps rising at its last slope.
fn along(curve: &Curve, wave: f32) -> f32 {
    let mut value = curve.value_at(wave);
    if let [.., before, last] = curve.keys()
        && wave > last.location
        && last.location > before.location
    {
        let slope = (last.value - before.value).max(0.0) / (last.location - before.location);
        value += slope * (wave - last.location);
    }
    if value > 0.0 { value.min(CEILING) } else { 0.0 }
}
