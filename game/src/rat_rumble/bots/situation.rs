//! How a kiter believes that things stand, and what it would cost to run each way.
//!
//! It imagines each move half a second ahead. A move costs something for each enemy, hazard or threat
//! that it comes near, for the walls that hem it in, and for how far it leaves the bot from its purpose.

use std::f32::consts::TAU;

use arcade::rules::{
    logic::{Hazard, Task},
    *,
};

use super::{
    errand::Course,
    ground::Ground,
    sight::{SeenEnemy, USUAL_RADIUS, USUAL_RANGE},
    threat::{LANE_SECONDS, Step, Threat},
};
use crate::rat_rumble::rules::{body::Body, player::Player};

/// How many ways it thinks of running.
const DIRECTIONS: u8 = 12;
/// It imagines each way this many steps ahead.
pub const STEPS: usize = 4;
pub const STEP_SECONDS: f32 = 0.13;

// The distances below suit the usual enemy, and grow with its body and its bite.
/// How hard it expects enemies to accelerate, in units a second squared.
const ENEMY_ACCELERATION: f32 = 14.0;
/// How near it expects them to come before they halt, in units.
const ENEMY_HALT: f32 = 0.9;

/// An enemy nearer than this distance costs this much for each unit.
const DANGER_DISTANCE: f32 = 1.35;
const DANGER_COST: f32 = 8.5;
/// Being nearer to a disc's wall than this margin costs this much, times the square of the overstep.
const WALL_MARGIN: f32 = 6.0;
const WALL_COST: f32 = 0.4;
/// The same, for the walls and obstacles of any other floor.
const CORNER_MARGIN: f32 = 1.8;
const CORNER_COST: f32 = 0.6;
/// Having no enemy as near as this distance costs this much for each unit.
const BEST_DISTANCE: f32 = 1.3;
const DISTANCE_COST: f32 = 3.4;

/// Being in a hazard costs this much, and one more for each HP that it takes, up to the most.
const HAZARD_COST: f32 = 12.0;
const MOST_HAZARD_COST: f32 = 150.0;
/// Within this margin of a hazard that moves or switches, it pays a part of that, in units.
const HAZARD_MARGIN: f32 = 0.45;
/// Being hit by a threat costs this much, and a near miss a part of it.
const THREAT_COST: f32 = 30.0;
/// It keeps its dash for danger by counting this against it.
const DASH_COST: f32 = 14.0;
/// It turns for the next point of its course once it is this near to one, in units.
const TURNING_DISTANCE: f32 = 0.5;

pub struct Situation<'a> {
    pub player: &'a Player,
    /// How fast the player runs now, in units a second.
    pub speed: f32,
    pub ground: &'a Ground,
    pub enemies: Vec<SeenEnemy>,
    /// How fast it expects the wave's usual enemy to run.
    pub enemy_speed: f32,
    /// For each half step, the hazards to keep out of, each with whether it is restless.
    pub hazards: Vec<Vec<(Hazard, bool)>>,
    pub threats: Vec<Threat>,
    pub purpose: Purpose,
    /// Whether it thinks of dashing out of the way of hazards and threats.
    pub may_dash: bool,
}

pub enum Purpose {
    /// To fight the nearest enemy, or with none about to wait in the open.
    Brawl,
    /// To fight the enemy on this node.
    Duel(Handle<Node>),
    /// To follow a course, each unit of which costs this much.
    Travel(Course, f32),
}

/// Something that it might do for the next half second.
#[derive(Clone, Copy)]
pub struct Move {
    /// The way to run, which is zero for standing still. With `None` it follows its course.
    way: Option<Vec2>,
    /// It stops after this many steps.
    steps: usize,
    pub is_dash: bool,
}

impl Move {
    fn running(way: Option<Vec2>) -> Self {
        Self {
            way,
            steps: STEPS,
            is_dash: false,
        }
    }
}

