//! The ground's pattern: patches, grass and flowers that stay put, so that motion shows.

use std::f32::consts::TAU;

use crate::games::survivors::rules::world::World;
use crate::kit::prelude::*;

const PATCH_CORNERS: u32 = 9;
/// Each blade of a tuft: its foot and its tip, against the tuft's size.
const BLADES: [(f32, [f32; 2]); 3] = [
    (-0.28, [-0.65, 0.7]),
    (0.0, [0.05, 1.0]),
    (0.28, [0.7, 0.6]),
];

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "b8a4436d-c751-4081-bbaa-534abe29d532")]
#[visit(optional)]
pub struct Ground {
    /// The colour of the broad patches. The ground itself is the Atmosphere's background.
    pub patch_color: Tunable<Color>,
    /// The distance between patches, in units.
    #[reflect(min_value = 2.0, max_value = 100.0, step = 0.5)]
    pub patch_spacing: Tunable<f32>,
    /// The largest patch's radius, in units.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
    pub patch_radius: Tunable<f32>,
    /// The colour of the grass.
    pub tuft_color: Tunable<Color>,
    /// The distance between tufts, in units.
    #[reflect(min_value = 0.5, max_value = 100.0, step = 0.1)]
    pub tuft_spacing: Tunable<f32>,
    /// The tallest tuft, in units.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub tuft_size: Tunable<f32>,
    /// The colour of the flowers.
    pub flower_color: Tunable<Color>,
    /// The share of the tufts that are flowers instead, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub flower_share: Tunable<f32>,
}

impl ScriptTrait for Ground {}

impl Drawable for Ground {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        let Some(world) = World::of(at.graph) else {
            return;
        };
        let (field, here, floor) = (
            world.content.field,
            world.hero.state.at,
            at.point(Vec3::zeros()).y,
        );
        let half = (*world.rules.view / 2.0).add_scalar(1.0);
        let mut triangle = |corners: [Vec2; 3], height: f32, color: Color| {
            batch.sheets.triangle(
                corners.map(|corner| Vertex::unlit(to_world(corner, floor + height), color)),
            );
        };
        for mut tile in field.tiles(
            self.patch_spacing.max(2.0),
            here,
            half.add_scalar(*self.patch_radius),
        ) {
            let (centre, radius) = (
                tile.spot(*self.patch_spacing / 2.0),
                *self.patch_radius * (0.4 + 0.6 * tile.random.unit()),
            );
            let rim: [Vec2; PATCH_CORNERS as usize] = std::array::from_fn(|corner| {
                centre
                    + heading(TAU * corner as f32 / PATCH_CORNERS as f32)
                        * radius
                        * (0.75 + 0.25 * tile.random.unit())
            });
            for (index, corner) in rim.iter().enumerate() {
                triangle(
                    [centre, *corner, rim[(index + 1) % rim.len()]],
                    0.0,
                    *self.patch_color,
                );
            }
        }
        for mut tile in field.tiles(self.tuft_spacing.max(0.5), here, half) {
            let (foot, size) = (
                tile.spot(*self.tuft_spacing * 0.4),
                *self.tuft_size * (0.55 + 0.45 * tile.random.unit()),
            );
            let point = |x: f32, y: f32| foot + Vec2::new(x, y) * size;
            if tile.random.unit() < *self.flower_share {
                for tip in [0.32, -0.32] {
                    triangle(
                        [point(-0.32, 0.0), point(0.32, 0.0), point(0.0, tip)],
                        0.1,
                        *self.flower_color,
                    );
                }
                continue;
            }
            for (base, [x, y]) in BLADES {
                triangle(
                    [
                        point(base - 0.13, 0.0),
                        point(base + 0.13, 0.0),
                        point(x, y),
                    ],
                    0.1,
                    *self.tuft_color,
                );
            }
        }
    }
}
