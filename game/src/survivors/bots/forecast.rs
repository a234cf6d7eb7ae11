//! The expert's judgement of one move: what it would run into, and what its weapon would reach.
//!
//! The forecast moves each enemy that was seen to where it will be a moment from now. A move is then
//! given as the offset by which it would take the player in that time.

use arcade::rules::*;

use super::{
    errand::Errand,
    sight::Sight,
    strategy::{is_about_to_strike, lead_weapon},
};
use crate::survivors::rules::{
    content::{weapon::Stat, weapon_parts::CarrierKind},
    world::World,
};

/// How far ahead a move is judged, in ticks.
pub const HORIZON: f32 = 10.0;
/// A gap to an enemy that is narrower than this counts as a risk, in units.
const COMFORT: f32 = 0.7;
/// A shot may pass this much nearer than an enemy before it counts as a risk, in units.
const SHOT_DARING: f32 = 0.3;
/// How near it keeps to the crowd when no weapon of its is an arc, in units.
const SHOOTING_RANGE: f32 = 2.6;
/// What targets are worth as the weapon strikes, and what they are worth between its strikes.
const STRIKE_WEIGHT: f32 = 6.0;
const TARGET_WEIGHT: f32 = 0.5;
/// What each unit of distance costs: to the nearest pickup, and to the nearest enemy that is out of reach.
const PICKUP_WEIGHT: f32 = 1.2;
const HUNT_WEIGHT: f32 = 0.3;
/// What each unit of progress on an errand is worth, and what facing the thing that it is to attack is.
const ERRAND_WEIGHT: f32 = 5.0;
const AIM_WEIGHT: f32 = 3.0;
/// It keeps this far from a hazard, in units.
const HAZARD_MARGIN: f32 = 0.4;

pub struct Forecast<'a> {
    world: World<'a>,
    seen: &'a Sight,
    enemies: Vec<Threat>,
    errand: Option<Errand>,
    /// How old the sight is, in ticks.
    age: f32,
}

/// An enemy as it will be after `HORIZON`.
struct Threat {
    /// Its place, measured from where the player is now.
    offset: Vec2,
    /// The distance between centres at which it bites.
    contact: f32,
}

/// The ground that the player's lead weapon covers.
struct WeaponSweep {
    reach: f32,
    degrees: f32,
}

impl<'a> Forecast<'a> {
    pub fn new(world: World<'a>, seen: &'a Sight, errand: Option<Errand>, age: f32) -> Self {
        let bite = *world.player.radius + *world.horde.bite.reach;
        let mut enemies = Vec::with_capacity(seen.enemies.len());
        for enemy in &seen.enemies {
            let offset = enemy.at - world.player.state.at;
            let distance = offset.norm().max(1e-3);
            let contact = enemy.radius + bite;
            // It comes straight on at its present speed, and stops where it can bite.
            let closing = (-enemy.step.dot(&offset) / distance).max(0.0) * (age + HORIZON);
            let later = (distance - closing).max(contact.min(distance));
            enemies.push(Threat {
                offset: offset * (later / distance),
                contact,
            });
        }
        Self {
            world,
            seen,
            enemies,
            errand,
            age,
        }
    }

    /// How much danger this move ends in. One enemy that is just in biting range counts as 1.
    pub fn risk(&self, moved: Vec2) -> f32 {
        let player = self.world.player;

        let mut from_bites = 0.0;
        for enemy in &self.enemies {
            from_bites += alarm(enemy.offset - moved, enemy.contact);
        }

        let mut from_missiles = 0.0;
        for missile in &self.seen.missiles {
            let offset = missile.at + missile.step * self.age - player.state.at;
            let closing = missile.step - moved / HORIZON;
            let nearest_after = -offset.dot(&closing) / closing.norm_squared().max(1e-6);
            let nearest = offset + closing * nearest_after.clamp(0.0, 2.0 * HORIZON);
            from_missiles += alarm(nearest, missile.radius + *player.radius - SHOT_DARING);
        }

        let mut from_warnings = 0.0;
        for danger in &self.seen.dangers {
            from_warnings += alarm(danger.at - player.state.at - moved, danger.radius);
        }
        from_bites + from_missiles + from_warnings + self.risk_from_hazards(moved)
    }

