//! The parts of a weapon that say when it fires, how it aims and what carries its hits.
//!
//! Scenes store an enum's position in its list, so new variants go at the end. A replay stores only the
//! values of a weapon that differ from these defaults, which make a plain dart.

use arcade::rules::*;

use super::perk::Condition;

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Firing {
    /// When it may fire. One that aims at an enemy also waits for one in range.
    pub when: Tunable<Condition>,
    /// Time from one firing to the next, in seconds.
    #[reflect(min_value = 0.02, max_value = 600.0, step = 0.05)]
    pub cooldown: Tunable<f32>,
    /// Shots in one firing.
    #[reflect(min_value = 1.0, max_value = 20.0)]
    pub count: Tunable<u32>,
}

impl Default for Firing {
    fn default() -> Self {
        Self {
            when: Tunable::default(),
            cooldown: 1.0.into(),
            count: 1.into(),
        }
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Aiming {
    /// What it aims at. Ahead is the way that the player last moved.
    pub at: Tunable<Aim>,
    /// How far it looks for an enemy, or for a place Anywhere, in units.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub range: Tunable<f32>,
    /// The angle between neighbouring shots, in degrees. With 360 they share a whole circle.
    #[reflect(min_value = 0.0, max_value = 360.0, step = 1.0)]
    pub spread: Tunable<f32>,
}

impl Default for Aiming {
    fn default() -> Self {
        Self {
            at: Tunable::default(),
            range: 7.0.into(),
            spread: 15.0.into(),
        }
    }
}

#[derive(
    Visit,
    Reflect,
    Default,
    Debug,
    Clone,
    Copy,
    PartialEq,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "2f521c07-1058-45ed-bf7a-7270cc53d40a")]
pub enum Aim {
    #[default]
    Ahead,
    Behind,
    NearestEnemy,
    RandomEnemy,
    ToughestEnemy,
    Anywhere,
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Carrier {
    /// What carries the hit. A Patch lies where it is aimed, or else where it is fired from.
    pub kind: Tunable<CarrierKind>,
    /// The radius of an Arc, Orbit, Aura or Patch, or the length of a Beam, in units.
    #[reflect(min_value = 0.0, max_value = 200.0, step = 0.1)]
    pub reach: Tunable<f32>,
    /// The full width of an Arc, in degrees.
    #[reflect(min_value = 0.0, max_value = 360.0, step = 5.0)]
    pub width: Tunable<f32>,
    /// The radius of a Projectile or of a shot in Orbit, or half a Beam's width, in units.
    #[reflect(min_value = 0.01, max_value = 5.0, step = 0.05)]
    pub size: Tunable<f32>,
    /// The speed of a Projectile, an Orbit or a Beam's tip, in units a second.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub speed: Tunable<f32>,
    /// How a Projectile flies. One that is Returning turns back after half its time.
    pub path: Tunable<Path>,
    /// How much faster a Homing one turns for each second in flight, in degrees a second.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 100.0)]
    pub homing: Tunable<f32>,
    /// How long a shot lasts, in seconds. An Arc is over at once.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub seconds: Tunable<f32>,
    /// How long an Aura, Beam or Patch waits before its first hit, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub delay: Tunable<f32>,
    /// Time between the hits of an Aura, Beam or Patch, in seconds.
    #[reflect(min_value = 0.05, max_value = 60.0, step = 0.05)]
    pub interval: Tunable<f32>,
}

impl Default for Carrier {
    fn default() -> Self {
        Self {
            kind: CarrierKind::Projectile.into(),
            reach: 2.0.into(),
            width: 90.0.into(),
            size: 0.2.into(),
            speed: 10.0.into(),
            path: Path::Straight.into(),
            homing: 1500.0.into(),
            seconds: 1.0.into(),
            delay: 0.0.into(),
            interval: 0.5.into(),
        }
    }
}

#[derive(
    Visit,
    Reflect,
    Default,
    Debug,
    Clone,
    Copy,
    PartialEq,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "8682f5e7-f7e4-47d4-8aaf-1221754513f6")]
pub enum CarrierKind {
    Arc,
    #[default]
    Projectile,
    Orbit,
    Aura,
    Beam,
    Patch,
}

#[derive(
    Visit,
    Reflect,
    Default,
    Debug,
    Clone,
    Copy,
    PartialEq,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "dd753461-159c-43c1-957a-1ce7123d769e")]
pub enum Path {
    #[default]
    Straight,
    Homing,
    Returning,
}

impl CarrierKind {
    /// Whether the effect ExtraShots adds to a firing. A second Arc or Aura would only cover the first.
    pub fn takes_extra_shots(self) -> bool {
        !matches!(self, Self::Arc | Self::Aura)
    }

    /// Whether it stays for a while, and hits all that it covers at each interval.
    pub fn lingers(self) -> bool {
        matches!(self, Self::Aura | Self::Beam | Self::Patch)
    }
}
