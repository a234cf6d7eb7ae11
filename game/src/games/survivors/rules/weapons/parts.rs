//! The parts that a weapon is composed from. Scenes store an enum's position, so new ones go at the end.
//! The defaults make a plain dart, and replays rely on them.

use super::Weapon;
use crate::games::survivors::rules::perks::Condition;
use crate::sim::prelude::*;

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

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Aiming {
    /// What it aims at.
    pub at: Tunable<Aim>,
    /// How far it looks for an enemy, or for a place Anywhere, in units.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub range: Tunable<f32>,
    /// The angle between neighbouring shots, in degrees. With 360 they share a whole circle.
    #[reflect(min_value = 0.0, max_value = 360.0, step = 1.0)]
    pub spread: Tunable<f32>,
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
    /// Time between its hits, in seconds.
    #[reflect(min_value = 0.05, max_value = 60.0, step = 0.05)]
    pub interval: Tunable<f32>,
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

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Hit {
    /// Damage to each enemy that is hit, in HP.
    #[reflect(min_value = 0.0, max_value = 1000000000.0, step = 1.0)]
    pub damage: Tunable<f32>,
    /// How many enemies a Projectile passes through before the one that ends it.
    #[reflect(min_value = 0.0, max_value = 1000.0)]
    pub pierce: Tunable<u32>,
    /// The radius of a blast where it hits, in units.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.1)]
    pub blast: Tunable<f32>,
    /// Jumps of lightning from there, to enemies that it has not just hit.
    #[reflect(min_value = 0.0, max_value = 20.0)]
    pub chain: Tunable<u32>,
    /// The longest jump, in units.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub chain_range: Tunable<f32>,
    /// Multiplies the Horde's knockback. With 0 enemies walk on, and below 0 they are drawn in.
    #[reflect(min_value = -7.0, max_value = 7.0, step = 0.25)]
    pub push: Tunable<f32>,
    /// The speed that an enemy loses, in percent.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 5.0)]
    pub slow: Tunable<f32>,
    /// How long that lasts, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.25)]
    pub slow_seconds: Tunable<f32>,
    /// Damage that an enemy goes on taking, in HP a second.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 1.0)]
    pub burn: Tunable<f32>,
    /// How long that lasts, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.25)]
    pub burn_seconds: Tunable<f32>,
    /// Another weapon, fired from where each shot ends. It gains damage with this one's ranks.
    #[reflect(tag = "optional")]
    pub then: Prefab<Weapon>,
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

impl Default for Aiming {
    fn default() -> Self {
        Self {
            at: Tunable::default(),
            range: 7.0.into(),
            spread: 15.0.into(),
        }
    }
}

impl Default for Carrier {
    fn default() -> Self {
        let [reach, width, size, speed, homing, seconds, delay, interval] =
            [2.0, 90.0, 0.2, 10.0, 1500.0, 1.0, 0.0, 0.5].map(Tunable::from);
        let (kind, path) = Default::default();
        Self {
            kind,
            reach,
            width,
            size,
            speed,
            path,
            homing,
            seconds,
            delay,
            interval,
        }
    }
}

impl Default for Hit {
    fn default() -> Self {
        let [
            damage,
            blast,
            chain_range,
            push,
            slow,
            slow_seconds,
            burn,
            burn_seconds,
        ] = [10.0, 0.0, 3.0, 1.0, 0.0, 2.0, 0.0, 2.0].map(Tunable::from);
        let (pierce, chain, then) = Default::default();
        Self {
            damage,
            pierce,
            blast,
            chain,
            chain_range,
            push,
            slow,
            slow_seconds,
            burn,
            burn_seconds,
            then,
        }
    }
}
