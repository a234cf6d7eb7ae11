//! The Upgrades script: all that a level-up can offer.
//!
//! It lists the weapons and passives, which are prefabs and take a slot each. It also holds the deck:
//! plain cards that take no slot, such as those that unlock and improve the abilities.

use arcade::rules::*;

use super::{
    effect::Effect,
    passive::Passive,
    weapon::{Stat, Weapon},
};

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
    /// How many weapons a hero can carry. The Rules' group Together has the limit while several play.
    #[reflect(min_value = 1.0, max_value = 12.0)]
    pub weapon_slots: Tunable<u32>,
    /// How many passives a hero can carry.
    #[reflect(min_value = 0.0, max_value = 12.0)]
    pub passive_slots: Tunable<u32>,
    /// How much more often the player is offered what they hold, and its partner. With 1 it is twice as often.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.25)]
    pub favour: Tunable<f32>,
    /// How often in one run each player may ask for other cards.
    #[reflect(min_value = 0.0, max_value = 100.0)]
    pub rerolls: Tunable<u32>,
    /// Whether the player may take no card.
    pub may_skip: Tunable<bool>,
    /// The small headings of cards, and of the collection.
    pub heading: Headings,
    /// The last line of a card that changes how weapons fire, and of a hero's card.
    pub helps: HelpWords,
    /// The deck: cards that take no slot. An ability's cards are offered once the player has that ability,
    /// and a weapon's once it is at its top rank.
    pub cards: Tunable<Vec<Card>>,
}

impl Default for Upgrades {
    fn default() -> Self {
        Self {
            choices: 3.into(),
            weapons: Tunable::default(),
            passives: Tunable::default(),
            weapon_slots: 6.into(),
            passive_slots: 6.into(),
            favour: 1.25.into(),
            rerolls: 3.into(),
            may_skip: true.into(),
            heading: Headings::default(),
            helps: HelpWords::default(),
            cards: vec![Card {
                ranks: 0,
                ..Card::default()
            }]
            .into(),
        }
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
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

impl Default for Headings {
    fn default() -> Self {
        Self {
            new_weapon: String::from("NEW WEAPON").into(),
            weapon: String::from("WEAPON").into(),
            new_passive: String::from("NEW PASSIVE").into(),
            passive: String::from("PASSIVE").into(),
            evolution: String::from("EVOLUTION").into(),
            hero: String::from("HERO").into(),
            boss: String::from("BOSS").into(),
        }
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct HelpWords {
    /// Shown if it helps only some of the player's weapons, or the only one. {weapons} is their names.
    pub some: Tunable<String>,
    /// Shown if it helps all of the player's weapons.
    pub all: Tunable<String>,
    /// Shown if it helps none, and is offered because an evolution needs it.
    pub none: Tunable<String>,
    /// Shown on the card of a hero whom a joining player may choose. {weapon} is what it starts with.
    pub hero: Tunable<String>,
}

impl Default for HelpWords {
    fn default() -> Self {
        Self {
            some: String::from("Helps {weapons}.").into(),
            all: String::from("Helps all your weapons.").into(),
            none: String::from("Helps only an evolution.").into(),
            hero: String::from("Weapon: {weapon}").into(),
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
    /// What it says. The blanks are {amount}, the stat {now} and {next}, the HP that it will {heal}, and an ability's {seconds}, {cooldown} and {pace}.
    pub text: String,
    /// The stat that it adds to. Dash, Slow and Shield unlock those abilities, and Weapon gives a weapon.
    pub effect: Effect,
    /// The weapon that the effect Weapon gives, or WeaponStat adds to.
    #[reflect(tag = "optional")]
    pub weapon: Prefab<Weapon>,
    /// The stat of that weapon which the effect WeaponStat adds to.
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
            text: "Heals {heal} HP.".into(),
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
