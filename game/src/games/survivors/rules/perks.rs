//! Passives and heroes, which are both lists of changes to the hero's stats.

use super::{cards::Effect, listing::Listing, weapons::Weapon};
use crate::sim::prelude::*;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "1d53b7c5-bfea-48c9-822a-bb5c15b94bba")]
#[visit(optional)]
pub struct Passive {
    /// Its card. The text has the blanks {amount}, {now} and {next}, for its first perk.
    pub card: Listing,
    /// How many times it can be taken.
    #[reflect(min_value = 1.0, max_value = 100.0)]
    pub ranks: Tunable<u32>,
    /// What each rank adds.
    pub perks: Tunable<Vec<Perk>>,
}

/// The nodes below it are its model, looking along +z. With none, it has the model that the scene shows.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a35247d2-69a8-4002-8b6f-85bbe5c70b49")]
#[visit(optional)]
pub struct Character {
    /// Its portrait. The text says its rule and its cost.
    pub card: Listing,
    /// The weapon that it starts with.
    pub weapon: Prefab<Weapon>,
    /// Its rule and its cost.
    pub perks: Tunable<Vec<Perk>>,
}

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "bece6ffd-1fb2-4d45-b093-6ef3e38d2f99")]
#[visit(optional)]
pub struct Perk {
    /// What it adds to.
    pub effect: Effect,
    /// How much it adds, in the effect's unit: percent, HP, HP a second, seconds or shots.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 0.5)]
    pub amount: f32,
    /// When it counts.
    pub when: Condition,
}

/// Scenes store the position in this list, so new ones go at the end.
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
#[type_uuid(id = "d55706dd-9e95-4482-9b1c-7dd9d4e95b65")]
pub enum Condition {
    #[default]
    Always,
    Moving,
    Still,
    Dashing,
    JustHurt,
    BelowHalfHp,
    Killing,
}

fn validate(card: &Listing, perks: &[Perk], validator: &mut Validator) {
    card.validate(validator);
    for (index, perk) in perks.iter().enumerate() {
        let problem = "only a card can heal, or change one weapon; choose another effect";
        let is_stat = !perk.effect.is_of_a_weapon() && perk.effect != Effect::Heal;
        validator.require(is_stat, &format!("perks[{index}].effect"), problem);
        let may_lapse = perk.effect != Effect::MaxHp && !perk.effect.is_unlock();
        let problem = "this effect cannot come and go; choose Always";
        validator.require(
            may_lapse || perk.when == Condition::Always,
            &format!("perks[{index}].when"),
            problem,
        );
    }
}

impl ScriptTrait for Passive {}

impl ScriptTrait for Character {}

impl Validate for Passive {
    fn validate(&self, validator: &mut Validator) {
        validate(&self.card, &self.perks, validator);
        validator.require(
            !self.perks.is_empty(),
            "perks",
            "it does nothing; add a perk",
        );
    }
}

impl Validate for Character {
    fn validate(&self, validator: &mut Validator) {
        validate(&self.card, &self.perks, validator);
    }
}
