//! What a designer makes: weapons, passives, heroes, bosses, cards, enemies and waves.
//!
//! These scripts hold numbers and words, and do not change during a run. The layers above give them
//! their behaviour. `compendium` gathers the listed prefabs as a run starts, and from then on the rules
//! refer to each by its place there.

pub mod bestiary;
pub mod boss;
pub mod compendium;
pub mod effect;
pub mod enemy_kind;
pub mod enemy_parts;
pub mod hero;
pub mod listing;
pub mod passive;
pub mod perk;
pub mod together;
pub mod upgrades;
pub mod waves;
pub mod weapon;
pub mod weapon_parts;
