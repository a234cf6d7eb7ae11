//! How a weapon, passive, hero or boss is named and shown, and the feat that unlocks it.
//! Each of those scripts has a `Listing` as its field Card.

use arcade::rules::*;

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Listing {
    /// Its name, on screen and for --give and --hero. Players keep their unlocks if you change it.
    pub name: Tunable<String>,
    /// One or two sentences on what it does.
    pub text: Tunable<String>,
    /// Its picture.
    pub icon: Tunable<Option<TextureResource>>,
    /// The colour of its card's heading.
    pub color: Tunable<Color>,
    /// How often a weapon or passive is offered, against the other cards' weights. With 0 it never is.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub weight: Tunable<f32>,
    /// What the player must do in one run to unlock it. With None it is open from the start.
    pub feat: Tunable<Feat>,
    /// How much of that feat it takes: so many seconds, kills, levels and so on.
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
        Self {
            name: Tunable::default(),
            text: Tunable::default(),
            icon: Tunable::default(),
            color: Color::WHITE.into(),
            weight: 1.0.into(),
            feat: Feat::None.into(),
            feat_amount: 0.into(),
            hint: Tunable::default(),
        }
    }
}

impl Listing {
    /// How to unlock it, with the feat's number filled in.
    pub fn hint(&self) -> String {
        fill_blanks(&self.hint, |blank| match blank {
            "amount" => Some(*self.feat_amount),
            _ => None,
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
