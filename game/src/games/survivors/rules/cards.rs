//! What a level-up can offer: the deck of cards, the weapons and the passives.

use super::{
    perks::Passive,
    weapons::{Stat, Weapon},
};
use crate::sim::prelude::*;

/// What a card or a perk adds its amount to. Scenes store the position in this list, so new ones go at the
/// end. `migration` turns those that name the sword or the orb into `Weapon` and `WeaponStat`.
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
    Weapon,
    WeaponStat,
    HastePercent,
    AreaPercent,
    DurationPercent,
    ExtraShots,
    ArmorPercent,
    Regeneration,
    ExperiencePercent,
    HealPercent,
}

impl Effect {
    /// The effect that unlocks the ability that this one belongs to.
    pub fn family(self) -> Option<Self> {
        match self {
            Self::Dash | Self::DashCooldown | Self::DashDamage => Some(Self::Dash),
            Self::Slow | Self::SlowSeconds | Self::SlowDamagePercent => Some(Self::Slow),
            Self::Shield | Self::ShieldSeconds | Self::ShieldReflectPercent => Some(Self::Shield),
            _ => None,
        }
    }

    pub fn is_of_a_weapon(self) -> bool {
        (Self::SwordArc as u8..=Self::OrbBlast as u8).contains(&(self as u8))
            || matches!(self, Self::Weapon | Self::WeaponStat)
    }

    pub fn is_unlock(self) -> bool {
        self.family() == Some(self)
    }
}

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0a9112d0-1dc0-4ce3-b7cc-611f2ffdbc0a")]
#[visit(optional)]
pub struct Upgrades {
    /// Cards on offer at each level-up.
    #[reflect(min_value = 1.0, max_value = 4.0)]
    pub choices: Tunable<u32>,
    /// The weapons and evolutions, each a prefab with the Weapon script on its root.
    pub weapons: Tunable<Vec<Listed<Weapon>>>,
    /// The passives, each a prefab with the Passive script on its root.
    pub passives: Tunable<Vec<Listed<Passive>>>,
    /// How many weapons a hero can carry.
    #[reflect(min_value = 1.0, max_value = 12.0)]
    pub weapon_slots: Tunable<u32>,
    /// How many passives a hero can carry.
    #[reflect(min_value = 0.0, max_value = 12.0)]
    pub passive_slots: Tunable<u32>,
    /// The share that is added to the weight of what the hero holds, and of its partner.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.25)]
    pub favour: Tunable<f32>,
    /// How often in one run the player may ask for other cards.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub rerolls: Tunable<u32>,
    /// Whether the player may take no card.
    pub may_skip: Tunable<bool>,
    /// The small headings of cards, and of the collection.
    pub heading: Headings,
    /// The other cards. An ability's is offered once it is owned, and a weapon's once that is at its top
    /// rank.
    pub cards: Tunable<Vec<Card>>,
}

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Headings {
    /// On a weapon that the hero lacks.
    pub new_weapon: Tunable<String>,
    /// On any other weapon.
    pub weapon: Tunable<String>,
    /// On a passive that the hero lacks.
    pub new_passive: Tunable<String>,
    /// On any other passive.
    pub passive: Tunable<String>,
    /// On an evolution.
    pub evolution: Tunable<String>,
    /// On a hero.
    pub hero: Tunable<String>,
    /// On a boss.
    pub boss: Tunable<String>,
}

impl Default for Upgrades {
    fn default() -> Self {
        let (choices, weapons, passives, favour, rerolls, may_skip, heading, cards) =
            Default::default();
        let (weapon_slots, passive_slots) = (6.into(), 6.into());
        Self {
            choices,
            weapons,
            passives,
            weapon_slots,
            passive_slots,
            favour,
            rerolls,
            may_skip,
            heading,
            cards,
        }
    }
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
    /// What it adds to. Dash, Slow, Shield and Weapon unlock those.
    pub effect: Effect,
    /// The weapon that the effect Weapon gives, or WeaponStat adds to.
    #[reflect(tag = "optional")]
    pub weapon: Prefab<Weapon>,
    /// What WeaponStat adds to.
    pub stat: Stat,
    /// How much it adds, in the unit of the field that it changes. Cooldowns take a negative one.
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
            weapon: Prefab::default(),
            stat: Stat::Damage,
            amount: 10.0,
            ranks: 1,
            weight: 1.0,
            color: Color::WHITE,
            icon: None,
        }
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
