//! The novice minds only the nearest enemy: it walks up to it, backs off when it is close, and usually
//! turns round for a slash. It takes cards and uses abilities at random. It runs its errand while
//! no enemy is close, and steps out of a hazard once it finds itself at one.

use arcade::rules::*;

use super::{
    errand::Errand,
    sight::Sight,
    strategy::{Strategy, is_about_to_strike},
};
use crate::survivors::rules::commands::{DASH, SHIELD, SLOW};
use crate::survivors::rules::world::World;

/// How far the novice's heading strays, in radians.
const WOBBLE: f32 = 0.4;
/// It backs off from an enemy within this distance, in units.
const TOO_CLOSE: f32 = 3.0;
/// It stands and faces an enemy within this distance, and walks up to one that is further off.
const CLOSE_ENOUGH: f32 = 4.0;
/// A tilt of the stick that turns the player and hardly moves it.
const NUDGE: f32 = 0.1;
/// The chance that it turns to face the enemy as its weapon is about to strike.
const TURN_CHANCE: f32 = 0.8;
/// The chance that it uses each ability, at each glance at which it backs off.
const ABILITY_CHANCE: f32 = 0.03;

pub struct Novice {
    pub random: Random,
}

impl Strategy for Novice {
    fn lateness(&self) -> usize {
        4
    }

    fn act(&mut self, world: World, seen: &Sight, errand: Option<Errand>) -> Command {
        let here = world.player.state.at;
        let enemies = seen.enemies.iter().map(|enemy| enemy.at);
        let to_enemy = geometry::nearest(enemies, here).map(|at| at - here);
        let to_pickup = geometry::nearest(seen.pickups.iter().copied(), here).map(|at| at - here);

        let is_within = |range: f32| to_enemy.is_some_and(|offset| offset.norm() < range);
        let turns = is_about_to_strike(world) && self.random.chance(TURN_CHANCE);
        let backs_off = is_within(TOO_CLOSE) && !turns;

        let mut tilt = 1.0;
        let hazard = seen
            .hazards
            .iter()
            .find(|hazard| hazard.shape.distance_to(here) < *world.player.radius);
        let is_braving = errand.is_some_and(|errand| errand.braves_hazards);
        let way = if let Some(hazard) = hazard
            && !is_braving
        {
            let (_, outward) = hazard.shape.clearance(here);
            outward
        } else if backs_off {
            -to_enemy.unwrap_or_default()
        } else if let Some(errand) = errand
            && !is_within(TOO_CLOSE)
        {
            if errand.ends_at(here) {
                tilt = NUDGE;
            }
            errand.heading(here)
        } else if is_within(CLOSE_ENOUGH) {
            tilt = NUDGE;
            to_enemy.unwrap_or_default()
        } else {
            to_pickup.or(to_enemy).unwrap_or_default()
        };
        let wobble = self.random.between(-WOBBLE, WOBBLE);
        let heading = geometry::rotated(geometry::unit(way).unwrap_or_default(), wobble);

        let mut command = Command::default().walking(heading * tilt);
        for button in [DASH, SLOW, SHIELD] {
            let is_pressed = backs_off && self.random.chance(ABILITY_CHANCE);
            command = command.holding(button, is_pressed);
        }
        command
    }

    fn choose(&mut self, world: World) -> usize {
        self.random.below(world.rules.state.levels.hand.len())
    }
}
