//! Moves the enemies: towards the nearest hero, apart from each other, and round obstacles.
//!
//! Each enemy has a `step`, which is added to its position on every tick. Working out a new step is most
//! of a tick's work, so in a large horde enemies take turns at it: those that are busy or near a hero
//! steer on every tick, others on screen on every second, and those off screen more rarely still.

use arcade::rules::*;

use super::{
    enemy::{CLOCK_RATE, Enemy},
    fencing::fence_in,
    giant::MOST_GIANTS,
    script::Horde,
    tuning::ChargeStage,
    wounds::Blow,
};
use crate::survivors::rules::{
    content::{bestiary::Kind, enemy_parts::Behaviour},
    frame::Frame,
    landscape::{LONGEST_STEP, Landscape, Obstacle},
    prey::{Prey, nearest_of, squared_distance},
    stage::chart::Chart,
};

/// In a horde of at most this many, every enemy steers on every tick.
const SMALL_HORDE: usize = 256;
/// So does any enemy within this distance of a hero, in units.
const ALERT_RANGE: f32 = 3.0;
/// Neighbours move an enemy by at most this much in a tick, in units.
const LONGEST_PUSH: f32 = 0.12;
/// One weave from side to side and back takes this long, on the horde's clock.
const WEAVE_PERIOD: u32 = 64 * CLOCK_RATE;
/// Each enemy's weave is offset by its id times this prime, so that they do not sway in step.
const WEAVE_SCATTER: u32 = 613;

/// Moves every enemy by one tick, apart from the elites and bosses. Those are the giants of `giants.rs`.
pub fn tick(horde: &mut Horde, prey: &Prey, hero_radius: f32, landscape: &Landscape, frame: Frame) {
    let stage = &landscape.state.stage;
    let is_plain = stage.chart().is_none() && horde.state.affected.is_empty();
    let steer = match (is_plain, prey.places().len()) {
        (true, 1) => steer::<true, 1>,
        (true, _) => steer::<true, { Seat::COUNT }>,
        (false, 1) => steer::<false, 1>,
        (false, _) => steer::<false, { Seat::COUNT }>,
    };
    steer(horde, prey, hero_radius, stage.chart(), frame);
    avoid_obstacles(horde, prey, landscape, frame);
    if !stage.barriers.is_empty() {
        fence_in(&mut horde.state.crowd, &stage.barriers);
    }
    for enemy in &mut horde.state.crowd.enemies {
        enemy.at += enemy.step;
    }
}

/// The same as `vector * factor`. That is a loop, which stays one in the web site's build for size.
#[inline(always)]
fn scaled(vector: Vec2, factor: f32) -> Vec2 {
    Vec2::new(vector.x * factor, vector.y * factor)
}

/// The vector, shortened to `longest` if it is longer.
#[inline(always)]
fn capped(vector: Vec2, longest: f32) -> Vec2 {
    let squared = vector.x * vector.x + vector.y * vector.y;
    if squared > longest * longest {
        scaled(vector, longest / squared.sqrt())
    } else {
        vector
    }
}

