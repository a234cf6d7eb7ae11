//! The bots. They know where their own rat is, and see the others on screen, late.

mod expert;

use crate::games::rat_rumble::rules::{RumbleRules, obstacles::Routes, player::PlayerRat};
use crate::sim::prelude::*;

/// What the shipped camera shows round the player on a wide screen, in units.
const VIEW_ACROSS: f32 = 12.0;
const VIEW_ALONG: std::ops::Range<f32> = -7.0..11.0;

pub fn new(skill: Skill, seed: u64) -> Box<dyn Bot> {
    let random = Random::new(seed, Random::BOT_STREAM);
    match skill {
        Skill::Idle => Box::new(Idle),
        Skill::Novice => Box::new(Novice {
            eyes: ReactionDelay::new(Novice::REACTION_TICKS),
            random,
            routes: Vec::new(),
        }),
        Skill::Regular => Box::new(expert::Expert::new(expert::REGULAR, random)),
        Skill::Expert => Box::new(expert::Expert::new(expert::EXPERT, random)),
    }
}

struct Sight {
    /// Position and velocity.
    enemies: Vec<(Vec2, Vec2)>,
    cheeses: Vec<Vec2>,
}

fn look(graph: &Graph) -> Option<(&RumbleRules, &PlayerRat, Sight)> {
    let rules = graph.only::<RumbleRules>()?;
    let player = rules.player.get(graph)?;
    let is_on_screen = |point: &Vec2| {
        let offset = point - player.state.body.position;
        offset.x.abs() < VIEW_ACROSS && VIEW_ALONG.contains(&offset.y)
    };
    let enemies = rules
        .enemies(graph)
        .map(|enemy| (enemy.state.body.position, enemy.state.body.velocity));
    let cheeses = rules
        .state
        .tally
        .cheeses
        .iter()
        .map(|cheese| cheese.position);
    let (enemies, cheeses) = (
        enemies.filter(|(at, _)| is_on_screen(at)),
        cheeses.filter(is_on_screen),
    );
    Some((
        rules,
        player,
        Sight {
            enemies: enemies.collect(),
            cheeses: cheeses.collect(),
        },
    ))
}

fn waypoint(routes: &mut Vec<Routes>, rules: &RumbleRules, player: &PlayerRat, goal: Vec2) -> Vec2 {
    let (obstacles, here, radius) = (
        &rules.obstacles,
        player.state.body.position,
        *player.body_radius,
    );
    if obstacles.shapes.is_empty() {
        goal
    } else {
        Routes::among(routes, obstacles, radius).waypoint(obstacles, here, goal)
    }
}

/// Charges at the nearest enemy with bite held down, and goes for cheese between fights.
struct Novice {
    eyes: ReactionDelay<Sight>,
    random: Random,
    routes: Vec<Routes>,
}

impl Novice {
    const REACTION_TICKS: usize = 18;
    /// How far its heading strays, in radians.
    const WOBBLE: f32 = 0.3;
}

impl Bot for Novice {
    fn command(&mut self, graph: &Graph) -> Command {
        let Some((rules, player, seen)) = look(graph)
            .and_then(|(rules, player, now)| Some((rules, player, self.eyes.pass(now)?)))
        else {
            return Command::default();
        };
        let here = player.state.body.position;
        let enemy = geometry::nearest(seen.enemies.iter().map(|(at, _)| *at), here);
        let goal = enemy
            .or(geometry::nearest(seen.cheeses, here))
            .unwrap_or_default();
        let offset = waypoint(&mut self.routes, rules, player, goal) - here;
        let way = geometry::rotated(
            geometry::unit(offset).unwrap_or_default(),
            self.random.between(-Self::WOBBLE, Self::WOBBLE),
        );
        Command::default()
            .walking(way)
            .holding(Button::Bite, enemy.is_some())
    }
}
