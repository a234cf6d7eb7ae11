//! A hero: one of the characters that a run can be played as. It has a starting weapon and some perks,
//! which are added to the numbers of the scene's Player script.

use arcade::rules::*;

use super::{
    listing::Listing,
    perk::{self, Perk},
    weapon::Weapon,
};

/// One hero. The nodes below it are its model, looking along +z. With none, it has the model that the
/// scene shows.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a35247d2-69a8-4002-8b6f-85bbe5c70b49")]
#[visit(optional)]
pub struct Hero {
    /// Its portrait and words. In the text, {amount1} is the first perk's amount and {next1} its stat with
    /// that amount added; {amount2} and {next2} are for the second perk, and so on.
    pub card: Listing,
    /// The weapon that it starts with.
    pub weapon: Prefab<Weapon>,
    /// How it differs from the Player script: what it is better at, and what that costs.
    pub perks: Tunable<Vec<Perk>>,
}

impl ScriptTrait for Hero {}

impl Validate for Hero {
    fn validate(&self, validator: &mut Validator) {
        self.card.validate(validator);
        perk::validate(&self.perks, validator);
    }
}
