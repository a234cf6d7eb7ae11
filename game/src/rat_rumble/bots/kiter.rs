//! The bot that kites: it keeps the pack at the edge of its bite, and circles clear of the wall.
//!
//! Every few ticks it makes a decision:
//!
//! 1. What it sees is a moment old, so it guesses where the enemies are by now.
//! 2. It imagines running each of twelve ways, and standing still, with every enemy giving chase.
//! 3. It takes the way that costs least, and bites or dashes if the enemies are near enough.

use std::f32::consts::TAU;

use arcade::rules::*;

use super::sight::{SeenEnemy, Sight, nearest_enemy, waypoint};
use crate::rat_rumble::rules::player::{BITE, DASH};
use crate::rat_rumble::rules::{
    RumbleRules,
    obstacles::{Obstacles, Routes},
    player::Player,
};

/// What sets one kiter apart from another.
pub struct Competence {
    /// How late it sees, in ticks.
    reaction_ticks: usize,
    /// It changes its mind this often, in ticks.
    decision_ticks: u32,
    /// How far its guess at the enemies' places strays, in units.
    misjudgement: f32,
}

pub const EXPERT: Competence = Competence {
    reaction_ticks: 12,
    decision_ticks: 4,
    misjudgement: 0.1,
};
pub const REGULAR: Competence = Competence {
    reaction_ticks: 16,
    decision_ticks: 10,
    misjudgement: 0.6,
};

/// How many ways it thinks of running.
const DIRECTIONS: u8 = 12;
/// It imagines each way this many steps ahead.
const STEPS: u8 = 4;
const STEP_SECONDS: f32 = 0.13;

/// How hard it expects enemies to accelerate, in units a second squared.
const ENEMY_ACCELERATION: f32 = 14.0;
/// How near it expects them to come before they halt, in units.
const ENEMY_HALT: f32 = 0.9;

/// An enemy nearer than this distance costs this much for each unit.
const DANGER_DISTANCE: f32 = 1.35;
const DANGER_COST: f32 = 8.5;
/// Being nearer to the wall than this margin costs this much, times the square of the overstep.
const WALL_MARGIN: f32 = 6.0;
const WALL_COST: f32 = 0.4;
/// Having no enemy as near as this distance costs this much for each unit.
const BEST_DISTANCE: f32 = 1.3;
const DISTANCE_COST: f32 = 3.4;
/// Below this share of its HP it wants cheese, and each unit from the cheese costs this much.
const HUNGER: f32 = 0.78;
const HUNGER_COST: f32 = 1.1;

/// It dashes out when this many enemies are within this distance.
const DASH_CROWD: usize = 3;
const CRUSH_DISTANCE: f32 = 0.65;
/// It bites once an enemy's centre is within this much of its reach, in units.
const BITE_LEAD: f32 = 0.55;

pub struct Kiter {
    competence: Competence,
    routes: Vec<Routes>,
    eyes: ReactionDelay<Sight>,
    random: Random,
    /// The command that it repeats until its next decision.
    decision: Command,
    decides_in: u32,
    /// The fastest that it has seen an enemy of this wave run.
    enemy_speed: f32,
}

impl Bot for Kiter {
    fn command(&mut self, graph: &Graph) -> Command {
        let Some(rules) = graph.only::<RumbleRules>() else {
            return Command::default();
        };
        let Some(player) = rules.player.get(graph) else {
            return Command::default();
        };
        let seen = self.eyes.pass(Sight::of(graph, rules, player));

        self.decides_in = self.decides_in.saturating_sub(1);
        if self.decides_in == 0
            && let Some(seen) = seen
        {
            self.decision = self.judge(player, &rules.obstacles, seen).best_command();
            self.decides_in = self.competence.decision_ticks;
        }
        self.decision
    }
}

impl Kiter {
    pub fn new(competence: Competence, random: Random) -> Self {
        Self {
            eyes: ReactionDelay::new(competence.reaction_ticks),
            competence,
            routes: Vec::new(),
            random,
            decision: Command::default(),
            decides_in: 0,
            enemy_speed: 0.0,
        }
    }

