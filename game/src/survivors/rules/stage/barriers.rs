//! A stage's walls and placed obstacles, and how they stop a round body.

use arcade::rules::*;

/// A body may overlap a barrier by this much and still count as clear of it, in units.
const SLACK: f32 = 0.01;
/// The search for a clear place tries this many on each ring.
const PLACES_ON_A_RING: usize = 16;
/// Each ring is this many times as wide as the last.
const RING_GROWTH: f32 = 1.2;
/// The radii of the first ring and the last, in units. The last is wider than any obstacle.
const NARROWEST_RING: f32 = 0.25;
pub(super) const WIDEST_RING: f32 = 50_000.0;
/// No level has nearly this many shapes, with those of its logic.
const MOST_SHAPES: usize = 20_000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Barriers {
    /// Half the size of the walled ground, which has the scene's origin as its middle. It is infinite
    /// along an axis that has no walls.
    pub walls: Option<Vec2>,
    pub shapes: Vec<Footprint>,
}

impl Barriers {
    pub(super) fn is_sound(&self) -> bool {
        let is_sound = |shape: &Footprint| {
            soundness::vectors(&[shape.centre], soundness::FURTHEST)
                && soundness::directions(&[shape.axis])
                && soundness::sizes(&[shape.half.x, shape.half.y, shape.rounding], WIDEST_RING)
        };
        self.shapes.len() <= MOST_SHAPES && self.shapes.iter().all(is_sound)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.walls.is_none() && self.shapes.is_empty()
    }

    /// The nearest place to `at` where a body is within the walls.
    #[inline]
    pub fn within_walls(&self, at: Vec2, radius: f32) -> Vec2 {
        let Some(walls) = self.walls else {
            return at;
        };
        let limit = walls.map(|half| (half - radius).max(0.0));
        Vec2::new(at.x.clamp(-limit.x, limit.x), at.y.clamp(-limit.y, limit.y))
    }

    /// Whether a body is within the walls, and outside every obstacle.
    #[inline]
    pub fn is_clear(&self, at: Vec2, radius: f32) -> bool {
        self.within_walls(at, radius - SLACK) == at
            && !self.shapes.iter().any(|shape| overlaps(shape, at, radius))
    }

    /// Where a body that is clear ends up after a short step, sliding along what it meets.
    pub fn slide(&self, from: Vec2, mut step: Vec2, radius: f32) -> Vec2 {
        let reach = radius + step.norm() + SLACK;
        for shape in &self.shapes {
            if overlaps(shape, from, reach) {
                step = step_past(shape, from, step, radius);
            }
        }
        let to = self.within_walls(from + step, radius);
        // In a sharp corner, one side turns the step into the other.
        if self.is_clear(to, radius) { to } else { from }
    }

    /// A place near `at` where a body is clear. If the stage has none, it is only within the walls.
    pub fn clear_place_near(&self, at: Vec2, radius: f32) -> Vec2 {
        if self.is_clear(at, radius) {
            return at;
        }
        let start = self.within_walls(at, radius);
        let mut pushed_out = start;
        for shape in &self.shapes {
            if overlaps(shape, pushed_out, radius) {
                pushed_out += step_past(shape, pushed_out, Vec2::zeros(), radius);
            }
        }
        if self.is_clear(pushed_out, radius) {
            return pushed_out;
        }

        let mut ring = NARROWEST_RING;
        let mut tried = 0;
        while ring < WIDEST_RING {
            for _ in 0..PLACES_ON_A_RING {
                let place = start + geometry::spread_heading(tried) * ring;
                let place = self.within_walls(place, radius);
                if self.is_clear(place, radius) {
                    return place;
                }
                tried += 1;
            }
            ring *= RING_GROWTH;
        }
        start
    }
}

/// Whether a body is deeper in a shape than the slack allows.
#[inline]
pub fn overlaps(shape: &Footprint, at: Vec2, radius: f32) -> bool {
    grown(shape, (radius - SLACK).max(0.0)).contains(at)
}

/// A shape that reaches this much further on every side.
#[inline]
pub fn grown(shape: &Footprint, by: f32) -> Footprint {
    Footprint {
        rounding: shape.rounding + by,
        ..*shape
    }
}

/// Half the size of the upright box round a shape.
pub fn half_size(shape: &Footprint) -> Vec2 {
    Vec2::new(
        shape.half_width_along(Vec2::x()),
        shape.half_width_along(Vec2::y()),
    )
}

/// A body's step, less the part of it that would go into a shape. However thin that is, no step crosses it.
#[inline]
pub fn step_past(shape: &Footprint, at: Vec2, step: Vec2, radius: f32) -> Vec2 {
    let (distance, outward) = shape.clearance(at);
    let depth = radius - distance - step.dot(&outward);
    step + outward * depth.max(0.0)
}
