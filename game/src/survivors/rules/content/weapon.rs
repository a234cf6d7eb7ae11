//! A weapon: a prefab that is composed from parts. No weapon has code of its own.
//!
//! `fire`, `aim`, `carrier` and `hit` hold its numbers at rank 1. Each number that can grow is also a
//! `Stat`, to which ranks and cards add bonuses. `rules/weapons/` plays it.

use arcade::rules::*;
use strum::EnumCount;

use super::{
    listing::Listing,
    passive::Passive,
    weapon_parts::{Aim, Aiming, Carrier, CarrierKind, Firing, Path},
};

/// How many weapons may follow one another through `Hit::then`.
pub const MOST_FOLLOW_UPS: usize = 3;

/// One weapon. The nodes below it are the shape of one shot, with a radius of 1 and pointing along +z.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "90d69007-7945-4f22-8acf-f33f64886579")]
#[visit(optional)]
pub struct Weapon {
    /// Its card. The text may name any stat as a blank, such as {damage} or {count}; {then_count} is that of the weapon under Hit, Then.
    pub card: Listing,
    /// Whether every hero starts with it.
    pub owned: Tunable<bool>,
    /// When it fires.
    pub fire: Firing,
    /// How it aims.
    pub aim: Aiming,
    /// What carries its hits.
    pub carrier: Carrier,
    /// What a hit does.
    pub hit: Hit,
    /// What each rank after the first adds.
    pub ranks: Tunable<Vec<Rank>>,
    /// Makes this an evolution: a chest offers it in place of that weapon, once that is at its top rank.
    #[reflect(tag = "optional")]
    pub evolves_from: Prefab<Weapon>,
    /// The passive that the hero must also have for that.
    #[reflect(tag = "optional")]
    pub partner: Prefab<Passive>,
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

impl Default for Hit {
    fn default() -> Self {
        Self {
            damage: 10.0.into(),
            pierce: 0.into(),
            blast: 0.0.into(),
            chain: 0.into(),
            chain_range: 3.0.into(),
            push: 1.0.into(),
            slow: 0.0.into(),
            slow_seconds: 2.0.into(),
            burn: 0.0.into(),
            burn_seconds: 2.0.into(),
            then: Prefab::default(),
        }
    }
}

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "f46a1770-0162-4bdb-8724-7acc622bc4b5")]
#[visit(optional)]
pub struct Rank {
    /// What the card says. The blanks are {damage}, and the stat's {amount}, {now} and {next}.
    pub text: String,
    /// Damage that it adds, in HP.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 1.0)]
    pub damage: f32,
    /// The other stat that this rank adds to.
    pub stat: Stat,
    /// How much it adds to that, in the field's own unit. A cooldown takes a negative one.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 0.1)]
    pub amount: f32,
}

/// The fields that ranks and cards can add to. Scenes store the position, so new ones go at the end.
#[derive(
    Visit,
    Reflect,
    Default,
    Debug,
    Clone,
    Copy,
    PartialEq,
    AsRefStr,
    EnumCount,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "908aa631-9ad6-434c-81c6-a0d3fd5fd0ff")]
pub enum Stat {
    #[default]
    Damage,
    Cooldown,
    Count,
    Range,
    Reach,
    Width,
    Size,
    Speed,
    Seconds,
    Pierce,
    Blast,
    Chain,
    Push,
    Slow,
    Burn,
}

impl Stat {
    pub const ALL: [Self; Self::COUNT] = [
        Self::Damage,
        Self::Cooldown,
        Self::Count,
        Self::Range,
        Self::Reach,
        Self::Width,
        Self::Size,
        Self::Speed,
        Self::Seconds,
        Self::Pierce,
        Self::Blast,
        Self::Chain,
        Self::Push,
        Self::Slow,
        Self::Burn,
    ];
}

/// A number for each stat.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Stats([f32; Stat::COUNT]);

impl std::ops::Index<Stat> for Stats {
    type Output = f32;

