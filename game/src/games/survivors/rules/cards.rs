//! The level-up cards, and which of them may be offered.

use super::hero::Hero;
use crate::sim::prelude::*;

/// What a card adds its amount to. Scenes store the position in this list, so new ones go at the end.
#[derive(Visit, Reflect, Default, Debug, Clone, Copy, PartialEq)]
#[derive(AsRefStr, EnumCount, EnumString, VariantNames, TypeUuidProvider)]
#[type_uuid(id = "8ecc3d4b-5df0-46dc-b8dd-71bfb6dee6f5")]
pub enum Effect {
    #[default]
    Heal,
    DamagePercent,
    SpeedPercent,
    MaxHp,
    SwordArc,
    SwordCooldown,
    SwordReach,
    Orb,
    OrbSpeed,
    OrbJumps,
    OrbCount,
    OrbBlast,
    Dash,
    DashCooldown,
    DashDamage,
    Slow,
    SlowSeconds,
    SlowDamagePercent,
    Shield,
    ShieldSeconds,
    ShieldReflectPercent,
}

impl Effect {
    /// The effect that unlocks the weapon or ability that this one belongs to.
    pub fn family(self) -> Option<Self> {
        match self {
            Self::Orb | Self::OrbSpeed | Self::OrbJumps | Self::OrbCount | Self::OrbBlast => Some(Self::Orb),
            Self::Dash | Self::DashCooldown | Self::DashDamage => Some(Self::Dash),
            Self::Slow | Self::SlowSeconds | Self::SlowDamagePercent => Some(Self::Slow),
            Self::Shield | Self::ShieldSeconds | Self::ShieldReflectPercent => Some(Self::Shield),
            _ => None,
        }
    }

    pub fn is_unlock(self) -> bool {
        self.family() == Some(self)
    }
}

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0a9112d0-1dc0-4ce3-b7cc-611f2ffdbc0a")]
#[visit(optional)]
pub struct Upgrades {
    /// Cards on offer at each level-up.
    #[reflect(min_value = 1.0, max_value = 4.0)]
    pub choices: Tunable<u32>,
    /// The deck. An upgrade is offered only once its weapon or ability is owned.
    pub cards: Tunable<Vec<Card>>,
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "6f074117-945a-4af4-b6b6-5629707c5ad7")]
#[visit(optional)]
pub struct Card {
    /// Its name.
    pub title: String,
    /// The small heading that says what sort of card it is.
    pub heading: String,
    /// What it changes. The blanks are {amount}, and the value {now} and {next}.
    pub text: String,
    /// What it adds to. Orb, Dash, Slow and Shield unlock those.
    pub effect: Effect,
    /// How much it adds, in the unit of the Player field that it changes. Cooldowns take a negative one.
    #[reflect(min_value = -1000.0, max_value = 1000.0, step = 0.1)]
    pub amount: f32,
    /// How many times it can be taken. With 0 it never runs out, and is offered when too few others are left.
    #[reflect(max_value = 100.0)]
    pub ranks: u32,
    /// How often it is offered, against the other cards' weights.
    #[reflect(min_value = 0.01, max_value = 1000.0, step = 0.5)]
    pub weight: f32,
    /// The colour of its heading.
    pub color: Color,
    /// Its picture. The HUD shows an ability with the picture of its first card.
    pub icon: Option<TextureResource>,
}

impl Default for Card {
    fn default() -> Self {
        Self {
            title: "Snack".into(),
            heading: String::new(),
            text: "Heals {amount} HP.".into(),
            effect: Effect::Heal,
            amount: 10.0,
            ranks: 1,
            weight: 1.0,
            color: Color::WHITE,
            icon: None,
        }
    }
}

impl Card {
    /// Whether taking it once more is allowed, and would change anything.
    pub fn is_open(&self, taken: u32, hero: &Hero) -> bool {
        let is_usable = match self.effect.family() {
            Some(family) => hero.owns(family) != self.effect.is_unlock(),
            None => true,
        };
        let changes = self.effect == Effect::Heal
            || self.effect.is_unlock()
            || hero.stat_with(self.effect, self.amount) != hero.stat(self.effect);
        taken < self.ranks && is_usable && changes
    }

    pub fn description(&self, hero: &Hero) -> String {
        fill_blanks(&self.text, |blank| {
            let value = match blank {
                "amount" => self.amount.abs(),
                "now" => hero.stat(self.effect),
                "next" => hero.stat_with(self.effect, self.amount),
                _ => return None,
            };
            Some(libm::round(f64::from(value) * 100.0) / 100.0)
        })
    }
}

impl ScriptTrait for Upgrades {}

impl Validate for Upgrades {
    fn validate(&self, validator: &mut Validator) {
        validator.require(
            self.cards.iter().any(|card| card.ranks == 0),
            "cards",
            "one card needs 0 ranks, so that there is a choice when all the others are used up",
        );
    }
}
