//! Draws every enemy and shot on screen into the frame's one batch.

use std::f32::consts::{PI, TAU};

use super::{blended, weapon_look::has_shape};
use crate::games::survivors::rules::{
    bestiary::{Kind, Shape},
    horde::{Enemy, Giant, Stance},
    world::World,
};
use crate::kit::prelude::*;

/// Enemies lie at this many heights, so that two that overlap do not flicker as their order changes.
const LEVELS: u32 = 32;
const LEVEL_HEIGHT: f32 = 0.02;
/// Towards the light, on the ground.
const LIGHT: Vec2 = Vec2::new(-0.6, 0.8);

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5b48587d-4d97-4a43-9e04-11fa91595684")]
#[visit(optional)]
pub struct EnemySprites {
    /// How much darker a body's far side is than its lit side, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub shading: Tunable<f32>,
    /// An eye's size, as a share of the body's radius.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub eye_size: Tunable<f32>,
    /// How far an enemy rocks as it walks, in degrees.
    #[reflect(min_value = 0.0, max_value = 90.0, step = 1.0)]
    pub waddle: Tunable<f32>,
    /// Covers an enemy that is hit, as strongly as its alpha.
    pub hit_color: Tunable<Color>,
    /// The line that a charger is about to take.
    pub warning_color: Tunable<Color>,
    /// The glow round a shot.
    pub shot_color: Tunable<Color>,
    /// A shot's middle.
    pub shot_core_color: Tunable<Color>,
    /// Tints an enemy that is slowed, as strongly as its alpha.
    pub chill_color: Tunable<Color>,
    /// Tints an enemy that burns, as strongly as its alpha.
    pub burn_color: Tunable<Color>,
    /// How high shots and warnings lie above the enemies, which decides what they cover.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub shot_height: Tunable<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub blend: f32,
    #[visit(skip)]
    #[reflect(hidden)]
    pub may_flash: bool,
}

/// A kind's body, looking along +x.
struct Outline {
    /// Each facet's two outer corners, and the way that it slopes.
    facets: Vec<(Vec2, Vec2, Vec2)>,
    eyes: Vec<[Vec2; 3]>,
}

impl EnemySprites {
    fn outline(&self, kind: &Kind, shape: &Shape) -> Outline {
        let pitch = TAU / kind.corners as f32;
        let first = if shape.nose > 0.0 { 0.0 } else { pitch / 2.0 };
        // Corners jut out a little, so that the outline covers about as much as the body does.
        let outer =
            kind.radius * (1.0 + shape.spikes * 0.4) / (PI / kind.corners as f32).cos().sqrt();
        let mut rim = Vec::new();
        for corner in 0..kind.corners {
            let angle = first + pitch * corner as f32;
            rim.push(
                heading(angle)
                    * (outer
                        + if corner == 0 {
                            kind.radius * shape.nose
                        } else {
                            0.0
                        }),
            );
            let notch = outer * (pitch / 2.0).cos() * (1.0 - shape.spikes);
            rim.extend((shape.spikes > 0.0).then(|| heading(angle + pitch / 2.0) * notch));
        }
        let facet = |(from, to): (&Vec2, &Vec2)| {
            (
                *from,
                *to,
                geometry::unit(Vec2::new(to.y - from.y, from.x - to.x)).unwrap_or_default(),
            )
        };
        let size = kind.radius * *self.eye_size;
        let eye = |index: u32| {
            let side = index as f32 * 2.0 - (shape.eyes - 1) as f32;
            let corners = if side == 0.0 {
                [[1.3, 0.0], [-0.8, 0.9], [-0.8, -0.9]]
            } else {
                [[1.5, side * 0.35], [0.9, side * 1.9], [-0.3, side * 0.9]]
            };
            corners.map(|corner| Vec2::from(corner) * size)
        };
        Outline {
            facets: rim
                .iter()
                .zip(rim.iter().cycle().skip(1))
                .map(facet)
                .collect(),
            eyes: (0..shape.eyes).map(eye).collect(),
        }
    }

