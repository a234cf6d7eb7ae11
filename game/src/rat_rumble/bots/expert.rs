//! The expert kites: it keeps the pack at the edge of its bite, and circles clear of the wall.

use std::f32::consts::TAU;

use super::{Sight, look, nearest};
use crate::{
    prelude::*,
    rat_rumble::player::PlayerRat,
    run::{Bot, Button, Command, Delayed, Random, TICK_SECONDS, plane},
};

const REACTION_TICKS: usize = 12;
/// It changes its mind at most this often, in ticks.
const DECISION_TICKS: u32 = 4;
const DIRECTIONS: u8 = 12;
/// It imagines each move this many steps ahead, each of so many seconds.
const FORESIGHT: (u8, f32) = (3, 0.14);
/// How far its guess at an enemy's place strays, in units.
const MISJUDGEMENT: f32 = 0.1;
const DANGER_DISTANCE: f32 = 1.3;
const WALL_MARGIN: f32 = 3.5;
/// It goes for cheese below this share of its HP.
const HUNGER: f32 = 0.78;

pub struct Expert {
    eyes: Delayed<Sight>,
    random: Random,
    decision: Command,
    decides_in: u32,
}

struct Situation<'a> {
    player: &'a PlayerRat,
    radius: f32,
    /// Where each enemy should be by now.
    enemies: Vec<Vec2>,
    enemy_speed: f32,
    cheese: Option<Vec2>,
}

impl Situation<'_> {
    /// How bad it looks to run one way, with every enemy giving chase.
    fn cost(&self, way: Vec2) -> f32 {
        let (steps, step_seconds) = FORESIGHT;
        let (body, speed) = (self.player.live.body, *self.player.speed);
        let mut cost = 0.0;
        for seconds in (1..=steps).map(|step| f32::from(step) * step_seconds) {
            let place = (body.position + way * speed * seconds).cap_magnitude(self.radius);
            let mut closest = f32::MAX;
            for enemy in &self.enemies {
                let distance = (enemy - place).norm();
                let gap = (distance - self.enemy_speed * seconds * 0.6).max(distance.min(0.9));
                cost += 12.0 * (DANGER_DISTANCE - gap).max(0.0);
                closest = closest.min(gap);
            }
            let past_margin = (place.norm() - (self.radius - WALL_MARGIN).max(0.0)).max(0.0);
            cost += 0.6 * past_margin * past_margin;
            cost += match self.cheese {
                Some(cheese) => 1.5 * (cheese - place).norm(),
                None if self.enemies.is_empty() => place.norm(),
                None => (closest - DANGER_DISTANCE).max(0.0),
            };
        }
        cost
    }
}

impl Expert {
    pub fn new(random: Random) -> Self {
        Self { eyes: Delayed::new(REACTION_TICKS), random, decision: Command::default(), decides_in: 0 }
    }

    fn decide(&mut self, player: &PlayerRat, radius: f32, seen: Sight) -> Command {
        let here = player.live.body.position;
        let slip = self.random.direction() * MISJUDGEMENT;
        let guess = |(at, velocity): &(Vec2, Vec2)| {
            let room = ((here - at).norm() - 0.9).max(0.0);
            at + (velocity * REACTION_TICKS as f32 * TICK_SECONDS).cap_magnitude(room) + slip
        };
        let is_hungry = (player.live.hp as f32) < *player.max_hp as f32 * HUNGER;
        let situation = Situation {
            player,
            radius,
            enemies: seen.enemies.iter().map(guess).collect(),
            enemy_speed: seen.enemies.iter().map(|(_, velocity)| velocity.norm()).fold(0.0, f32::max),
            cheese: nearest(seen.cheeses, here).filter(|_| is_hungry),
        };
        let ways = (0..DIRECTIONS)
            .map(|way| plane::heading(f32::from(way) / f32::from(DIRECTIONS) * TAU))
            .chain([Vec2::zeros()]);
        let way = ways
            .map(|way| (way, situation.cost(way)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or_default()
            .0;

        let command = Command::default().walking(way);
        let crowding =
            situation.enemies.iter().filter(|enemy| (*enemy - here).norm() < DANGER_DISTANCE).count();
        if crowding >= 4 && player.live.dash.cooldown == 0 && way != Vec2::zeros() {
            return command.holding(Button::Dash, true);
        }
        let Some(target) = nearest(situation.enemies.iter().copied(), here) else { return command };
        command.aiming(target - here).holding(Button::Bite, (target - here).norm() < *player.bite.reach + 0.6)
    }
}

impl Bot for Expert {
    fn command(&mut self, graph: &Graph) -> Command {
        let Some((rules, player, now)) = look(graph) else { return Command::default() };
        let seen = self.eyes.pass(now);
        self.decides_in = self.decides_in.saturating_sub(1);
        if let Some(seen) = seen.filter(|_| self.decides_in == 0) {
            (self.decision, self.decides_in) =
                (self.decide(player, *rules.arena_radius, seen), DECISION_TICKS);
        }
        self.decision
    }
}