/// Gives a new step to each enemy whose turn it is. It is compiled four times, so that a plain field, with
/// no barriers and no effects, does not pay for asking about them, nor one hero for looking for others.
fn steer<const IS_PLAIN: bool, const MOST_HEROES: usize>(
    horde: &mut Horde,
    prey: &Prey,
    hero_radius: f32,
    chart: Option<&Chart>,
    frame: Frame,
) {
    horde.state.beat = horde.state.beat.wrapping_add(1);

    // All that the loops need is copied out first, so that it stays in registers.
    let heroes = prey.unrolled::<MOST_HEROES>();
    let centre = frame.centre;
    let half_view = frame.size / 2.0;
    let beat = horde.state.beat;
    let clock = horde.state.clock;
    let pace = horde.state.pace;
    let seconds = pace * TICK_SECONDS;
    let knock_stride = *horde.knockback / f32::from(horde.reel_ticks());
    let charge = horde.charge.timing();
    let charge_stride = *horde.charge.speed * seconds;
    let shot_range = *horde.shot.range;
    let creep = *horde.shot.creep;
    let stiffness = *horde.jostle.stiffness;
    let yielding = *horde.jostle.yielding;
    let impatience = horde.jostle.patience.recip();

    // An enemy's period is how many ticks it keeps its step. It is looked up, since branches here could
    // not be predicted. The four are: off screen, on screen, alert off screen, and alert on screen.
    let is_small_horde = horde.state.crowd.enemies.len() <= SMALL_HORDE;
    let periods = [horde.jostle.unseen_ticks.next_power_of_two(), 2, 1, 1];
    let period_of = |enemy: &Enemy| {
        let offset = centre - enemy.at;
        let is_busy = (enemy.reeling > 0) | (enemy.next_act > clock);
        let mut is_near = false;
        for hero in &heroes {
            is_near |= squared_distance(*hero, enemy.at) < ALERT_RANGE * ALERT_RANGE;
        }
        let is_alert = is_small_horde | is_busy | is_near;
        let is_seen = (offset.x.abs() < half_view.x) & (offset.y.abs() < half_view.y);
        periods[usize::from(is_seen) + 2 * usize::from(is_alert)]
    };

    let crowd = &mut horde.state.crowd;
    let enemies = &mut crowd.enemies[..];
    let kinds = &crowd.kinds[..];

    // List those whose turn it is, again with no branch: each is written down, and kept only if it is due.
    let due = &mut crowd.scratch;
    due.resize(enemies.len(), 0);
    let mut count = 0;
    for (enemy, index) in enemies.iter().zip(0..) {
        due[count] = index;
        // A period is a power of two, so this `&` takes the remainder. Adding the id spreads the turns.
        let is_due = beat.wrapping_add(enemy.id) & (period_of(enemy) - 1) == 0;
        count += usize::from(is_due);
    }

    for &index in &due[..count] {
        let enemy = &mut enemies[index as usize];
        let kind = &kinds[usize::from(enemy.kind)];
        let period = period_of(enemy);
        let offset = nearest_of(&heroes, enemy.at) - enemy.at;
        let distance = (offset.x * offset.x + offset.y * offset.y).sqrt();
        let toward = if distance > 1e-4 {
            scaled(offset, 1.0 / distance)
        } else {
            Vec2::x()
        };
        let mut detour = None;
        let mut haste = 1.0;
        if !IS_PLAIN {
            detour = chart.and_then(|chart| chart.detour(enemy.at));
            haste = horde.state.affected.speed_of(enemy.id);
        }
        let heading = detour.unwrap_or(toward);
        let pressure = crowd.bodies.pressure(&crowd.grid, index as usize, heading);

        // It walks more slowly behind others, and while it has a hero in shooting range.
        let freedom = (1.0 - pressure.blocked * impatience).max(0.0);
        let is_sniping =
            distance < shot_range && kind.behaviour == Behaviour::Shoot && detour.is_none();
        let eagerness = if is_sniping { creep } else { 1.0 };
        let stride = kind.speed * seconds * freedom * eagerness * enemy.speed_share() * haste;
        // Within the hero's body, `room` is below 0, and the enemy backs out.
        let room = distance - kind.radius - hero_radius;
        let forward = scaled(heading, stride.min(room * yielding));
        let weave = stride * kind.weave * sway(enemy, clock);
        let sideways = scaled(geometry::left_of(heading), weave);
        let mut walk = forward + sideways;

        // A charge takes the place of the walk, and a knockback takes the place of either.
        if enemy.next_act > clock {
            match charge.stage(enemy, kind, clock) {
                ChargeStage::Walking => {}
                ChargeStage::WindingUp => walk = Vec2::zeros(),
                ChargeStage::Charging => walk = enemy.aim() * (charge_stride * haste),
            }
        }

        if enemy.reeling > 0 {
            enemy.reeling -= 1;
            if enemy.push != 0 {
                let push = f32::from(enemy.push) / f32::from(Blow::USUAL_PUSH);
                walk = toward * -(knock_stride * kind.knockback * push);
            }
        }

        // The step is repeated on each tick of the period, so the push is divided among those ticks.
        let push = capped(scaled(pressure.push, stiffness), LONGEST_PUSH);
        let jostle = scaled(push, pace / period as f32);
        enemy.step = capped(walk + jostle, LONGEST_STEP);
    }
}

/// Where an enemy is in its weave: a triangle wave from −1 to 1.
#[inline(always)]
fn sway(enemy: &Enemy, clock: u32) -> f32 {
    let phase = clock.wrapping_add(enemy.id.wrapping_mul(WEAVE_SCATTER)) % WEAVE_PERIOD;
    (phase as i32 as f32 * (4.0 / WEAVE_PERIOD as f32) - 2.0).abs() - 1.0
}

/// Bends the enemies' steps round trees, rocks and giants. Those are few, so each of them looks for the
/// enemies near it.
fn avoid_obstacles(horde: &mut Horde, prey: &Prey, landscape: &Landscape, frame: Frame) {
    let foresight = *horde.jostle.foresight;
    let bounds = horde.bounds(frame.size);
    let crowd = &mut horde.state.crowd;

    for place in 0..crowd.giants.len().min(2 * MOST_GIANTS) {
        let body = &crowd.giants[place].body;
        let giant = Obstacle {
            at: body.at,
            radius: crowd.kind(body).radius,
            is_tree: false,
            turn: 0.0,
        };
        crowd.each_small_within(giant.at, giant.radius + foresight, |enemy, kind| {
            go_round(&giant, enemy, kind, prey, foresight);
        });
    }
    for obstacle in landscape.obstacles(frame.centre, bounds) {
        crowd.each_small_within(obstacle.at, obstacle.radius + foresight, |enemy, kind| {
            go_round(&obstacle, enemy, kind, prey, foresight);
        });
    }
}

/// Bends an enemy's step round an obstacle that is in its way, and keeps the step out of the obstacle.
#[inline(always)]
fn go_round(obstacle: &Obstacle, enemy: &mut Enemy, kind: &Kind, prey: &Prey, foresight: f32) {
    let offset = enemy.at - obstacle.at;
    let outward = geometry::unit(offset).unwrap_or(Vec2::x());
    let inward_stride = -enemy.step.dot(&outward);
    let to_hero = prey.nearest(enemy.at) - enemy.at;
    let is_in_the_way =
        to_hero.dot(&outward) < 0.0 && to_hero.norm_squared() > offset.norm_squared();

    if inward_stride > 0.0 && is_in_the_way {
        // The part of the step that would go into the obstacle goes round it, by the shorter way.
        let side = if outward.perp(&to_hero) < 0.0 {
            -1.0
        } else {
            1.0
        };
        let gap = (offset.norm() - obstacle.radius - kind.radius).max(0.0);
        let nearness = 1.0 - gap / foresight;
        let turn = (outward + geometry::left_of(outward) * side) * (inward_stride * nearness);
        enemy.step = capped(enemy.step + turn, enemy.step.norm());
    }

    let to = enemy.at + enemy.step;
    enemy.step += obstacle.expel(to, kind.radius) - to;
}