    /// Works out how things stand now, from what it saw a moment ago.
    fn judge<'a>(
        &mut self,
        player: &'a Player,
        obstacles: &'a Obstacles,
        seen: Sight,
    ) -> Situation<'a> {
        let body = player.state.body;
        let mut enemies = seen.enemies;

        if enemies.is_empty() {
            self.enemy_speed = 0.0;
        }
        for enemy in &enemies {
            self.enemy_speed = self.enemy_speed.max(enemy.velocity.norm());
        }

        // For the first half of the delay they chased its earlier position, and then its present one.
        let slip = self.random.direction() * self.competence.misjudgement;
        let half_delay = self.competence.reaction_ticks as f32 * TICK_SECONDS / 2.0;
        let earlier_position = body.position - body.velocity * half_delay;
        for enemy in &mut enemies {
            enemy.position += slip;
            imagine_chase(enemy, earlier_position, self.enemy_speed, half_delay);
            imagine_chase(enemy, body.position, self.enemy_speed, half_delay);
        }

        let mut cheese = None;
        let is_hungry = (player.state.hp as f32) < *player.max_hp as f32 * HUNGER;
        if is_hungry && let Some(nearest) = geometry::nearest(seen.cheeses, body.position) {
            cheese = Some(waypoint(&mut self.routes, obstacles, player, nearest));
        }

        Situation {
            player,
            obstacles,
            enemies,
            enemy_speed: self.enemy_speed,
            cheese,
        }
    }
}

/// How the bot believes that things stand.
struct Situation<'a> {
    player: &'a Player,
    obstacles: &'a Obstacles,
    enemies: Vec<SeenEnemy>,
    enemy_speed: f32,
    /// The point to head for, if it wants cheese and sees some.
    cheese: Option<Vec2>,
}

impl Situation<'_> {
    fn best_command(&self) -> Command {
        let here = self.player.state.body.position;
        let way = self.cheapest_way();
        let command = Command::default().walking(way);

        let is_crushing = |enemy: &&SeenEnemy| (enemy.position - here).norm() < CRUSH_DISTANCE;
        let is_crushed = self.enemies.iter().filter(is_crushing).count() >= DASH_CROWD;
        let can_dash = self.player.state.dash.cooldown == 0 && way != Vec2::zeros();
        if is_crushed && can_dash {
            return command.holding(DASH, true);
        }

        let Some(target) = nearest_enemy(&self.enemies, here) else {
            return command;
        };
        let offset = target - here;
        let is_in_reach = offset.norm() < *self.player.bite.reach + BITE_LEAD;
        command.aiming(offset).holding(BITE, is_in_reach)
    }

    /// The best direction to run in, which is zero for standing still.
    fn cheapest_way(&self) -> Vec2 {
        let (way, _) = (0..DIRECTIONS)
            .map(|index| heading(f32::from(index) / f32::from(DIRECTIONS) * TAU))
            .chain([Vec2::zeros()])
            .map(|way| (way, self.cost(way)))
            .min_by(|(_, one), (_, other)| one.total_cmp(other))
            .unwrap_or_default();
        way
    }

    /// How bad it looks to run one way, with every enemy giving chase.
    fn cost(&self, way: Vec2) -> f32 {
        let player = self.player;
        let arena_radius = self.obstacles.arena_radius;
        let mut body = player.state.body;
        let mut enemies = self.enemies.clone();
        let mut cost = 0.0;

        for _ in 0..STEPS {
            let speed_change = *player.acceleration * STEP_SECONDS;
            body.velocity = geometry::approach(body.velocity, way * *player.speed, speed_change);
            body.begin_tick();
            body.position += body.velocity * STEP_SECONDS;
            body.confine(arena_radius);
            body.avoid(self.obstacles, *player.body_radius);

            let mut closest = f32::MAX;
            for enemy in &mut enemies {
                let gap = imagine_chase(enemy, body.position, self.enemy_speed, STEP_SECONDS);
                cost += DANGER_COST * (DANGER_DISTANCE - gap).max(0.0);
                closest = closest.min(gap);
            }

            let safe_radius = (arena_radius - WALL_MARGIN).max(0.0);
            let overstep = (body.position.norm() - safe_radius).max(0.0);
            cost += WALL_COST * overstep * overstep;

            // It heads for cheese if it wants some, for the middle if it is alone, or else for a fight.
            cost += match self.cheese {
                Some(cheese) => HUNGER_COST * (cheese - body.position).norm(),
                None if enemies.is_empty() => body.position.norm(),
                None => DISTANCE_COST * (closest - BEST_DISTANCE).max(0.0),
            };
        }
        cost
    }
}

/// Moves an imagined enemy as if it chased `target` for a while, and gives how near it has come.
#[inline]
fn imagine_chase(enemy: &mut SeenEnemy, target: Vec2, speed: f32, seconds: f32) -> f32 {
    let offset = target - enemy.position;
    let distance = offset.norm().max(1e-3);
    let full_speed = offset * (speed / distance);
    enemy.velocity = geometry::approach(enemy.velocity, full_speed, ENEMY_ACCELERATION * seconds);

    // It slows down rather than come nearer than enemies do.
    let advance = enemy.velocity.dot(&offset) / distance * seconds;
    let room = (distance - ENEMY_HALT).max(0.0);
    if advance > room {
        enemy.velocity *= room / advance;
    }
    enemy.position += enemy.velocity * seconds;
    distance - advance.min(room)
}
