//! A weapon: a prefab composed from parts. No weapon has code of its own.

mod firing;
pub mod parts;
mod shots;

use strum::EnumCount;

use self::parts::{Aiming, Carrier, Firing, Hit};
pub use self::{
    firing::{Armed, Volley, tick},
    shots::Missile,
};
use super::{cards::Effect, hero::Hero, listing::Listing, perks::Passive};
use crate::sim::prelude::*;

/// How many weapons may follow one through `then`.
pub const MOST_FOLLOW_UPS: usize = 3;

/// The nodes below it are the shape of one shot, with a radius of 1 and pointing along +z.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "90d69007-7945-4f22-8acf-f33f64886579")]
#[visit(optional)]
pub struct Weapon {
    /// Its card.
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

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "f46a1770-0162-4bdb-8724-7acc622bc4b5")]
#[visit(optional)]
pub struct Rank {
    /// What the card says. The blanks are {damage}, and the stat's {amount}, {now} and {next}.
    pub text: String,
    /// Damage that it adds, in HP.
    #[reflect(min_value = 0.0, max_value = 1000000.0, step = 1.0)]
    pub damage: f32,
    /// What else it adds to.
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

impl Weapon {
    pub fn top_rank(&self) -> u32 {
        self.ranks.len() as u32 + 1
    }

    pub fn is_evolution(&self) -> bool {
        self.evolves_from.is_some()
    }

    /// A field's value with this much added.
    pub fn stat(&self, stat: Stat, bonus: f32) -> f32 {
        let Self {
            fire,
            aim,
            carrier,
            hit,
            ..
        } = self;
        let (base, least, most) = match stat {
            Stat::Damage => (*hit.damage, 0.0, f32::MAX),
            Stat::Cooldown => (*fire.cooldown, TICK_SECONDS, 600.0),
            Stat::Count => (*fire.count as f32, 1.0, 20.0),
            Stat::Range => (*aim.range, 0.0, 30.0),
            Stat::Reach => (*carrier.reach, 0.0, 200.0),
            Stat::Width => (*carrier.width, 0.0, 360.0),
            Stat::Size => (*carrier.size, 0.01, 5.0),
            Stat::Speed => (*carrier.speed, 0.0, 100.0),
            Stat::Seconds => (*carrier.seconds, 0.0, 60.0),
            Stat::Pierce => (*hit.pierce as f32, 0.0, 1000.0),
            Stat::Blast => (*hit.blast, 0.0, 50.0),
            Stat::Chain => (*hit.chain as f32, 0.0, 20.0),
            Stat::Push => (*hit.push, -7.0, 7.0),
            Stat::Slow => (*hit.slow, 0.0, 100.0),
            Stat::Burn => (*hit.burn, 0.0, f32::MAX),
        };
        (base + bonus).clamp(least, most)
    }

    /// The stats that count in this hero's hands.
    pub fn stats(&self, bonuses: &Stats, hero: &Hero) -> Stats {
        use Stat::*;
        let share = |effect| hero.stat(effect) / 100.0;
        let (area, mut stats) = (share(Effect::AreaPercent), Stats::default());
        for (factor, scaled) in [
            (hero.might(), &[Damage, Burn][..]),
            (area, &[Reach, Size, Blast]),
            (share(Effect::HastePercent).recip(), &[Cooldown]),
            (share(Effect::DurationPercent), &[Seconds]),
            (
                1.0,
                &[Count, Range, Width, Speed, Pierce, Chain, Push, Slow],
            ),
        ] {
            scaled
                .iter()
                .for_each(|stat| stats[*stat] = self.stat(*stat, bonuses[*stat]) * factor);
        }
        stats
    }
}

impl ScriptTrait for Weapon {}

impl Validate for Weapon {
    fn validate(&self, validator: &mut Validator) {
        self.card.validate(validator);
        let mut chain =
            std::iter::successors(self.hit.then.script(), |weapon| weapon.hit.then.script());
        if chain.nth(MOST_FOLLOW_UPS).is_some() {
            validator.add(
                "hit_then",
                format!("more than {MOST_FOLLOW_UPS} weapons follow it; shorten the chain"),
            );
        }
        let problem = "a partner is for an evolution; set Evolves From too, or clear this";
        validator.require(
            self.partner.is_none() || self.is_evolution(),
            "partner",
            problem,
        );
    }
}
