//! The novice charges at the nearest enemy with bite held down. With no enemy in sight it goes for
//! cheese, and with no cheese either it goes to the middle.

use arcade::rules::*;

use super::sight::{Sight, nearest_enemy, waypoint};
use crate::rat_rumble::rules::player::BITE;
use crate::rat_rumble::rules::{RumbleRules, obstacles::Routes};

const REACTION_TICKS: usize = 18;
/// How far its heading strays to each side, in radians.
const WOBBLE: f32 = 0.3;

pub struct Novice {
    eyes: ReactionDelay<Sight>,
    random: Random,
    routes: Vec<Routes>,
}

impl Novice {
    pub fn new(random: Random) -> Self {
        Self {
            eyes: ReactionDelay::new(REACTION_TICKS),
            random,
            routes: Vec::new(),
        }
    }
}

impl Bot for Novice {
    fn command(&mut self, graph: &Graph) -> Command {
        let Some(rules) = graph.only::<RumbleRules>() else {
            return Command::default();
        };
        let Some(player) = rules.player.get(graph) else {
            return Command::default();
        };
        let Some(seen) = self.eyes.pass(Sight::of(graph, rules, player)) else {
            return Command::default();
        };

        let here = player.state.body.position;
        let enemy = nearest_enemy(&seen.enemies, here);
        let cheese = geometry::nearest(seen.cheeses, here);
        let goal = enemy.or(cheese).unwrap_or_default();

        let next = waypoint(&mut self.routes, &rules.obstacles, player, goal);
        let straight = geometry::unit(next - here).unwrap_or_default();
        let direction = geometry::rotated(straight, self.random.between(-WOBBLE, WOBBLE));
        Command::default()
            .walking(direction)
            .holding(BITE, enemy.is_some())
    }
}
