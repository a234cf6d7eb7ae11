//! Moves the enemies: towards the hero, apart from each other, and round obstacles.

use super::{Blow, CLOCK_RATE, Crowd, Enemy, Horde, Stance, giants::MOST_GIANTS};
use crate::games::survivors::rules::{
    bestiary::Behaviour,
    field::{Field, LONGEST_STEP, Obstacle},
};
use crate::sim::prelude::*;

/// In a horde larger than this, an enemy keeps its course for two ticks on screen and more off it,
/// unless it is busy or within `ALERT_RANGE` of the hero. Steering is most of a tick's work.
const SMALL_HORDE: usize = 256;
const ALERT_RANGE: f32 = 3.0;
const LONGEST_PUSH: f32 = 0.12;
/// One weave from side to side and back, on the horde's clock.
const WEAVE_PERIOD: u32 = 64 * CLOCK_RATE;

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Jostle {
    /// How hard neighbours push each other apart, from 0 to 1. Above about 0.2, a crowd shivers.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub stiffness: Tunable<f32>,
    /// An enemy stops walking when those in its way overlap it by about half of this, in units. Those
    /// behind thus queue, and the middle of a crowd is not crushed.
    #[reflect(min_value = 0.01, max_value = 10.0, step = 0.05)]
    pub patience: Tunable<f32>,
    /// The share of an overlap with the hero that an enemy gives up in one tick, from 0 to 1.
    #[reflect(min_value = 0.01, max_value = 1.0, step = 0.05)]
    pub yielding: Tunable<f32>,
    /// Enemies begin to turn this far from a tree or a rock, in units.
    #[reflect(min_value = 0.05, max_value = 5.0, step = 0.05)]
    pub foresight: Tunable<f32>,
    /// How many ticks an enemy off screen keeps its course in a large horde. It is rounded up to a power of two.
    #[reflect(min_value = 2.0, max_value = 32.0)]
    pub unseen_ticks: Tunable<u32>,
}

/// What a replay that lacks these fields was played with.
impl Default for Jostle {
    fn default() -> Self {
        Self {
            stiffness: 0.12.into(),
            patience: 0.25.into(),
            yielding: 0.5.into(),
            foresight: 0.6.into(),
            unseen_ticks: 4.into(),
        }
    }
}

#[inline(always)]
fn capped(vector: Vec2, longest: f32) -> Vec2 {
    let squared = vector.x * vector.x + vector.y * vector.y;
    if squared > longest * longest {
        vector * (longest / squared.sqrt())
    } else {
        vector
    }
}

