//! A perk: one change to one of the player's stats, which may count only under a condition.
//! Heroes and passives are both lists of perks.

use arcade::rules::*;

use super::effect::Effect;

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "bece6ffd-1fb2-4d45-b093-6ef3e38d2f99")]
#[visit(optional)]
pub struct Perk {
    /// The stat that it adds to, or the ability that it unlocks.
    pub effect: Effect,
    /// How much it adds, in the effect's unit: percent, HP, HP a second, seconds or shots.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 0.5)]
    pub amount: f32,
    /// When it counts. Killing lasts for a second after each kill.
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

/// Checks the field `perks` of a hero or a passive.
pub fn validate(perks: &[Perk], validator: &mut Validator) {
    for (index, perk) in perks.iter().enumerate() {
        if perk.effect.is_for_one_weapon() || perk.effect == Effect::Heal {
            validator.add(
                &format!("perks[{index}].effect"),
                "only a card can heal, or change one weapon; choose another effect",
            );
        }

        let is_for_good = perk.effect == Effect::MaxHp || perk.effect.unlocks_an_ability();
        if is_for_good && perk.when != Condition::Always {
            validator.add(
                &format!("perks[{index}].when"),
                "this effect cannot come and go; choose Always",
            );
        }
    }
}
