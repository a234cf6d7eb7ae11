//! How a weapon, passive, hero or boss is named and shown, and the feat that unlocks it.

use crate::sim::prelude::*;

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Listing {
    /// Its name, on screen and for --give and --hero. Profiles keep unlocks by it.
    pub name: Tunable<String>,
    /// One or two sentences on what it does.
    pub text: Tunable<String>,
    /// Its picture.
    pub icon: Tunable<Option<TextureResource>>,
    /// The colour of its card's heading.
    pub color: Tunable<Color>,
    /// How often it is offered, against the other cards' weights. Only a weapon or passive is.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub weight: Tunable<f32>,
    /// What the player must do in one run to unlock it. With None it is open from the start.
    pub feat: Tunable<Feat>,
    /// How many of those it takes.
    #[reflect(min_value = 0.0, max_value = 1000000000.0)]
    pub feat_amount: Tunable<u32>,
    /// What the collection says of it until it is found, with the blank {amount}.
    pub hint: Tunable<String>,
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
    EnumCount,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "f6cf97cf-10cb-463c-8eb7-4330c7ab310c")]
pub enum Feat {
    #[default]
    None,
    Seconds,
    Kills,
    Level,
    Bosses,
    Chests,
    Evolutions,
    HpHealed,
    SecondsStill,
    Dashes,
}

impl Default for Listing {
    fn default() -> Self {
        let (name, text, icon, feat, feat_amount, hint) = Default::default();
        Self {
            name,
            text,
            icon,
            color: Color::WHITE.into(),
            weight: 1.0.into(),
            feat,
            feat_amount,
            hint,
        }
    }
}

impl Listing {
    pub fn hint(&self) -> String {
        fill_blanks(&self.hint, |blank| {
            (blank == "amount").then_some(*self.feat_amount)
        })
    }

    pub fn validate(&self, validator: &mut Validator) {
        let is_named = self.name.contains(char::is_alphanumeric) && !self.name.contains(':');
        validator.require(
            is_named,
            "card_name",
            "it needs a name, with no colon; type one",
        );
    }
}
