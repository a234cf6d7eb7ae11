//! The floor, its grid and its ring, drawn at whatever radius the rules have, and the same ring
//! round the foot of each obstacle.

use std::f32::consts::TAU;

use crate::games::rat_rumble::rules::{
    RumbleRules,
    obstacles::{self, Footprint},
};
use crate::kit::prelude::*;

const SLICES: u8 = 96;
/// Keeps the marks clear of the floor in the depth buffer.
const MARK_HEIGHT: f32 = 0.01;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3bf5be13-8099-4f11-a0df-85a1d7e372b6")]
#[visit(optional)]
pub struct Floor {
    /// The floor's colour at the centre.
    pub centre_color: Tunable<Color>,
    /// The floor's colour at the ring.
    pub edge_color: Tunable<Color>,
    /// The colour of the floor's side, below the ring.
    pub side_color: Tunable<Color>,
    /// How far the side goes down before it fades into the background, in units.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.1)]
    pub side_depth: Tunable<f32>,
    /// The grid's colour; alpha is its strength.
    pub grid_color: Tunable<Color>,
    /// The side of one square, in units.
    #[reflect(min_value = 0.25, max_value = 50.0, step = 0.25)]
    pub grid_cell: Tunable<f32>,
    /// The width of a grid line, in units.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub grid_width: Tunable<f32>,
    /// The ring's colour.
    pub ring_color: Tunable<Color>,
    /// The ring's width, in units.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.01)]
    pub ring_width: Tunable<f32>,
    /// The colour of the ring's glow; alpha is its strength.
    pub glow_color: Tunable<Color>,
    /// The width of the ring's glow, in units.
    #[reflect(min_value = 0.0, max_value = 4.0, step = 0.05)]
    pub glow_width: Tunable<f32>,
}

impl ScriptTrait for Floor {}

impl Drawable for Floor {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        let Some(rules) = at.graph.only::<RumbleRules>() else {
            return;
        };
        let radius = *rules.arena_radius;
        let rim = |slice: u8| {
            to_world(
                heading(f32::from(slice) / f32::from(SLICES) * TAU) * radius,
                0.0,
            )
        };
        let (centre, down) = (
            Vertex::unlit(Vec3::zeros(), *self.centre_color),
            Vec3::y() * -*self.side_depth,
        );
        for (from, to) in (0..SLICES).map(|slice| (rim(slice), rim(slice + 1))) {
            let [left, right] = [from, to].map(|point| Vertex::unlit(point, *self.edge_color));
            batch.sheets.triangle([centre, left, right]);
            // The camera never turns, so only the near half of the side can be seen.
            if from.z + to.z > 0.0 {
                let corners = [(from, 1.0), (to, 1.0), (to + down, 0.0), (from + down, 0.0)];
                let side = |(point, strength)| {
                    Vertex::inked(
                        point,
                        [0.0; 2],
                        Ink::paint(faded(*self.side_color, strength), 0.0),
                    )
                };
                batch.blended.quad(corners.map(side));
            }
        }

        let (cell, above) = (self.grid_cell.max(radius / 400.0), Vec3::y() * MARK_HEIGHT);
        let (lines, ink) = ((radius / cell) as i16, Ink::paint(*self.grid_color, 1.0));
        for offset in (-lines..=lines).map(|line| f32::from(line) * cell) {
            let reach = (radius * radius - offset * offset).max(0.0).sqrt();
            for (along, across) in [(Vec3::x(), Vec3::z()), (Vec3::z(), Vec3::x())] {
                let end = |sign: f32| {
                    (
                        above + across * offset + along * reach * sign,
                        across * *self.grid_width,
                        ink,
                    )
                };
                batch.strip(end(-1.0), end(1.0));
            }
        }
        let ring = Footprint {
            centre: Vec2::zeros(),
            axis: Vec2::x(),
            half: Vec2::zeros(),
            rounding: radius,
        };
        // In the editor no run has read the colliders.
        let is_started = rules.obstacles.arena_radius > 0.0;
        let placed = if is_started {
            Vec::new()
        } else {
            obstacles::placed(at.graph)
        };
        for shape in [&ring]
            .into_iter()
            .chain(&rules.obstacles.shapes)
            .chain(placed.iter().map(|(_, shape)| shape))
        {
            outline(
                shape,
                *self.glow_width / 2.0,
                Ink::light(*self.glow_color, 1.0),
                batch,
            );
            outline(
                shape,
                *self.ring_width / 2.0,
                Ink::paint(*self.ring_color, 0.6),
                batch,
            );
        }
    }
}

fn outline(shape: &Footprint, half_width: f32, ink: Ink, batch: &mut Batch) {
    let (corners, first) = (shape.corners(), shape.axis.y.atan2(shape.axis.x));
    for (index, corner) in corners.into_iter().enumerate() {
        let from = first + index as f32 * TAU / 4.0;
        batch.arc(
            to_world(corner, MARK_HEIGHT),
            shape.rounding,
            half_width,
            from..from + TAU / 4.0,
            |_| ink,
        );
        let (outward, next) = (heading(from + TAU / 4.0), corners[(index + 1) % 4]);
        let end = |point: Vec2| {
            (
                to_world(point + outward * shape.rounding, MARK_HEIGHT),
                to_world(outward * half_width, 0.0),
                ink,
            )
        };
        if next != corner {
            batch.strip(end(corner), end(next));
        }
    }
}
