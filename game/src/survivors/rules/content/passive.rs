//! A passive: an item that takes a slot, and adds its perks once for each rank that is taken.

use arcade::rules::*;

use super::{
    listing::Listing,
    perk::{self, Perk},
};

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "1d53b7c5-bfea-48c9-822a-bb5c15b94bba")]
#[visit(optional)]
pub struct Passive {
    /// Its card. In the text, {amount} is what one rank adds, {total} what all ranks so far add, {now} and
    /// {next} the stat before and after, and {heal} the HP that it restores. {amount2} is for the second perk.
    pub card: Listing,
    /// How many times it can be taken.
    #[reflect(min_value = 1.0, max_value = 100.0)]
    pub ranks: Tunable<u32>,
    /// What each rank adds. It is offered only while one of these would help the player.
    pub perks: Tunable<Vec<Perk>>,
}

impl Default for Passive {
    fn default() -> Self {
        Self {
            card: Listing::default(),
            ranks: 5.into(),
            perks: Tunable::default(),
        }
    }
}

impl ScriptTrait for Passive {}

impl Validate for Passive {
    fn validate(&self, validator: &mut Validator) {
        self.card.validate(validator);
        perk::validate(&self.perks, validator);
        validator.require(
            !self.perks.is_empty(),
            "perks",
            "it does nothing; add a perk",
        );
    }
}