impl Situation<'_> {
    /// The move that costs least, and the way in which it sets off.
    pub fn cheapest_move(&self) -> (Move, Vec2) {
        let costed = self.moves().into_iter().map(|it| (it, self.cost(it)));
        let cheapest = costed.min_by(|(_, one), (_, other)| one.total_cmp(other));
        let best = cheapest.map_or(Move::running(None), |(best, _)| best);
        let here = self.player.state.body.position;
        (best, self.way_of(best, here, 0, 0.0))
    }

    fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if matches!(self.purpose, Purpose::Travel(..)) && !self.ground.is_bare {
            moves.push(Move::running(None));
        }
        for index in 0..DIRECTIONS {
            let way = heading(f32::from(index) / f32::from(DIRECTIONS) * TAU);
            moves.push(Move::running(Some(way)));
        }

        // To slip between moving things, it also thinks of a short step and of a dash.
        let has_restless = self.hazards.iter().flatten().any(|(_, it)| *it);
        if has_restless || !self.threats.is_empty() {
            for run in moves.clone() {
                moves.push(Move { steps: 1, ..run });
                if self.may_dash {
                    moves.push(Move {
                        is_dash: true,
                        ..run
                    });
                }
            }
        }
        moves.push(Move::running(Some(Vec2::zeros())));
        moves
    }

    /// Which way a move runs from a point, `seconds` from now, with this turn of the course still ahead.
    fn way_of(&self, choice: Move, from: Vec2, turn: usize, seconds: f32) -> Vec2 {
        match (choice.way, &self.purpose) {
            (Some(way), _) => way,
            (None, Purpose::Travel(course, _)) => {
                let offset = point_of(course, turn, seconds + STEP_SECONDS) - from;
                if course.is_complete && turn + 1 == course.turns.len() {
                    (offset / (self.speed * STEP_SECONDS).max(1e-3)).cap_magnitude(1.0)
                } else {
                    geometry::unit(offset).unwrap_or_default()
                }
            }
            (None, _) => Vec2::zeros(),
        }
    }

    /// How bad a move looks, with every enemy giving chase.
    fn cost(&self, choice: Move) -> f32 {
        let mut body = self.player.state.body;
        let mut enemies = self.enemies.clone();
        let mut turn = 0;
        let mut cost = if choice.is_dash { DASH_COST } else { 0.0 };

        for step in 0..STEPS {
            let seconds = step as f32 * STEP_SECONDS;
            let from = body.position;
            let mut way = Vec2::zeros();
            if step < choice.steps {
                way = self.way_of(choice, from, turn, seconds);
            }
            let is_dash = choice.is_dash && step == 0;
            self.imagine_step(&mut body, way, is_dash);

            let mut closest = f32::MAX;
            for enemy in &mut enemies {
                let gap = imagine_chase(enemy, body.position, self.enemy_speed, STEP_SECONDS);
                let danger_distance = DANGER_DISTANCE + (enemy.bite_range - USUAL_RANGE);
                let bulk = enemy.body_radius - USUAL_RADIUS;
                // It cannot keep out of a bite that outreaches its own, and so comes in all the same.
                cost += DANGER_COST
                    * (danger_distance.min(DANGER_DISTANCE + bulk + 0.1) - gap).max(0.0);
                if !matches!(self.purpose, Purpose::Duel(prey) if prey != enemy.node) {
                    closest = closest.min(gap - bulk);
                }
            }

            cost += self.wall_cost(body.position);
            cost += match &self.purpose {
                Purpose::Travel(course, pull) => {
                    let seconds = seconds + STEP_SECONDS;
                    pull * distance_left(course, &mut turn, from, body.position, seconds)
                }
                _ if enemies.is_empty() => self.waiting_cost(body.position),
                _ => DISTANCE_COST * (closest - BEST_DISTANCE).max(0.0),
            };
            let imagined = Step {
                from,
                to: body.position,
                starts_in: seconds,
                is_dash,
                is_last: step + 1 == STEPS,
            };
            cost += self.hazards_cost(step, imagined);
            for threat in &self.threats {
                cost += THREAT_COST * threat.nearness(imagined);
            }
        }
        cost
    }

    fn imagine_step(&self, body: &mut Body, way: Vec2, is_dash: bool) {
        let speed_change = *self.player.acceleration * STEP_SECONDS;
        body.velocity = geometry::approach(body.velocity, way * self.speed, speed_change);
        body.begin_tick();
        if is_dash {
            let dash = &self.player.dash;
            body.position +=
                geometry::unit(way).unwrap_or(body.facing) * *dash.speed * *dash.seconds;
        } else {
            body.position += body.velocity * STEP_SECONDS;
        }
        self.ground.stop(body);
    }

    fn wall_cost(&self, at: Vec2) -> f32 {
        if matches!(self.purpose, Purpose::Travel(..)) && !self.ground.is_bare {
            return 0.0;
        }
        if let Some(radius) = self.ground.disc_radius() {
            let safe_radius = (radius - WALL_MARGIN).max(0.0);
            let overstep = (at.norm() - safe_radius).max(0.0);
            let cost = WALL_COST * overstep * overstep;
            // An enemy that does not come out from the wall has to be fetched.
            let is_chased = self.enemies.iter().all(|enemy| enemy.pace > 0.0);
            if is_chased && matches!(self.purpose, Purpose::Brawl | Purpose::Travel(..)) {
                return cost;
            }
        }
        let overstep = (CORNER_MARGIN - self.ground.room_at(at)).max(0.0);
        CORNER_COST * overstep * overstep
    }

    /// With nothing to do, it waits in the middle of a disc, and elsewhere stays where it is.
    fn waiting_cost(&self, at: Vec2) -> f32 {
        match self.ground.disc_radius() {
            Some(_) => at.norm(),
            None => 0.1 * (at - self.player.state.body.position).norm(),
        }
    }

    /// What the hazards cost in the step with this number.
    fn hazards_cost(&self, number: usize, step: Step) -> f32 {
        let along = |share: f32| step.from.lerp(&step.to, share);
        let mut cost = self.hazard_cost(2 * number, along(0.5));
        cost += self.hazard_cost(2 * number + 1, step.to);
        // A dash goes far enough in half a step to cross a narrow hazard.
        if step.is_dash {
            cost += self.hazard_cost(2 * number, along(0.25));
            cost += self.hazard_cost(2 * number + 1, along(0.75));
        }
        if step.is_last {
            cost += self.lane_cost(step.to);
        }
        cost
    }

    /// Ending a move in the path of a hazard costs as much as being in it. Otherwise the bot would
    /// back away in front of one, rather than step aside.
    fn lane_cost(&self, at: Vec2) -> f32 {
        let mut worst = 0.0_f32;
        for (hazard, _) in self.hazards.last().into_iter().flatten() {
            let travel = hazard.velocity * LANE_SECONDS;
            if travel != Vec2::zeros() && hazard.shape.blocks(at, at - travel, 0.0) {
                worst = worst.max(cost_of_being_in(hazard));
            }
        }
        worst
    }

    fn hazard_cost(&self, half_step: usize, at: Vec2) -> f32 {
        let mut worst = 0.0_f32;
        for (hazard, is_restless) in self.hazards.get(half_step).into_iter().flatten() {
            let distance = hazard.shape.distance_to(at);
            let share = if distance < 0.0 {
                // The deeper costs the more, so that it takes the shortest way out.
                1.0 - 0.3 * distance
            } else {
                let nearness = (1.0 - distance / HAZARD_MARGIN).max(0.0);
                nearness * if *is_restless { 0.6 } else { 0.05 }
            };
            worst = worst.max(share * cost_of_being_in(hazard));
        }
        worst
    }
}

