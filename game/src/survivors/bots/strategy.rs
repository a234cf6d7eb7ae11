//! What a way of playing must decide, and what every way knows of its own weapons.

use arcade::rules::*;

use super::{errand::Errand, sight::Sight};
use crate::survivors::rules::{
    content::{weapon::Weapon, weapon_parts::Aim},
    weapons::armed::Armed,
    world::World,
};

/// A bot looks and decides once in this many ticks.
pub const GLANCE_TICKS: u32 = 6;

pub trait Strategy {
    /// How many glances old the sight that it acts on is.
    fn lateness(&self) -> usize;
    /// The command to hold until the next glance.
    fn act(&mut self, world: World, seen: &Sight, errand: Option<Errand>) -> Command;
    /// The place in the hand of the card to take.
    fn choose(&mut self, world: World) -> usize;
}

/// The first of the player's weapons that goes the way that the player faces.
pub fn lead_weapon(world: World<'_>) -> Option<(&Weapon, &Armed)> {
    world
        .weapons()
        .find(|(weapon, _)| *weapon.aim.at == Aim::Ahead && *weapon.aim.spread < 360.0)
}

/// Whether that weapon will fire before the next glance.
pub fn is_about_to_strike(world: World) -> bool {
    lead_weapon(world).is_some_and(|(_, armed)| armed.wait <= GLANCE_TICKS)
}
