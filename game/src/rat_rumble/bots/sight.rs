//! What a bot can see of the arena, and how it finds its way there.

use std::ops::Range;

use arcade::rules::*;

use crate::rat_rumble::rules::{
    RumbleRules,
    obstacles::{Obstacles, Routes},
    player::Player,
};

/// How far the shipped camera shows to each side of the player on a wide screen, in units.
const VIEW_ACROSS: f32 = 12.0;
/// How far it shows down and up the screen, in units.
const VIEW_ALONG: Range<f32> = -7.0..11.0;

/// What is on screen in one tick.
pub struct Sight {
    pub enemies: Vec<SeenEnemy>,
    pub cheeses: Vec<Vec2>,
}

#[derive(Clone, Copy)]
pub struct SeenEnemy {
    pub position: Vec2,
    pub velocity: Vec2,
}

impl Sight {
    pub fn of(graph: &Graph, rules: &RumbleRules, player: &Player) -> Self {
        let is_on_screen = |point: Vec2| {
            let offset = point - player.state.body.position;
            offset.x.abs() < VIEW_ACROSS && VIEW_ALONG.contains(&offset.y)
        };

        let mut enemies = Vec::with_capacity(rules.state.enemies.len());
        for enemy in rules.enemies(graph) {
            let body = &enemy.state.body;
            if is_on_screen(body.position) {
                enemies.push(SeenEnemy {
                    position: body.position,
                    velocity: body.velocity,
                });
            }
        }

        let mut cheeses = Vec::new();
        for cheese in &rules.state.tally.cheeses {
            if is_on_screen(cheese.position) {
                cheeses.push(cheese.position);
            }
        }
        Self { enemies, cheeses }
    }
}

/// The position of the enemy that is nearest to a point.
pub fn nearest_enemy(enemies: &[SeenEnemy], to: Vec2) -> Option<Vec2> {
    geometry::nearest(enemies.iter().map(|enemy| enemy.position), to)
}

/// The point for the player to head for, on its way round the obstacles to a goal.
pub fn waypoint(
    routes: &mut Vec<Routes>,
    obstacles: &Obstacles,
    player: &Player,
    goal: Vec2,
) -> Vec2 {
    if obstacles.shapes.is_empty() {
        return goal;
    }
    let routes = Routes::for_radius(routes, obstacles, *player.body_radius);
    routes.waypoint(obstacles, player.state.body.position, goal)
}