pub fn steer(horde: &mut Horde, hero: Vec2, hero_radius: f32, half_view: Vec2) {
    horde.state.beat = horde.state.beat.wrapping_add(1);
    let (beat, is_small) = (
        horde.state.beat,
        horde.state.crowd.enemies.len() <= SMALL_HORDE,
    );
    let (clock, pace) = (horde.state.clock, horde.state.pace);
    let (stride, knock) = (
        pace * TICK_SECONDS,
        *horde.knockback / f32::from(horde.reel_ticks()),
    );
    let (charge, charge_stride) = (horde.charge.timing(), *horde.charge.speed * stride);
    let (shot_range, creep) = (*horde.shot.range, *horde.shot.creep);
    let (stiffness, yielding) = (*horde.jostle.stiffness, *horde.jostle.yielding);
    let impatience = horde.jostle.patience.recip();
    let periods = [horde.jostle.unseen_ticks.next_power_of_two(), 2, 1, 1];
    let period_of = |enemy: &Enemy| {
        let offset = hero - enemy.at;
        let is_busy = (enemy.reeling > 0) | (enemy.next_act > clock);
        let is_alert = is_small
            | is_busy
            | (offset.x * offset.x + offset.y * offset.y < ALERT_RANGE * ALERT_RANGE);
        let is_seen = (offset.x.abs() < half_view.x) & (offset.y.abs() < half_view.y);
        periods[usize::from(is_seen) + 2 * usize::from(is_alert)]
    };
    let Crowd {
        enemies,
        kinds,
        grid,
        bodies,
        scratch: due,
        ..
    } = &mut horde.state.crowd;
    // Whose turn it is cannot be predicted, so they are listed without a branch.
    due.resize(enemies.len(), 0);
    let mut count = 0;
    for (enemy, index) in enemies.iter().zip(0..) {
        due[count] = index;
        count += usize::from(beat.wrapping_add(enemy.id) & (period_of(enemy) - 1) == 0);
    }
    for index in due[..count].iter().map(|index| *index as usize) {
        let enemy = &mut enemies[index];
        let (offset, period) = (hero - enemy.at, period_of(enemy));
        let squared = offset.x * offset.x + offset.y * offset.y;
        let (kind, distance) = (&kinds[usize::from(enemy.kind)], squared.sqrt());
        let toward = if distance > 1e-4 {
            offset * (1.0 / distance)
        } else {
            Vec2::x()
        };
        let press = bodies.press(grid, index, toward);

        let is_sniping = distance < shot_range && kind.behaviour == Behaviour::Shoot;
        let freedom = (1.0 - press.blocked * impatience).max(0.0);
        let speed =
            kind.speed * stride * freedom * if is_sniping { creep } else { 1.0 } * enemy.vigour();
        let phase = clock.wrapping_add(enemy.id.wrapping_mul(613)) % WEAVE_PERIOD;
        let sway = (phase as i32 as f32 * (4.0 / WEAVE_PERIOD as f32) - 2.0).abs() - 1.0;
        let room = distance - kind.radius - hero_radius;
        let mut walk = toward * speed.min(room * yielding)
            + geometry::left_of(toward) * (speed * kind.weave * sway);
        if enemy.next_act > clock {
            match charge.stance(enemy, kind, clock) {
                Stance::Walking => {}
                Stance::WindingUp => walk = Vec2::zeros(),
                Stance::Charging => walk = enemy.aim() * charge_stride,
            }
        }
        if enemy.reeling > 0 {
            enemy.reeling -= 1;
            let push = f32::from(enemy.push) / f32::from(Blow::USUAL_PUSH);
            walk = if enemy.push == 0 {
                walk
            } else {
                toward * -(knock * kind.knockback * push)
            };
        }
        enemy.step = capped(
            walk + capped(press.push * stiffness, LONGEST_PUSH) * (pace / period as f32),
            LONGEST_STEP,
        );
    }
}

/// Obstacles are few, so each looks for the enemies near it. A giant is one too.
pub fn avoid_obstacles(horde: &mut Horde, hero: Vec2, field: &Field, view: Vec2) {
    let foresight = *horde.jostle.foresight;
    let mut giants = [None; 2 * MOST_GIANTS];
    for (slot, giant) in giants.iter_mut().zip(&horde.state.crowd.giants) {
        let radius = horde.state.crowd.kind(&giant.body).radius;
        *slot = Some(Obstacle {
            at: giant.body.at,
            radius,
            is_tree: false,
            turn: 0.0,
        });
    }
    for obstacle in giants
        .into_iter()
        .flatten()
        .chain(field.obstacles(hero, horde.bounds(view)))
    {
        horde.state.crowd.each_small_within(
            obstacle.at,
            obstacle.radius + foresight,
            |enemy, kind| {
                let offset = enemy.at - obstacle.at;
                let outward = geometry::unit(offset).unwrap_or(Vec2::x());
                let (inward, to_hero) = (-enemy.step.dot(&outward), hero - enemy.at);
                let is_in_the_way =
                    to_hero.dot(&outward) < 0.0 && to_hero.norm_squared() > offset.norm_squared();
                if inward > 0.0 && is_in_the_way {
                    // What would have gone into the obstacle goes round it, by the shorter way.
                    let side = if outward.perp(&to_hero) < 0.0 {
                        -1.0
                    } else {
                        1.0
                    };
                    let nearness =
                        1.0 - (offset.norm() - obstacle.radius - kind.radius).max(0.0) / foresight;
                    let turned =
                        (outward + geometry::left_of(outward) * side) * (inward * nearness);
                    enemy.step = capped(enemy.step + turned, enemy.step.norm());
                }
                let to = enemy.at + enemy.step;
                enemy.step += obstacle.expel(to, kind.radius) - to;
            },
        );
    }
}
