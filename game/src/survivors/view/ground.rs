//! The Ground script, which draws patches, grass and flowers that stay put, so that motion shows.
//!
//! Like the obstacles, none of it is stored. Each frame asks the landscape for the tiles in view, and
//! draws one patch or tuft in each from that tile's own random numbers. It draws the landscape's walls too.

use std::f32::consts::TAU;

use arcade::view::*;

use super::outlook;
use crate::survivors::rules::{landscape::Tile, world::World};

const PATCH_CORNERS: usize = 9;
/// Grass and flowers lie this far above the patches, in units.
const TUFT_HEIGHT: f32 = 0.1;
/// No corner of a tuft is further from its foot than this many times its size.
const TUFT_REACH: f32 = 1.1;
/// What lies beyond the walls covers the grass, and the walls cover that.
const BEYOND_HEIGHT: f32 = 0.13;
const WALL_HEIGHT: f32 = 0.16;
/// What lies beyond the walls is drawn this deep, which is more than any view shows, in units.
const BEYOND_DEPTH: f32 = 100.0;

/// The triangles of a tuft of grass, and of a flower, for a size of 1.
const BLADES: [[[f32; 2]; 3]; 3] = [
    [[-0.41, 0.0], [-0.15, 0.0], [-0.65, 0.7]],
    [[-0.13, 0.0], [0.13, 0.0], [0.05, 1.0]],
    [[0.15, 0.0], [0.41, 0.0], [0.7, 0.6]],
];
const PETALS: [[[f32; 2]; 3]; 2] = [
    [[-0.32, 0.0], [0.32, 0.0], [0.0, 0.32]],
    [[-0.32, 0.0], [0.32, 0.0], [0.0, -0.32]],
];

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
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
    /// The colour of the Landscape's walls.
    pub wall_color: Tunable<Color>,
    /// How thick they are drawn, in units. With 0 they are not, and you can build your own.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
    pub wall_thickness: Tunable<f32>,
    /// The colour of all that lies beyond them.
    pub beyond_color: Tunable<Color>,
}

impl Default for Ground {
    fn default() -> Self {
        Self {
            patch_color: Color::from_rgba(16, 36, 39, 255).into(),
            patch_spacing: 5.0.into(),
            patch_radius: 2.3.into(),
            tuft_color: Color::from_rgba(36, 82, 74, 255).into(),
            tuft_spacing: 1.7.into(),
            tuft_size: 0.32.into(),
            flower_color: Color::from_rgba(70, 104, 140, 255).into(),
            flower_share: 0.25.into(),
            wall_color: Color::opaque(74, 96, 118).into(),
            wall_thickness: 0.6.into(),
            beyond_color: Color::opaque(4, 8, 11).into(),
        }
    }
}

impl ScriptTrait for Ground {}

impl Drawable for Ground {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        let Some(world) = World::of(at.graph) else {
            return;
        };
        let landscape = world.content.landscape;
        let centre = world.frame().centre;
        let half = outlook::half(world, at.graph).add_scalar(1.0);
        let floor = at.point(Vec3::zeros()).y;

        for tile in landscape.tiles(
            self.patch_spacing.max(2.0),
            centre,
            half.add_scalar(*self.patch_radius),
        ) {
            self.draw_patch(tile, floor, batch);
        }
        for tile in landscape.tiles(self.tuft_spacing.max(0.5), centre, half) {
            self.draw_tuft(tile, floor + TUFT_HEIGHT, batch);
        }
        if let Some(walls) = landscape.half_walls() {
            let border = Border { walls, centre };
            border.draw(
                BEYOND_DEPTH,
                floor + BEYOND_HEIGHT,
                *self.beyond_color,
                batch,
            );
            border.draw(
                *self.wall_thickness,
                floor + WALL_HEIGHT,
                *self.wall_color,
                batch,
            );
        }
    }
}

impl Ground {
    fn draw_patch(&self, mut tile: Tile, height: f32, batch: &mut Batch) {
        let centre = tile.spot(*self.patch_spacing / 2.0);
        let radius = *self.patch_radius * (0.4 + 0.6 * tile.random.unit());
        if !batch.camera.sees(to_world(centre, height), radius) {
            return;
        }

        let mut rim = [centre; PATCH_CORNERS];
        for (index, corner) in rim.iter_mut().enumerate() {
            let way = heading(TAU * index as f32 / PATCH_CORNERS as f32);
            *corner += way * radius * (0.75 + 0.25 * tile.random.unit());
        }
        for (index, &corner) in rim.iter().enumerate() {
            let next = rim[(index + 1) % PATCH_CORNERS];
            triangle([centre, corner, next], height, *self.patch_color, batch);
        }
    }

    fn draw_tuft(&self, mut tile: Tile, height: f32, batch: &mut Batch) {
        let foot = tile.spot(*self.tuft_spacing * 0.4);
        let size = *self.tuft_size * (0.55 + 0.45 * tile.random.unit());
        if !batch.camera.sees(to_world(foot, height), size * TUFT_REACH) {
            return;
        }

        let is_flower = tile.random.unit() < *self.flower_share;
        let triangles: &[_] = if is_flower { &PETALS } else { &BLADES };
        let color = if is_flower {
            *self.flower_color
        } else {
            *self.tuft_color
        };

        for corners in triangles {
            let placed = corners.map(|corner| foot + Vec2::from(corner) * size);
            triangle(placed, height, color, batch);
        }
    }
}

/// The ground just outside the walls.
struct Border {
    /// Half the size of the ground between them. It is infinite along an axis with no walls.
    walls: Vec2,
    /// The middle of the view.
    centre: Vec2,
}

impl Border {
    fn draw(&self, depth: f32, height: f32, color: Color, batch: &mut Batch) {
        for axis in (0..2).filter(|axis| self.walls[*axis].is_finite()) {
            // An endless wall is drawn only about the view.
            let other = 1 - axis;
            let mut middle = 0.0;
            let mut half_length = self.walls[other] + depth;
            if half_length.is_infinite() {
                middle = self.centre[other];
                half_length = BEYOND_DEPTH;
            }

            for side in [-1.0, 1.0] {
                let corner = |out: f32, along: f32| {
                    let across = Vec2::ith(axis, side * (self.walls[axis] + out));
                    let point = across + Vec2::ith(other, middle + along);
                    Vertex::unlit(to_world(point, height), color)
                };
                batch.sheets.quad([
                    corner(0.0, -half_length),
                    corner(0.0, half_length),
                    corner(depth, half_length),
                    corner(depth, -half_length),
                ]);
            }
        }
    }
}

fn triangle(corners: [Vec2; 3], height: f32, color: Color, batch: &mut Batch) {
    let vertices = corners.map(|corner| Vertex::unlit(to_world(corner, height), color));
    batch.sheets.triangle(vertices);
}
