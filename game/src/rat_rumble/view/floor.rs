//! The arena's floor, which draws itself in whatever shape and size the rules have.
//!
//! It is a disc or a rectangle with a side that fades into the background, a grid, and a glowing ring at
//! the wall. The same ring goes round the foot of each obstacle that stays where it is. A floor between
//! walls is the designer's own, so nothing is drawn for it.

use std::f32::consts::TAU;

use arcade::view::*;

use crate::rat_rumble::rules::{
    RumbleRules,
    floor::{Edge, FloorPlan},
    obstacles,
};

/// The floor's rim has this many sides.
const SLICES: u8 = 96;
/// Long thin triangles are slow to draw in software, so one from the centre spans this many sides, and
/// slivers fill the rest. It leaves a multiple of 8 triangles, so that a rectangle has its corners.
const SLICES_IN_A_WEDGE: u8 = 6;
/// However small its squares, the grid has no more than this many between the centre and the wall.
const MOST_CELLS: f32 = 400.0;
/// The grid and the rings are this far above the floor, so that it never flickers through them.
const MARK_HEIGHT: f32 = 0.01;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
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

impl Default for Floor {
    fn default() -> Self {
        Self {
            centre_color: Color::opaque(0x1b, 0x2a, 0x5c).into(),
            edge_color: Color::opaque(0x11, 0x1a, 0x40).into(),
            side_color: Color::from_rgba(0x1b, 0x3a, 0x8c, 0x90).into(),
            side_depth: 2.4.into(),
            grid_color: Color::from_rgba(0x5f, 0x8c, 0xff, 0x26).into(),
            grid_cell: 1.5.into(),
            grid_width: 0.035.into(),
            ring_color: Color::opaque(0x8f, 0xd0, 0xff).into(),
            ring_width: 0.11.into(),
            glow_color: Color::from_rgba(0x2f, 0x6b, 0xff, 0x66).into(),
            glow_width: 1.3.into(),
        }
    }
}

impl Drawable for Floor {
    fn draw(&self, at: &Placement, batch: &mut Batch) {
        let Some(rules) = at.graph.only::<RumbleRules>() else {
            return;
        };
        if *rules.floor == FloorPlan::BetweenWalls {
            return;
        }
        let edge = rules.floor.edge(*rules.arena_radius, &[]);
        self.draw_ground(edge, batch);
        self.draw_grid(edge, batch);

        let wall = match edge {
            Edge::Disc(radius) => Footprint::circle(Vec2::zeros(), radius),
            Edge::Rectangle { centre, half } => Footprint {
                half,
                ..Footprint::circle(centre, 0.0)
            },
        };
        self.draw_ring(&wall, batch);

        // A run has its own obstacles. In the editor there is no run, so the colliders are read.
        let is_in_a_run = rules.obstacles.edge != Edge::default();
        if is_in_a_run {
            for shape in rules.obstacles.permanent() {
                self.draw_ring(shape, batch);
            }
        } else {
            for (_, shape) in obstacles::placed(at.graph) {
                self.draw_ring(&shape, batch);
            }
        }
    }
}

impl Floor {
    fn draw_ground(&self, edge: Edge, batch: &mut Batch) {
        let rim_point = |slice: u8| {
            let angle = f32::from(slice) / f32::from(SLICES) * TAU;
            to_world(edge.towards(heading(angle), 1.0), 0.0)
        };
        let side_vertex = |point: Vec3, strength: f32| {
            let ink = Ink::paint(faded(*self.side_color, strength), 0.0);
            Vertex::inked(point, [0.0; 2], ink)
        };
        let down = Vec3::y() * -*self.side_depth;

        for slice in 0..SLICES {
            let from = rim_point(slice);
            let to = rim_point(slice + 1);
            let on_rim = |point: Vec3| Vertex::unlit(point, *self.edge_color);
            let first_of_wedge = slice - slice % SLICES_IN_A_WEDGE;
            if slice == first_of_wedge {
                let centre = Vertex::unlit(Vec3::zeros(), *self.centre_color);
                let end = rim_point(slice + SLICES_IN_A_WEDGE);
                batch.sheets.triangle([centre, on_rim(from), on_rim(end)]);
            } else {
                let sliver = [rim_point(first_of_wedge), from, to];
                batch.sheets.triangle(sliver.map(on_rim));
            }

            // The camera never turns, so only the near half of the side can be seen.
            if from.z + to.z > 0.0 {
                batch.blended.quad([
                    side_vertex(from, 1.0),
                    side_vertex(to, 1.0),
                    side_vertex(to + down, 0.0),
                    side_vertex(from + down, 0.0),
                ]);
            }
        }
    }

    fn draw_grid(&self, edge: Edge, batch: &mut Batch) {
        let radius = edge.half().max();
        let cell = self.grid_cell.max(radius / MOST_CELLS);
        let last_line = (radius / cell) as i16;
        let ink = Ink::paint(*self.grid_color, 1.0);

        for line in -last_line..=last_line {
            let offset = f32::from(line) * cell;
            for (along, across) in [(Vec3::x(), Vec3::z()), (Vec3::z(), Vec3::x())] {
                let size = to_world(edge.half(), 0.0).abs();
                if offset.abs() > size.dot(&across) {
                    continue;
                }
                let half_length = match edge {
                    Edge::Disc(_) => (radius * radius - offset * offset).max(0.0).sqrt(),
                    Edge::Rectangle { .. } => size.dot(&along),
                };
                let middle = Vec3::y() * MARK_HEIGHT + across * offset;
                let side = across * *self.grid_width;
                batch.strip(
                    StripEnd::new(middle - along * half_length, side, ink),
                    StripEnd::new(middle + along * half_length, side, ink),
                );
            }
        }
    }

    fn draw_ring(&self, shape: &Footprint, batch: &mut Batch) {
        let glow = Ink::light(*self.glow_color, 1.0);
        let line = Ink::paint(*self.ring_color, 0.6);
        draw_outline(shape, *self.glow_width / 2.0, glow, batch);
        draw_outline(shape, *self.ring_width / 2.0, line, batch);
    }
}

/// A footprint is a box with round corners, so its outline is four quarter circles and four sides.
fn draw_outline(shape: &Footprint, half_width: f32, ink: Ink, batch: &mut Batch) {
    const QUARTER_TURN: f32 = TAU / 4.0;
    let corners = shape.corners();
    let first_angle = shape.axis.y.atan2(shape.axis.x);

    for (index, corner) in corners.into_iter().enumerate() {
        let from = first_angle + index as f32 * QUARTER_TURN;
        let to = from + QUARTER_TURN;
        let centre = to_world(corner, MARK_HEIGHT);
        batch.arc(centre, shape.rounding, half_width, from..to, |_| ink);

        let next_corner = corners[(index + 1) % 4];
        if next_corner != corner {
            let outward = heading(to);
            let start = to_world(corner + outward * shape.rounding, MARK_HEIGHT);
            let end = to_world(next_corner + outward * shape.rounding, MARK_HEIGHT);
            let side = to_world(outward * half_width, 0.0);
            batch.strip(
                StripEnd::new(start, side, ink),
                StripEnd::new(end, side, ink),
            );
        }
    }
}

impl ScriptTrait for Floor {}
