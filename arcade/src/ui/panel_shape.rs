//! The triangles of a panel: nested outlines of one rounded rectangle, each with its own colour, and
//! bands that blend from one outline to the next.

use std::f32::consts::FRAC_PI_2;

use fyrox::gui::draw::{Draw, DrawingContext, Vertex};

use crate::prelude::*;

const FEWEST_CORNER_POINTS: f32 = 3.0;
const MOST_CORNER_POINTS: f32 = 12.0;

/// One ring of points round the rectangle.
pub struct Outline<'a> {
    /// How far outside the rectangle it lies. It is negative for one inside.
    outward: f32,
    /// Its colour at each distance from the left edge.
    color_at: &'a dyn Fn(f32) -> Color,
}

impl<'a> Outline<'a> {
    pub fn new(outward: f32, color_at: &'a dyn Fn(f32) -> Color) -> Self {
        Self { outward, color_at }
    }
}

pub struct RoundedRect {
    size: Vec2,
    radius: f32,
    corner_points: u32,
}

impl RoundedRect {
    /// Its corners get enough points to stray from the curve by about a sixth of a pixel.
    pub fn new(size: Vec2, radius: f32, half_pixel: f32) -> Self {
        let radius = radius.min(size.min() / 2.0).max(0.0);
        let points = (1.0 + (radius / half_pixel).sqrt()).ceil();
        Self {
            size,
            radius,
            // Unlike `clamp`, these also bound what is not a number.
            corner_points: FEWEST_CORNER_POINTS.max(points).min(MOST_CORNER_POINTS) as u32,
        }
    }

    /// The `outlines` go from the innermost to the outermost.
    pub fn draw(&self, context: &mut DrawingContext, outlines: &[Outline], has_middle: bool) {
        let first = context.last_vertex_index();
        for outline in outlines {
            self.push_outline(context, outline);
        }
        if has_middle {
            self.push_middle(context, first);
        }

        let ring = 4 * self.corner_points;
        for (band, pair) in (0..).zip(outlines.windows(2)) {
            if pair[1].outward <= pair[0].outward {
                continue;
            }
            let inner = first + band * ring;
            for point in 0..ring {
                let this = inner + point;
                let next = inner + (point + 1) % ring;
                context.push_triangle(this, next, next + ring);
                context.push_triangle(this, next + ring, this + ring);
            }
        }
    }

    fn push_outline(&self, context: &mut DrawingContext, outline: &Outline) {
        let Outline { outward, color_at } = *outline;
        let radius = self.radius.max(-outward).min(self.size.min() / 2.0);
        let near = Vec2::repeat(radius);
        let far = self.size.add_scalar(-radius);
        let centres = [
            far,
            Vec2::new(near.x, far.y),
            near,
            Vec2::new(far.x, near.y),
        ];

        for (corner, centre) in centres.into_iter().enumerate() {
            for point in 0..self.corner_points {
                let along = point as f32 / (self.corner_points - 1) as f32;
                let angle = (corner as f32 + along) * FRAC_PI_2;
                let pos =
                    centre + Vec2::new(angle.cos(), angle.sin()) * (radius + outward).max(0.0);
                context.push_vertex_raw(Vertex {
                    pos,
                    tex_coord: Vec2::zeros(),
                    color: color_at(pos.x),
                });
            }
        }
    }

    /// Fills the innermost outline. One fan would do, but its long slivers are slow to fill.
    fn push_middle(&self, context: &mut DrawingContext, first: u32) {
        let start_of = |corner: u32| first + corner % 4 * self.corner_points;
        for corner in 0..4 {
            let start = start_of(corner);
            let end = start + self.corner_points - 1;
            for point in start + 1..end {
                context.push_triangle(start, point, point + 1);
            }
            context.push_triangle(start, end, start_of(corner + 1));
        }
        context.push_triangle(start_of(0), start_of(1), start_of(2));
        context.push_triangle(start_of(0), start_of(2), start_of(3));
    }
}