fn cost_of_being_in(hazard: &Hazard) -> f32 {
    (HAZARD_COST + hazard.harm as f32).min(MOST_HAZARD_COST)
}

/// Where a turn of a course is, some seconds from now. Only the goal moves.
fn point_of(course: &Course, turn: usize, seconds: f32) -> Vec2 {
    let is_goal = course.is_complete && turn + 1 == course.turns.len();
    if is_goal && course.goal.task != Task::Kill {
        course.turns[turn] + course.goal.velocity * seconds
    } else {
        course.turns[turn]
    }
}

/// How much of a course is left after a step. `turn` is the next one, and moves on as it is passed.
fn distance_left(course: &Course, turn: &mut usize, from: Vec2, to: Vec2, seconds: f32) -> f32 {
    let last = course.turns.len() - 1;
    if *turn < last
        && geometry::closest_pass(course.turns[*turn] - from, to - from) < TURNING_DISTANCE
    {
        *turn += 1;
    }
    let mut left = 0.0;
    let mut at = to;
    for next in *turn..=last {
        let point = point_of(course, next, seconds);
        left += (point - at).norm();
        at = point;
    }
    // Within the slack it still leans a little towards the middle.
    left - 0.9 * left.min(course.slack)
}

/// Moves an imagined enemy on for a while, after the player or a nearer friend, and gives how near to the
/// player it has come.
#[inline]
pub fn imagine_chase(enemy: &mut SeenEnemy, player: Vec2, usual_speed: f32, seconds: f32) -> f32 {
    if let Some(friend) = enemy.nearest_friend
        && (friend - enemy.position).norm_squared() < (player - enemy.position).norm_squared()
    {
        run_at(enemy, friend, usual_speed, seconds);
        return (player - enemy.position).norm();
    }
    run_at(enemy, player, usual_speed, seconds)
}

/// Gives how near to the `target` it has come.
#[inline]
fn run_at(enemy: &mut SeenEnemy, target: Vec2, usual_speed: f32, seconds: f32) -> f32 {
    let offset = target - enemy.position;
    let distance = offset.norm().max(1e-3);
    let full_speed = offset * (usual_speed * enemy.pace / distance);
    enemy.velocity = geometry::approach(enemy.velocity, full_speed, ENEMY_ACCELERATION * seconds);

    // It slows down rather than come nearer than enemies do.
    let advance = enemy.velocity.dot(&offset) / distance * seconds;
    let halt = ENEMY_HALT + (enemy.body_radius - USUAL_RADIUS);
    let room = (distance - halt).max(0.0);
    if advance > room {
        enemy.velocity *= room / advance;
    }
    enemy.position += enemy.velocity * seconds;
    distance - advance.min(room)
}
