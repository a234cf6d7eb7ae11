//! The novice minds only the nearest enemy: it walks up to it, backs off when it is close, and usually
//! turns round for a slash. It takes cards and uses abilities at random.

use super::{Sight, Strategy, is_about_to_strike};
use crate::games::survivors::rules::world::World;
use crate::sim::prelude::*;

pub struct Novice {
    pub random: Random,
}

/// How far the novice's heading strays, in radians.
const WOBBLE: f32 = 0.4;
/// It backs off from an enemy within the first distance, and walks up to one past the second.
const TOO_CLOSE: f32 = 3.0;
const CLOSE_ENOUGH: f32 = 4.0;
const TURN_CHANCE: f32 = 0.8;
/// At each glance with an enemy too close.
const ABILITY_CHANCE: f32 = 0.03;

impl Strategy for Novice {
    fn lateness(&self) -> usize {
        4
    }

    fn act(&mut self, world: World, seen: &Sight) -> Command {
        let here = world.hero.state.at;
        let nearest = |points: &mut dyn Iterator<Item = Vec2>| {
            geometry::nearest(points, here).map(|at| at - here)
        };
        let enemy = nearest(&mut seen.enemies.iter().map(|enemy| enemy.at));
        let is_within = |range| enemy.is_some_and(|enemy| enemy.norm() < range);
        let turns = is_about_to_strike(world) && self.random.chance(TURN_CHANCE);
        let (way, tilt) = match (enemy, nearest(&mut seen.drops.iter().copied())) {
            (Some(enemy), _) if is_within(TOO_CLOSE) && !turns => (-enemy, 1.0),
            (Some(enemy), _) if is_within(CLOSE_ENOUGH) => (enemy, 0.1),
            (enemy, drop) => (drop.or(enemy).unwrap_or_default(), 1.0),
        };
        let way = geometry::rotated(
            geometry::unit(way).unwrap_or_default(),
            self.random.between(-WOBBLE, WOBBLE),
        );
        let buttons = [Button::Dash, Button::Slow, Button::Shield].into_iter();
        buttons.fold(Command::default().walking(way * tilt), |command, button| {
            command.holding(
                button,
                is_within(TOO_CLOSE) && !turns && self.random.chance(ABILITY_CHANCE),
            )
        })
    }

    fn choose(&mut self, world: World) -> usize {
        self.random.below(world.rules.state.levels.offer.len())
    }
}
