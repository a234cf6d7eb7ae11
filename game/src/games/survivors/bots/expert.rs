//! The expert: weighs a ring of moves by what each would run into and what its sword would reach.

use std::f32::consts::TAU;

use super::{GLANCE_TICKS, Sight, Strategy};
use crate::games::survivors::rules::{cards::Effect, world::World};
use crate::sim::prelude::*;

const DIRECTIONS: u32 = 12;
/// A tilt that turns the hero and hardly moves it.
const NUDGE: f32 = 0.08;
/// How far ahead a move is judged, in ticks.
const HORIZON: f32 = 10.0;
/// A gap to an enemy that is narrower than this counts as a risk, in units.
const COMFORT: f32 = 0.7;
const RISK_WEIGHT: f32 = 14.0;
const SLASH_WEIGHT: f32 = 6.0;
const TARGET_WEIGHT: f32 = 0.5;
const DROP_WEIGHT: f32 = 1.2;
const HUNT_WEIGHT: f32 = 0.3;
/// Risks at which the shield, and failing that a dash, is worth spending.
const SHIELD_RISK: f32 = 0.7;
const DASH_RISK: f32 = 1.2;
const SLOW_CROWD: usize = 10;

pub struct Expert {
    random: Random,
    ring: Vec<Vec2>,
}

/// The enemies as they will be after `HORIZON`, relative to the hero now, with the gap at which they bite.
struct Forecast<'a> {
    world: World<'a>,
    seen: &'a Sight,
    enemies: Vec<(Vec2, f32)>,
}

impl<'a> Forecast<'a> {
    const AGE: f32 = (Expert::LATENESS as u32 * GLANCE_TICKS) as f32;

    fn new(world: World<'a>, seen: &'a Sight) -> Self {
        let bite = *world.hero.radius + *world.horde.bite.reach;
        let enemies = seen.enemies.iter().map(|enemy| {
            let offset = enemy.at - world.hero.state.at;
            let (distance, contact) = (offset.norm().max(1e-3), enemy.radius + bite);
            let closing = (-enemy.step.dot(&offset) / distance).max(0.0) * (Self::AGE + HORIZON);
            (offset * ((distance - closing).max(contact.min(distance)) / distance), contact)
        });
        Self { world, seen, enemies: enemies.collect() }
    }

    fn risk(&self, moved: Vec2) -> f32 {
        let alarm = |squared: f32, contact: f32| {
            let safe = contact + COMFORT;
            let depth = if squared < safe * safe { (safe - squared.sqrt()) / COMFORT } else { 0.0 };
            depth * depth
        };
        let bites: f32 =
            self.enemies.iter().map(|(at, contact)| alarm((at - moved).norm_squared(), *contact)).sum();
        let missiles = self.seen.missiles.iter().map(|missile| {
            let from = missile.at + missile.step * Self::AGE - self.world.hero.state.at;
            let closing = missile.step - moved / HORIZON;
            let when = (-from.dot(&closing) / closing.norm_squared().max(1e-6)).clamp(0.0, 2.0 * HORIZON);
            alarm((from + closing * when).norm_squared(), missile.radius + *self.world.hero.radius - 0.3)
        });
        bites + missiles.sum::<f32>()
    }

    fn gain(&self, facing: Vec2, moved: Vec2) -> f32 {
        let hero = self.world.hero;
        let (reach, arc) = (hero.stat(Effect::SwordReach), hero.stat(Effect::SwordArc));
        let least_cosine = libm::cosf(arc.to_radians() / 2.0);
        // Only the facing at the moment of a slash matters. Until then it keeps targets within reach.
        let is_slashing = hero.state.sword_wait <= GLANCE_TICKS;
        let targets = self.enemies.iter().filter(|(at, contact)| {
            let (offset, reach) = (at - moved, reach + contact - *hero.radius - *self.world.horde.bite.reach);
            offset.norm_squared() < reach * reach
                && (!is_slashing || facing.dot(&offset) >= least_cosine * offset.norm())
        });
        let nearest = |offsets: &mut dyn Iterator<Item = Vec2>| {
            offsets.map(|offset| (offset - moved).norm_squared()).reduce(f32::min).unwrap_or(0.0).sqrt()
        };
        (targets.count() as f32).sqrt() * if is_slashing { SLASH_WEIGHT } else { TARGET_WEIGHT }
            - DROP_WEIGHT * nearest(&mut self.seen.drops.iter().map(|drop| drop - hero.state.at))
            - HUNT_WEIGHT * nearest(&mut self.enemies.iter().map(|(at, _)| *at)).max(reach)
    }
}

impl Expert {
    pub fn new(random: Random) -> Self {
        let ring = (0..DIRECTIONS).map(|index| geometry::heading(TAU * index as f32 / DIRECTIONS as f32));
        Self { random, ring: ring.collect() }
    }
}

impl Strategy for Expert {
    const LATENESS: usize = 2;

    fn act(&mut self, world: World, seen: &Sight) -> Command {
        let (hero, state, forecast) = (world.hero, &world.hero.state, Forecast::new(world, seen));
        let is_shielded = state.shield.active_for as f32 > 4.0 * HORIZON;
        let stride = hero.walking_speed() * TICK_SECONDS * HORIZON;
        let slid = |step: Vec2| world.content.field.slide(state.at, step, *hero.radius) - state.at;
        let moves = self.ring.iter().flat_map(|facing| [(*facing, NUDGE), (*facing, 1.0)]);
        let weighed = moves.map(|(facing, tilt)| {
            let moved = slid(facing * tilt * stride);
            let risk = if is_shielded { 0.0 } else { forecast.risk(moved) };
            (facing * tilt, risk, forecast.gain(facing, moved) - RISK_WEIGHT * risk)
        });
        let (walk, risk, _) = weighed.max_by(|a, b| a.2.total_cmp(&b.2)).unwrap_or_default();

        let shields = risk > SHIELD_RISK && hero.owns(Effect::Shield) && state.shield.button.cooldown == 0;
        let may_dash = risk > DASH_RISK && !shields && state.dash.button.cooldown == 0;
        let landings = self.ring.iter().filter(|_| may_dash);
        let escape = landings
            .map(|way| (*way, forecast.risk(slid(way * *hero.dash.distance))))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .filter(|(_, there)| *there < risk);
        Command::default()
            .walking(escape.map_or(walk, |(way, _)| way))
            .holding(Button::Dash, escape.is_some())
            .holding(Button::Shield, shields)
            .holding(Button::Slow, seen.enemies.len() > SLOW_CROWD && !is_shielded && !shields)
    }

    fn choose(&mut self, world: World) -> usize {
        let missing = 1.0 - world.hero.state.hp as f32 / world.hero.full_hp() as f32;
        let worth = |effect| match effect {
            Effect::Orb | Effect::Shield => 3.0,
            Effect::DamagePercent | Effect::SwordArc | Effect::SwordCooldown | Effect::SwordReach => 2.0,
            Effect::Slow | Effect::OrbCount | Effect::OrbBlast => 1.8,
            Effect::MaxHp | Effect::Heal => 1.0 + 3.0 * missing,
            _ => 1.0,
        };
        let rated = world.offer().map(|(card, _)| worth(card.effect) + self.random.unit());
        rated.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(place, _)| place)
    }
}