    fn index(&self, stat: Stat) -> &f32 {
        &self.0[stat as usize]
    }
}

impl std::ops::IndexMut<Stat> for Stats {
    fn index_mut(&mut self, stat: Stat) -> &mut f32 {
        &mut self.0[stat as usize]
    }
}

impl Stats {
    pub fn add_all(&mut self, other: &Self) {
        for (own, added) in self.0.iter_mut().zip(other.0) {
            *own += added;
        }
    }
}

impl Weapon {
    pub fn top_rank(&self) -> u32 {
        self.ranks.len() as u32 + 1
    }

    pub fn is_evolution(&self) -> bool {
        self.evolves_from.is_some()
    }

    /// A stat's field with this bonus added, kept within what the stat can be.
    #[inline]
    pub fn stat(&self, stat: Stat, bonus: f32) -> f32 {
        let within = |base: f32, least: f32, most: f32| (base + bonus).clamp(least, most);
        match stat {
            Stat::Damage => within(*self.hit.damage, 0.0, f32::MAX),
            Stat::Cooldown => within(*self.fire.cooldown, TICK_SECONDS, 600.0),
            Stat::Count => within(*self.fire.count as f32, 1.0, 20.0),
            Stat::Range => within(*self.aim.range, 0.0, 30.0),
            Stat::Reach => within(*self.carrier.reach, 0.0, 200.0),
            Stat::Width => within(*self.carrier.width, 0.0, 360.0),
            Stat::Size => within(*self.carrier.size, 0.01, 5.0),
            Stat::Speed => within(*self.carrier.speed, 0.0, 100.0),
            Stat::Seconds => within(*self.carrier.seconds, 0.0, 60.0),
            Stat::Pierce => within(*self.hit.pierce as f32, 0.0, 1000.0),
            Stat::Blast => within(*self.hit.blast, 0.0, 50.0),
            Stat::Chain => within(*self.hit.chain as f32, 0.0, 20.0),
            Stat::Push => within(*self.hit.push, -7.0, 7.0),
            Stat::Slow => within(*self.hit.slow, 0.0, 100.0),
            Stat::Burn => within(*self.hit.burn, 0.0, f32::MAX),
        }
    }

    /// Whether the stat makes any difference to this weapon. A Projectile has no Width, for example.
    pub fn uses(&self, stat: Stat) -> bool {
        let kind = *self.carrier.kind;
        let is_projectile = kind == CarrierKind::Projectile;
        let has_own_size = matches!(
            kind,
            CarrierKind::Projectile | CarrierKind::Orbit | CarrierKind::Beam
        );
        match stat {
            Stat::Range => {
                let seeks_a_target = !matches!(*self.aim.at, Aim::Ahead | Aim::Behind);
                seeks_a_target || (is_projectile && *self.carrier.path == Path::Homing)
            }
            Stat::Reach => !is_projectile,
            Stat::Width => kind == CarrierKind::Arc,
            Stat::Size | Stat::Speed => has_own_size,
            Stat::Seconds => kind != CarrierKind::Arc,
            Stat::Pierce => is_projectile,
            Stat::Damage
            | Stat::Cooldown
            | Stat::Count
            | Stat::Blast
            | Stat::Chain
            | Stat::Push
            | Stat::Slow
            | Stat::Burn => true,
        }
    }
}

impl ScriptTrait for Weapon {}

impl Validate for Weapon {
    fn validate(&self, validator: &mut Validator) {
        self.card.validate(validator);

        let mut follow_ups =
            std::iter::successors(self.hit.then.script(), |weapon| weapon.hit.then.script());
        if follow_ups.nth(MOST_FOLLOW_UPS).is_some() {
            validator.add(
                "hit_then",
                format!("more than {MOST_FOLLOW_UPS} weapons follow it; shorten the chain"),
            );
        }

        if self.partner.is_some() && !self.is_evolution() {
            validator.add(
                "partner",
                "a partner is for an evolution; set Evolves From too, or clear this",
            );
        }
    }
}
