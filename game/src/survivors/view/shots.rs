//! Draws the light of one hero's shots: glows, beams, auras and patches.
//! A shot's solid shape, if it has one, is its prefab's own nodes, which `weapon_look.rs` places.

use std::f32::consts::TAU;

use arcade::view::*;

use super::{
    motion::blended,
    weapon_look::{Presence, WeaponLook, has_shape},
};
use crate::survivors::rules::{
    content::{weapon::Stat, weapon_parts::CarrierKind},
    world::World,
};

pub struct Painter<'a> {
    pub world: World<'a>,
    pub graph: &'a Graph,
    pub height: f32,
    pub blend: f32,
    /// The colour of a weapon that has none of its own.
    pub plain_color: Color,
    /// The radius of the glow round such a weapon's shots, in units.
    pub plain_glow: f32,
}

/// One shot as it is to be drawn.
struct Light {
    at: Vec3,
    color: Color,
    /// How much of it shows, from 0 to 1, as it comes and goes.
    shown: f32,
    /// How much of the time from one of its hits to the next has passed, from 0 to 1.
    beat: f32,
}

impl Painter<'_> {
    pub fn draw_all(&self, batch: &mut Batch) {
        for (place, armed) in self.world.build.arms.iter().enumerate() {
            if !armed.missiles.is_empty() {
                self.draw_weapon(place, batch);
            }
        }
    }

    fn draw_weapon(&self, place: usize, batch: &mut Batch) {
        let entry = &self.world.rules.compendium.weapons[place];
        let carrier = &entry.script.carrier;
        let armed = self.world.armed(place);
        let reach = armed.stats[Stat::Reach];
        let size = armed.stats[Stat::Size];
        let is_shaped = has_shape(self.graph, entry.node);
        let own_color = WeaponLook::of(self.world, self.graph, place).own_color();
        let glow = if own_color.is_some() {
            size * 2.6
        } else {
            self.plain_glow
        };

        for missile in &armed.missiles {
            let presence = Presence::of(self.world, place, missile, self.blend);
            let light = Light {
                at: to_world(blended(missile.at, missile.step, self.blend), self.height),
                color: own_color.unwrap_or(self.plain_color),
                shown: presence.shown,
                beat: (presence.seconds / *carrier.interval).fract(),
            };
            match *carrier.kind {
                CarrierKind::Arc => {}
                CarrierKind::Projectile | CarrierKind::Orbit if is_shaped => {
                    light.halo(size, batch)
                }
                CarrierKind::Projectile | CarrierKind::Orbit => light.orb(size, glow, batch),
                CarrierKind::Beam => light.beam(missile.heading, reach, size, batch),
                _ if presence.seconds < 0.0 => {
                    light.falling(reach, -presence.seconds / *carrier.delay, batch)
                }
                CarrierKind::Aura => light.aura(reach, batch),
                CarrierKind::Patch => light.patch(reach, batch),
            }
        }
    }
}

impl Light {
    fn ink(&self, strength: f32, softness: f32) -> Ink {
        Ink::light(faded(self.color, strength), softness)
    }

    /// The faint glow behind a shot that has a shape of its own.
    fn halo(&self, size: f32, batch: &mut Batch) {
        batch.ball(self.at, size * 1.7 * self.shown, self.ink(0.5, 1.0));
    }

    fn orb(&self, size: f32, glow: f32, batch: &mut Batch) {
        batch.ball(self.at, glow * self.shown, self.ink(1.0, 0.9));
        batch.ball(self.at, size * self.shown, Ink::paint(Color::WHITE, 0.5));
    }

    fn beam(&self, heading: Vec2, reach: f32, size: f32, batch: &mut Batch) {
        let tip = self.at + to_world(heading * reach, 0.0);
        let side = to_world(geometry::left_of(heading), 0.0);
        let width = size * self.shown.max(0.1) * (1.15 - 0.15 * self.beat);

        // Each layer is narrower at the player than at the tip.
        let mut layer = |half_width: f32, ink: Ink| {
            batch.strip(
                StripEnd::new(self.at, side * half_width * 0.4, ink),
                StripEnd::new(tip, side * half_width, ink),
            );
        };
        layer(width * 1.7, self.ink(0.8, 1.0));
        layer(
            width * 0.45,
            Ink::paint(faded(Color::WHITE, self.shown), 0.7),
        );
        batch.ball(tip, width * 2.0, self.ink(0.8, 0.9));
    }

    /// A shot that is waiting out its delay falls from the top of the screen into a ring. `altitude` goes
    /// from 1 down to 0.
    fn falling(&self, reach: f32, altitude: f32, batch: &mut Batch) {
        batch.arc(self.at, reach, 0.04, 0.0..TAU, |_| self.ink(0.5, 0.7));
        let head = self.at + to_world(Vec2::new(0.35, 1.0) * altitude * 9.0, 0.0);
        let tail = head + to_world(Vec2::new(0.5, 1.4), 0.0);
        batch.line(head, tail, reach * 0.16, self.ink(0.7, 1.0));
        batch.ball(head, reach * 0.34, self.ink(1.0, 0.8));
        batch.ball(head, reach * 0.14, Ink::paint(Color::WHITE, 0.5));
    }

    /// A soft rim, a sharp edge, and a ripple that spreads from the middle at each hit.
    fn aura(&self, reach: f32, batch: &mut Batch) {
        let rim = self.ink(0.22 * self.shown, 1.0);
        let edge = self.ink(0.7 * self.shown, 0.7);
        let ripple = self.ink(0.4 * (1.0 - self.beat) * self.shown, 1.0);
        batch.arc(self.at, reach - 0.25, 0.25, 0.0..TAU, |_| rim);
        batch.arc(self.at, reach, 0.04, 0.0..TAU, |_| edge);
        batch.arc(self.at, reach * self.beat.sqrt(), 0.1, 0.0..TAU, |_| ripple);
    }

    fn patch(&self, reach: f32, batch: &mut Batch) {
        let ink = self.ink(0.42 - 0.1 * self.beat, 0.75);
        batch.ball(self.at, reach * 1.15 * self.shown, ink);
    }
}
