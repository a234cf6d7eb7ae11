//! The expert kites: it keeps the pack at the edge of its bite, and circles clear of the wall.
//! The regular plays the same way, with slower eyes.

use std::f32::consts::TAU;

use super::{Sight, look, waypoint};
use crate::games::rat_rumble::rules::{
    RumbleRules,
    obstacles::{Obstacles, Routes},
    player::PlayerRat,
};
use crate::sim::prelude::*;

pub struct Ability {
    reaction_ticks: usize,
    /// It changes its mind this often, in ticks.
    decision_ticks: u32,
    /// How far its guess at the enemies' places strays, in units.
    misjudgement: f32,
}

pub const EXPERT: Ability = Ability {
    reaction_ticks: 12,
    decision_ticks: 4,
    misjudgement: 0.1,
};
pub const REGULAR: Ability = Ability {
    reaction_ticks: 16,
    decision_ticks: 10,
    misjudgement: 0.6,
};
const DIRECTIONS: u8 = 12;
/// It goes for cheese below this share of its HP.
const HUNGER: f32 = 0.78;
/// What it has learnt of enemies: how hard they accelerate, and how near they come.
const ENEMY_ACCELERATION: f32 = 14.0;
const ENEMY_HALT: f32 = 0.9;
/// It imagines each move this many steps ahead.
const STEPS: u8 = 4;
const STEP_SECONDS: f32 = 0.13;
/// What it weighs, for each unit: an enemy too near, the wall, no enemy in reach, and cheese.
const DANGER_COST: f32 = 8.5;
const WALL_COST: f32 = 0.4;
const DISTANCE_COST: f32 = 3.4;
const HUNGER_COST: f32 = 1.1;
const DANGER_DISTANCE: f32 = 1.35;
const WALL_MARGIN: f32 = 6.0;
const BEST_DISTANCE: f32 = 1.3;
/// It dashes out when this many enemies are this near.
const DASH_CROWD: usize = 3;
const CRUSH_DISTANCE: f32 = 0.65;
/// It bites once an enemy is within this much of its reach.
const BITE_LEAD: f32 = 0.55;

pub struct Expert {
    ability: Ability,
    routes: Vec<Routes>,
    eyes: ReactionDelay<Sight>,
    random: Random,
    decision: Command,
    decides_in: u32,
    /// The fastest that it has seen an enemy of this wave run.
    enemy_speed: f32,
}

/// Imagines an enemy chasing `target` for a while, and returns how near it has come.
#[inline]
fn chase((position, velocity): &mut (Vec2, Vec2), target: Vec2, speed: f32, seconds: f32) -> f32 {
    let offset = target - *position;
    let distance = offset.norm().max(1e-3);
    *velocity = geometry::approach(
        *velocity,
        offset * (speed / distance),
        ENEMY_ACCELERATION * seconds,
    );
    let advance = velocity.dot(&offset) / distance * seconds;
    let room = (distance - ENEMY_HALT).max(0.0);
    if advance > room {
        *velocity *= room / advance;
    }
    *position += *velocity * seconds;
    distance - advance.min(room)
}

struct Situation<'a> {
    player: &'a PlayerRat,
    obstacles: &'a Obstacles,
    /// Where each enemy should be by now, and its velocity.
    enemies: Vec<(Vec2, Vec2)>,
    enemy_speed: f32,
    cheese: Option<Vec2>,
}

