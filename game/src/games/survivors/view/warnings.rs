//! What must be seen in any crowd: a boss's warnings, the giants' rings and health, and the way to a chest.

use std::f32::consts::TAU;

use super::blended;
use crate::games::survivors::rules::{
    boss::{Attack, AttackKind},
    horde::{Act, Giant, Gift},
    world::World,
};
use crate::kit::prelude::*;

/// Its node's height decides what it covers.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f252f34c-6f08-4eea-b72b-ba736eef9644")]
#[visit(optional)]
pub struct Warnings {
    /// Fills the ground that a boss is about to strike.
    pub danger_color: Tunable<Color>,
    /// The edge of that ground.
    pub edge_color: Tunable<Color>,
    /// Lies under a warning, and under a giant's health, to part them from the crowd.
    pub shade_color: Tunable<Color>,
    /// An elite's ring and health, and the pointer to a chest.
    pub prize_color: Tunable<Color>,
    /// The length of the lines that show where shots will go, in units.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.5)]
    pub ray_length: Tunable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub blend: f32,
    /// Half of what the window shows.
    #[visit(skip)]
    #[reflect(hidden)]
    pub sight: Vec2,
}

const EDGE: f32 = 0.05;

impl Warnings {
    /// `share` of it fills as the warning runs out.
    fn lane(
        &self,
        from: Vec3,
        way: Vec2,
        length: f32,
        half_width: f32,
        share: f32,
        batch: &mut Batch,
    ) {
        let (ahead, side) = (
            to_world(way * length, 0.0),
            to_world(geometry::left_of(way), 0.0),
        );
        let mut strip = |start: Vec3, part: f32, half_width: f32, color| {
            let end = |point| {
                (
                    point,
                    side * half_width,
                    Ink::paint(color, 0.02 / half_width),
                )
            };
            batch.strip(end(start), end(start + ahead * part));
        };
        strip(from, 1.0, half_width + 3.0 * EDGE, *self.shade_color);
        strip(from, 1.0, half_width, faded(*self.danger_color, 0.45));
        strip(from, share, half_width, *self.danger_color);
        if half_width > 6.0 * EDGE {
            [1.0, -1.0].into_iter().for_each(|sign| {
                strip(from + side * half_width * sign, 1.0, EDGE, *self.edge_color)
            });
        } else {
            strip(from, share, EDGE, *self.edge_color);
        }
    }

    fn warn(&self, giant: &Giant, attack: &Attack, world: World, height: f32, batch: &mut Batch) {
        let (share, radius) = (
            giant.warned(attack, world.horde.state.clock),
            world.horde.state.crowd.kind(&giant.body).radius,
        );
        let rim = |way: Vec2| to_world(giant.body.at + way * radius, height);
        match attack.kind {
            AttackKind::Ring | AttackKind::Fan => {
                for way in giant.shot_headings(attack) {
                    self.lane(rim(way), way, *self.ray_length, 2.0 * EDGE, share, batch);
                }
            }
            AttackKind::Charge => self.lane(
                rim(giant.heading),
                giant.heading,
                attack.distance,
                radius,
                share,
                batch,
            ),
            AttackKind::Slam | AttackKind::Quake | AttackKind::Summon => {
                let size = if attack.kind == AttackKind::Summon {
                    radius + 1.0
                } else {
                    attack.size
                };
                let at = to_world(giant.epicentre(attack), height);
                batch.ball(at, size + 3.0 * EDGE, Ink::paint(*self.shade_color, 0.03));
                batch.ball(at, size, Ink::paint(faded(*self.danger_color, 0.45), 0.02));
                batch.ball(at, size * share, Ink::paint(*self.danger_color, 0.03));
                batch.arc(at, size, EDGE, 0.0..TAU, |_| {
                    Ink::paint(*self.edge_color, 0.3)
                });
            }
        }
    }

    fn mark_elite(&self, giant: &Giant, radius: f32, at: Vec3, batch: &mut Batch) {
        let (ring, health) = (radius * 1.45, giant.body.hp as f32 / giant.full_hp as f32);
        batch.arc(at, ring, 3.0 * EDGE, 0.0..TAU, |_| {
            Ink::paint(*self.shade_color, 0.3)
        });
        batch.arc(
            at,
            ring,
            1.5 * EDGE,
            TAU / 4.0..TAU / 4.0 + TAU * health,
            |_| Ink::paint(*self.prize_color, 0.3),
        );
    }

    /// An arrow at the screen's edge, for something outside it.
    fn point_at(&self, place: Vec2, hero: Vec2, color: Color, height: f32, batch: &mut Batch) {
        let offset = place - hero;
        let beyond = |half: Vec2| {
            offset
                .abs()
                .component_div(&half.sup(&Vec2::repeat(1.0)))
                .max()
        };
        let Some(way) = geometry::unit(offset).filter(|_| beyond(self.sight) > 1.0) else {
            return;
        };
        let at = hero + offset / beyond(self.sight * 0.72);
        for (size, color) in [(0.62, *self.shade_color), (0.42, color)] {
            let corner = |turn| {
                Vertex::inked(
                    to_world(at + geometry::rotated(way, turn) * size, height),
                    [0.0; 2],
                    Ink::paint(color, 0.0),
                )
            };
            batch.blended.triangle([0.0, 2.4, -2.4].map(corner));
        }
    }
}

impl ScriptTrait for Warnings {}

impl Drawable for Warnings {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        let Some(world @ World { hero, horde, .. }) = World::of(at.graph) else {
            return;
        };
        let (here, height) = (
            blended(hero.state.at, hero.state.step, self.blend),
            at.point(Vec3::zeros()).y,
        );
        for giant in &horde.state.crowd.giants {
            let place = blended(giant.body.at, giant.body.step, self.blend);
            match giant.attack(&world.rules.catalog) {
                Some(attack) if giant.act == Act::Warning => {
                    self.warn(giant, attack, world, height, batch)
                }
                _ if giant.boss.is_some() => {
                    self.point_at(place, here, self.danger_color.to_opaque(), height, batch)
                }
                _ => self.mark_elite(
                    giant,
                    horde.state.crowd.kind(&giant.body).radius,
                    to_world(place, height),
                    batch,
                ),
            }
        }
        for chest in horde
            .state
            .drops
            .iter()
            .filter(|drop| drop.gift == Gift::Chest)
        {
            self.point_at(chest.at, here, *self.prize_color, height, batch);
        }
    }
}