    /// Being in a hazard counts as one bite at its edge, and as more further in.
    pub fn risk_from_hazards(&self, moved: Vec2) -> f32 {
        let player = &self.world.player.state;
        let is_braving = self.errand.is_some_and(|errand| errand.braves_hazards);
        let mut risk = 0.0;
        for hazard in &self.seen.hazards {
            let is_still = hazard.velocity == Vec2::zeros();
            if is_braving && is_still && hazard.harm < player.hp {
                continue;
            }
            // It is judged half-way through the move too, or a thin one could be stepped into and out of.
            for share in [0.5, 1.0] {
                let drift = hazard.velocity * (self.age + share * HORIZON) * TICK_SECONDS;
                let distance = hazard.shape.distance_to(player.at + moved * share - drift);
                risk += (1.0 - distance / HAZARD_MARGIN).max(0.0) / 2.0;
            }
        }
        risk
    }

    /// What this move is worth, apart from its risk: targets in reach, and nearness to pickups and prey, or
    /// else progress on its errand.
    pub fn gain(&self, facing: Vec2, moved: Vec2) -> f32 {
        let player = self.world.player;
        let cover = self.cover();
        let least_cosine = libm::cosf(cover.degrees.to_radians() / 2.0);

        // Only the facing at the moment of a strike matters. Until then it keeps targets within reach.
        let is_striking = is_about_to_strike(self.world);
        let mut targets = 0;
        for enemy in &self.enemies {
            let offset = enemy.offset - moved;
            let reach = cover.reach + enemy.contact - *player.radius - *self.world.horde.bite.reach;
            let is_in_reach = offset.norm_squared() < reach * reach;
            if is_in_reach && (!is_striking || facing.dot(&offset) >= least_cosine * offset.norm())
            {
                targets += 1;
            }
        }
        let target_weight = if is_striking {
            STRIKE_WEIGHT
        } else {
            TARGET_WEIGHT
        };

        let from_targets = (targets as f32).sqrt() * target_weight;
        if let Some(errand) = self.errand {
            let here = player.state.at;
            let is_aiming = errand.is_attack && errand.ends_at(here);
            let aim = if is_aiming {
                facing.dot(&errand.heading(here))
            } else {
                0.0
            };
            return from_targets + ERRAND_WEIGHT * errand.progress(here, moved) + AIM_WEIGHT * aim;
        }

        let to_pickup = least_distance(
            self.seen.pickups.iter().map(|at| at - player.state.at),
            moved,
        );
        let to_enemy = least_distance(self.enemies.iter().map(|enemy| enemy.offset), moved);
        from_targets - PICKUP_WEIGHT * to_pickup - HUNT_WEIGHT * to_enemy.max(cover.reach)
    }

    fn cover(&self) -> WeaponSweep {
        let all_round = WeaponSweep {
            reach: SHOOTING_RANGE,
            degrees: 360.0,
        };
        let Some((weapon, armed)) = lead_weapon(self.world) else {
            return all_round;
        };
        match *weapon.carrier.kind {
            CarrierKind::Arc => WeaponSweep {
                reach: weapon.stat(Stat::Reach, armed.bonuses[Stat::Reach]),
                degrees: weapon.stat(Stat::Width, armed.bonuses[Stat::Width]),
            },
            CarrierKind::Projectile | CarrierKind::Beam => WeaponSweep {
                reach: 2.0 * SHOOTING_RANGE,
                degrees: 30.0,
            },
            _ => all_round,
        }
    }
}

/// The risk from one thing at this offset, which hurts at the distance `contact`.
#[inline]
fn alarm(offset: Vec2, contact: f32) -> f32 {
    let safe = contact + COMFORT;
    let squared = offset.norm_squared();
    if squared >= safe * safe {
        return 0.0;
    }
    let depth = (safe - squared.sqrt()) / COMFORT;
    depth * depth
}

/// The distance from `from` to the nearest of these points. With no points it is 0.
fn least_distance(points: impl Iterator<Item = Vec2>, from: Vec2) -> f32 {
    let squares = points.map(|point| (point - from).norm_squared());
    squares.reduce(f32::min).unwrap_or(0.0).sqrt()
}
