//! Draws the light of the hero's shots. Their shapes are their prefabs' own nodes.

use std::f32::consts::TAU;

use super::{
    blended,
    effects::Effects,
    weapon_look::{WeaponLook, has_shape, presence},
};
use crate::games::survivors::rules::{
    weapons::{Stat, parts::CarrierKind},
    world::World,
};
use crate::kit::prelude::*;

pub fn draw(effects: &Effects, world: World, graph: &Graph, height: f32, batch: &mut Batch) {
    let weapons = world
        .rules
        .catalog
        .weapons
        .iter()
        .zip(&world.rules.state.build.arms)
        .enumerate();
    for (index, (entry, armed)) in weapons.filter(|(_, (_, armed))| !armed.missiles.is_empty()) {
        let (own_color, carrier) = (
            WeaponLook::of(world, graph, index).own_color(),
            &entry.script.carrier,
        );
        let (color, is_shaped) = (
            own_color.unwrap_or(*effects.orb.color),
            has_shape(graph, entry.node),
        );
        let (reach, size) = (armed.stats[Stat::Reach], armed.stats[Stat::Size]);
        let light = |strength: f32, softness| Ink::light(faded(color, strength), softness);
        for shot in &armed.missiles {
            let (shown, seconds) = presence(world, index, shot, effects.blend);
            let at = to_world(blended(shot.at, shot.step, effects.blend), height);
            let beat = (seconds / *carrier.interval).fract();
            match *carrier.kind {
                CarrierKind::Arc => {}
                CarrierKind::Projectile | CarrierKind::Orbit if is_shaped => {
                    batch.ball(at, size * 1.7 * shown, light(0.5, 1.0))
                }
                CarrierKind::Projectile | CarrierKind::Orbit => {
                    batch.ball(
                        at,
                        own_color.map_or(*effects.orb.size, |_| size * 2.6) * shown,
                        light(1.0, 0.9),
                    );
                    batch.ball(at, size * shown, Ink::paint(Color::WHITE, 0.5));
                }
                CarrierKind::Beam => {
                    let (tip, side) = (
                        at + to_world(shot.heading * reach, 0.0),
                        to_world(geometry::left_of(shot.heading), 0.0),
                    );
                    let width = size * shown.max(0.1) * (1.15 - 0.15 * beat);
                    for (share, ink) in [
                        (1.7, light(0.8, 1.0)),
                        (0.45, Ink::paint(faded(Color::WHITE, shown), 0.7)),
                    ] {
                        batch.strip(
                            (at, side * width * share * 0.4, ink),
                            (tip, side * width * share, ink),
                        );
                    }
                    batch.ball(tip, width * 2.0, light(0.8, 0.9));
                }
                _ if seconds < 0.0 => {
                    let closing = -seconds / *carrier.delay;
                    batch.arc(at, reach, 0.04, 0.0..TAU, |_| light(0.5, 0.7));
                    // It falls from the top of the screen.
                    let falling = at + to_world(Vec2::new(0.35, 1.0) * closing * 9.0, 0.0);
                    batch.line(
                        falling,
                        falling + to_world(Vec2::new(0.5, 1.4), 0.0),
                        reach * 0.16,
                        light(0.7, 1.0),
                    );
                    batch.ball(falling, reach * 0.34, light(1.0, 0.8));
                    batch.ball(falling, reach * 0.14, Ink::paint(Color::WHITE, 0.5));
                }
                CarrierKind::Aura => {
                    batch.arc(at, reach - 0.25, 0.25, 0.0..TAU, |_| {
                        light(0.22 * shown, 1.0)
                    });
                    batch.arc(at, reach, 0.04, 0.0..TAU, |_| light(0.7 * shown, 0.7));
                    batch.arc(at, reach * beat.sqrt(), 0.1, 0.0..TAU, |_| {
                        light(0.4 * (1.0 - beat) * shown, 1.0)
                    });
                }
                CarrierKind::Patch => {
                    batch.ball(at, reach * 1.15 * shown, light(0.42 - 0.1 * beat, 0.75))
                }
            }
        }
    }
}