impl Situation<'_> {
    /// How bad it looks to run one way, with every enemy giving chase.
    fn cost(&self, way: Vec2) -> f32 {
        let (mut body, mut enemies) = (self.player.state.body, self.enemies.clone());
        let mut cost = 0.0;
        for _ in 0..STEPS {
            body.velocity = geometry::approach(
                body.velocity,
                way * *self.player.speed,
                *self.player.acceleration * STEP_SECONDS,
            );
            body.begin_tick();
            body.position += body.velocity * STEP_SECONDS;
            body.confine(self.obstacles.arena_radius);
            body.avoid(self.obstacles, *self.player.body_radius);
            let mut closest = f32::MAX;
            for enemy in &mut enemies {
                let gap = chase(enemy, body.position, self.enemy_speed, STEP_SECONDS);
                cost += DANGER_COST * (DANGER_DISTANCE - gap).max(0.0);
                closest = closest.min(gap);
            }
            let past_margin = (body.position.norm()
                - (self.obstacles.arena_radius - WALL_MARGIN).max(0.0))
            .max(0.0);
            cost += WALL_COST * past_margin * past_margin;
            cost += match self.cheese {
                Some(cheese) => HUNGER_COST * (cheese - body.position).norm(),
                None if enemies.is_empty() => body.position.norm(),
                None => DISTANCE_COST * (closest - BEST_DISTANCE).max(0.0),
            };
        }
        cost
    }
}

impl Expert {
    pub fn new(ability: Ability, random: Random) -> Self {
        Self {
            eyes: ReactionDelay::new(ability.reaction_ticks),
            ability,
            routes: Vec::new(),
            random,
            decision: Command::default(),
            decides_in: 0,
            enemy_speed: 0.0,
        }
    }

    fn decide(&mut self, player: &PlayerRat, rules: &RumbleRules, seen: Sight) -> Command {
        let (body, mut enemies) = (player.state.body, seen.enemies);
        let here = body.position;
        self.enemy_speed = if enemies.is_empty() {
            0.0
        } else {
            enemies
                .iter()
                .map(|(_, velocity)| velocity.norm())
                .fold(self.enemy_speed, f32::max)
        };
        let (slip, half_delay) = (
            self.random.direction() * self.ability.misjudgement,
            self.ability.reaction_ticks as f32 * TICK_SECONDS / 2.0,
        );
        for enemy in &mut enemies {
            enemy.0 += slip;
            chase(
                enemy,
                here - body.velocity * half_delay,
                self.enemy_speed,
                half_delay,
            );
            chase(enemy, here, self.enemy_speed, half_delay);
        }
        let is_hungry = (player.state.hp as f32) < *player.max_hp as f32 * HUNGER;
        let cheese = geometry::nearest(seen.cheeses, here).filter(|_| is_hungry);
        let cheese = cheese.map(|cheese| waypoint(&mut self.routes, rules, player, cheese));
        let situation = Situation {
            player,
            obstacles: &rules.obstacles,
            enemies,
            enemy_speed: self.enemy_speed,
            cheese,
        };
        let ways = (0..DIRECTIONS)
            .map(|way| geometry::heading(f32::from(way) / f32::from(DIRECTIONS) * TAU))
            .chain([Vec2::zeros()]);
        let way = ways
            .map(|way| (way, situation.cost(way)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or_default()
            .0;

        let command = Command::default().walking(way);
        let places = || situation.enemies.iter().map(|(at, _)| *at);
        let crowding = places()
            .filter(|enemy| (enemy - here).norm() < CRUSH_DISTANCE)
            .count();
        if crowding >= DASH_CROWD && player.state.dash.cooldown == 0 && way != Vec2::zeros() {
            return command.holding(Button::Dash, true);
        }
        let Some(target) = geometry::nearest(places(), here) else {
            return command;
        };
        command.aiming(target - here).holding(
            Button::Bite,
            (target - here).norm() < *player.bite.reach + BITE_LEAD,
        )
    }
}

impl Bot for Expert {
    fn command(&mut self, graph: &Graph) -> Command {
        let Some((rules, player, now)) = look(graph) else {
            return Command::default();
        };
        let seen = self.eyes.pass(now);
        self.decides_in = self.decides_in.saturating_sub(1);
        if let Some(seen) = seen.filter(|_| self.decides_in == 0) {
            self.decision = self.decide(player, rules, seen);
            self.decides_in = self.ability.decision_ticks;
        }
        self.decision
    }
}