    fn draw_enemy(
        &self,
        enemy: &Enemy,
        outline: &Outline,
        world: World,
        floor: f32,
        batch: &mut Batch,
    ) {
        let (horde, kind) = (world.horde, world.horde.state.crowd.kind(enemy));
        let at = blended(enemy.at, enemy.step, self.blend);
        let stance = horde.charge.timing().stance(enemy, kind, horde.state.clock);
        let facing = if stance == Stance::Walking {
            let toward = geometry::unit(world.hero.state.at - enemy.at).unwrap_or(Vec2::x());
            let stride =
                (horde.state.clock.wrapping_add(enemy.id.wrapping_mul(397)) % 1024) as f32 / 256.0;
            toward
                + geometry::left_of(toward)
                    * ((stride - 2.0).abs() - 1.0)
                    * self.waddle.to_radians()
        } else {
            enemy.aim()
        };
        if stance == Stance::WindingUp {
            let length = *horde.charge.speed * *horde.charge.seconds;
            let side = to_world(geometry::left_of(facing) * kind.radius, 0.0);
            let end = |point, strength| {
                (
                    to_world(point, floor + *self.shot_height),
                    side,
                    Ink::paint(faded(*self.warning_color, strength), 0.3),
                )
            };
            batch.strip(
                end(at + facing * kind.radius, 1.0),
                end(at + facing * length, 0.15),
            );
        }
        let flash = if self.may_flash {
            f32::from(enemy.reeling) / f32::from(horde.reel_ticks())
        } else {
            0.0
        };
        let tints = [
            (*self.chill_color, f32::from(enemy.chill > 0)),
            (*self.burn_color, f32::from(enemy.burn_pulses > 0)),
            (*self.hit_color, flash.min(1.0)),
        ];
        let body = tints
            .into_iter()
            .filter(|(_, strength)| *strength > 0.0)
            .fold(kind.color, |body, (tint, strength)| {
                body.lerp(tint.to_opaque(), strength * f32::from(tint.a) / 255.0)
            });
        let level = if kind.radius > horde.state.crowd.widest {
            LEVELS
        } else {
            enemy.id % LEVELS
        };
        let height = floor + level as f32 * LEVEL_HEIGHT;
        let turned = |point: Vec2| facing * point.x + geometry::left_of(facing) * point.y;
        let light = Vec2::new(facing.dot(&LIGHT), facing.perp(&LIGHT));
        for (from, to, slope) in &outline.facets {
            let color = body.lerp(
                Color::BLACK,
                *self.shading * (0.5 - 0.5 * slope.dot(&light)).clamp(0.0, 1.0),
            );
            let corners = [at, at + turned(*from), at + turned(*to)];
            batch
                .sheets
                .triangle(corners.map(|corner| Vertex::unlit(to_world(corner, height), color)));
        }
        for eye in &outline.eyes {
            let vertex = |corner| {
                Vertex::unlit(
                    to_world(at + turned(corner), height + LEVEL_HEIGHT / 2.0),
                    kind.eyes,
                )
            };
            batch.sheets.triangle(eye.map(vertex));
        }
    }
}

impl ScriptTrait for EnemySprites {}

impl Drawable for EnemySprites {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        let Some(world) = World::of(at.graph) else {
            return;
        };
        let (horde, crowd, floor) = (
            world.horde,
            &world.horde.state.crowd,
            at.point(Vec3::zeros()).y,
        );
        let (here, half) = (
            world.hero.state.at,
            (*world.rules.view / 2.0).add_scalar(2.0 * crowd.widest + 0.5),
        );
        let is_on_screen = |point: Vec2| (point - here).abs() <= half;
        let mut outlines: Vec<Option<Outline>> = crowd.kinds.iter().map(|_| None).collect();
        let has_model = |giant: &&Giant| {
            giant
                .boss
                .is_some_and(|boss| has_shape(at.graph, world.rules.catalog.bosses[boss].node))
        };
        let small = crowd
            .small_within(here, half.norm())
            .filter(|enemy| is_on_screen(enemy.at));
        for enemy in small.chain(
            crowd
                .giants
                .iter()
                .filter(|giant| !has_model(giant))
                .map(|giant| &giant.body),
        ) {
            let kind = crowd.kind(enemy);
            let outline = outlines[usize::from(enemy.kind)].get_or_insert_with(|| {
                self.outline(
                    kind,
                    &world
                        .content
                        .bestiary
                        .shapes
                        .get(kind.shape)
                        .cloned()
                        .unwrap_or_default(),
                )
            });
            self.draw_enemy(enemy, outline, world, floor, batch);
        }
        for shot in horde
            .state
            .shots
            .iter()
            .filter(|shot| is_on_screen(shot.at))
        {
            let centre = to_world(
                blended(shot.at, shot.step, self.blend),
                floor + *self.shot_height,
            );
            let radius = shot.radius;
            batch.ball(
                centre,
                radius * 2.6,
                Ink::paint(Color::from_rgba(0, 0, 0, 220), 0.6),
            );
            batch.ball(centre, radius * 1.7, Ink::paint(*self.shot_color, 0.35));
            batch.ball(centre, radius * 0.9, Ink::paint(*self.shot_core_color, 0.3));
        }
    }
}
