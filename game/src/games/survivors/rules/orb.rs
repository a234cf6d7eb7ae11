//! Magic Orb: it homes, explodes, and sends lightning on from enemy to enemy.

use std::f32::consts::TAU;

use super::{
    cards::Effect,
    events::{Event, EventLog},
    hero::Hero,
    horde::Horde,
};
use crate::sim::prelude::*;

const MOST_IN_FLIGHT: usize = 64;

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Orb {
    /// Whether the hero starts with it.
    pub owned: Tunable<bool>,
    /// Damage to each enemy in the blast, and at each jump of lightning, in HP.
    #[reflect(min_value = 0.0, max_value = 1000000000.0, step = 1.0)]
    pub damage: Tunable<f32>,
    /// Time between casts, in seconds.
    #[reflect(min_value = 0.02, max_value = 600.0, step = 0.05)]
    pub cooldown: Tunable<f32>,
    /// It is cast at, and homes on, the nearest enemy within this distance, in units.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub range: Tunable<f32>,
    /// Orbs in one cast. They fan out.
    #[reflect(min_value = 1.0, max_value = 20.0)]
    pub count: Tunable<u32>,
    /// Speed in flight, in units a second.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub speed: Tunable<f32>,
    /// Its own radius, in units.
    #[reflect(min_value = 0.01, max_value = 2.0, step = 0.05)]
    pub radius: Tunable<f32>,
    /// How much faster it turns for each second in flight, in degrees a second.
    #[reflect(min_value = 0.0, max_value = 100000.0, step = 100.0)]
    pub homing: Tunable<f32>,
    /// It fizzles out after this long, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub seconds: Tunable<f32>,
    /// The blast's radius, in units.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.1)]
    pub blast: Tunable<f32>,
    /// Jumps of chain lightning after the blast.
    #[reflect(max_value = 20.0)]
    pub jumps: Tunable<u32>,
    /// The longest jump, in units.
    #[reflect(min_value = 0.0, max_value = 30.0, step = 0.5)]
    pub jump_range: Tunable<f32>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Missile {
    pub at: Vec2,
    /// The last tick's move.
    pub step: Vec2,
    heading: Vec2,
    age: u32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct OrbState {
    pub missiles: Vec<Missile>,
    /// Ticks until the next cast.
    wait: u32,
}

impl Orb {
    pub fn tick(&self, state: &mut OrbState, hero: &Hero, horde: &mut Horde, log: &mut EventLog) {
        let OrbState { missiles: orbs, wait } = state;
        orbs.reserve(MOST_IN_FLIGHT - orbs.len());
        *wait = wait.saturating_sub(1);
        if *wait == 0
            && hero.owns(Effect::Orb)
            && let Some(target) = horde.nearest(hero.state.at, *self.range, |_| true)
        {
            *wait = ticks(*self.cooldown);
            log.announce(Event::OrbCast);
            let aim = geometry::unit(target.at - hero.state.at).unwrap_or(hero.state.facing);
            let count = hero.stat(Effect::OrbCount) as usize;
            for index in 0..count.min(MOST_IN_FLIGHT - orbs.len()) {
                let heading = geometry::rotated(aim, TAU * index as f32 / count as f32);
                orbs.push(Missile { at: hero.state.at, step: Vec2::zeros(), heading, age: 0 });
            }
        }
        orbs.retain_mut(|orb| self.fly(orb, hero, horde, log));
    }

    /// Says whether the orb is still in flight.
    fn fly(&self, orb: &mut Missile, hero: &Hero, horde: &mut Horde, log: &mut EventLog) -> bool {
        orb.age += 1;
        let mut stride = hero.stat(Effect::OrbSpeed) * TICK_SECONDS;
        if let Some(target) = horde.nearest(orb.at, *self.range, |_| true) {
            // It turns ever harder, so it cannot circle its target for long.
            let turn = self.homing.to_radians() * orb.age as f32 * TICK_SECONDS * TICK_SECONDS;
            let offset = target.at - orb.at;
            orb.heading = geometry::turned(orb.heading, geometry::unit(offset).unwrap_or(orb.heading), turn);
            stride = stride.min(offset.norm());
        }
        orb.step = orb.heading * stride;
        orb.at += orb.step;
        let has_hit = horde.nearest(orb.at, *self.radius, |_| true).is_some();
        if has_hit {
            self.explode(orb.at, hero, horde, log);
        }
        !has_hit && orb.age < ticks(*self.seconds)
    }

    fn explode(&self, at: Vec2, hero: &Hero, horde: &mut Horde, log: &mut EventLog) {
        let damage = *self.damage * hero.might();
        log.announce(Event::Exploded(at));
        horde.strike(at, hero.stat(Effect::OrbBlast).max(*self.radius), log, |_, _, _| Some(damage));
        let (mut from, just_hit) = (at, horde.reel_ticks());
        for _ in 0..hero.stat(Effect::OrbJumps) as u32 {
            let Some(next) = horde.nearest(from, *self.jump_range, |enemy| enemy.reeling < just_hit) else {
                return;
            };
            log.announce(Event::Arced(from, next.at));
            horde.strike(next.at, 0.0, log, |enemy, _, _| (enemy.id == next.id).then_some(damage));
            from = next.at;
        }
    }
}
