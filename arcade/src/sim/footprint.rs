//! The ground that one collider covers: a box with rounded corners, which can also be a circle or a capsule.

use fyrox::scene::collider::{Collider, ColliderShape};

use super::geometry::{self, on_ground};
use crate::prelude::*;

/// A collider is in an actor's way if any of it lies between these two heights, in units.
const LOWEST_IN_THE_WAY: f32 = 0.05;
const HIGHEST_IN_THE_WAY: f32 = 1.0;
/// The limit on a footprint's size, and on its distance from the middle of the level, in units.
const LARGEST: f32 = 10_000.0;

/// A shape on the ground: a box with rounded corners. Replays store the fields under these names.
#[derive(Visit, Reflect, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Footprint {
    /// Its middle.
    pub centre: Vec2,
    /// The direction of the box's length.
    pub axis: Vec2,
    /// Half of its length and width, without the rounding.
    pub half: Vec2,
    /// How far it reaches beyond the box on every side.
    pub rounding: f32,
}

impl Default for Footprint {
    fn default() -> Self {
        Self::circle(Vec2::zeros(), 0.0)
    }
}

/// The space that a collider takes up: its footprint, between two heights.
#[derive(Visit, Reflect, Clone, Copy, Debug, Default, PartialEq)]
pub struct Volume {
    /// The ground that it covers.
    pub footprint: Footprint,
    /// The height of its lowest point.
    pub bottom: f32,
    /// The height of its highest point.
    pub top: f32,
}

impl Volume {
    /// Reads a collider, sensor or not. The error is the designer's warning.
    pub fn of(graph: &Graph, collider: &Collider) -> Result<Self, &'static str> {
        let transform = graph.world_transform(collider.handle());
        let Some(solid) = Solid::of(collider.shape(), transform) else {
            return Err(
                "only a ball, cylinder, capsule or cuboid is an obstacle or a zone; choose one of those shapes",
            );
        };
        let footprint = solid.footprint();
        if !footprint.is_sane() {
            return Err("its place or size is over 10,000 units; type it anew");
        }
        Ok(Self {
            footprint,
            bottom: solid.centre.y - solid.half_height(),
            top: solid.centre.y + solid.half_height(),
        })
    }

    /// The same volume, somewhere else.
    #[inline]
    pub fn shifted(mut self, by: Vec3) -> Self {
        self.footprint.centre += on_ground(by);
        self.bottom += by.y;
        self.top += by.y;
        self
    }

    /// Whether, as an obstacle, it stops actors. They walk over a low one, and under a high one.
    pub fn is_in_the_way(&self) -> bool {
        self.top >= LOWEST_IN_THE_WAY && self.bottom <= HIGHEST_IN_THE_WAY
    }

    /// Whether, as a zone, it reaches actors. A puddle that lies flat on the floor does.
    #[inline]
    pub fn reaches_actors(&self) -> bool {
        self.top >= -LOWEST_IN_THE_WAY && self.bottom <= HIGHEST_IN_THE_WAY
    }
}

/// A collider in the scene's space, as a box with rounded corners.
struct Solid {
    centre: Vec3,
    /// From the centre to the middles of the box's faces. A ball has none, and a capsule one.
    half_edges: Vec<Vec3>,
    rounding_on_ground: f32,
    rounding_upwards: f32,
}

impl Solid {
    /// Reads a collider's shape. It is `None` for a shape that is no obstacle.
    fn of(shape: &ColliderShape, transform: Matrix4<f32>) -> Option<Self> {
        let x = transform.transform_vector(&Vec3::x());
        let y = transform.transform_vector(&Vec3::y());
        let z = transform.transform_vector(&Vec3::z());
        let scale_on_ground = [x, y, z]
            .iter()
            .map(|axis| on_ground(*axis).norm())
            .fold(0.0, f32::max);
        let is_upright = on_ground(y).norm() < 0.01 * y.norm();

        let mut solid = Self {
            centre: transform.column(3).xyz(),
            half_edges: Vec::new(),
            rounding_on_ground: 0.0,
            rounding_upwards: 0.0,
        };
        match shape {
            ColliderShape::Ball(ball) => {
                solid.rounding_on_ground = ball.radius * scale_on_ground;
                solid.rounding_upwards = ball.radius * y.norm();
            }
            ColliderShape::Cylinder(cylinder) if is_upright => {
                solid.half_edges = vec![y * cylinder.half_height];
                solid.rounding_on_ground = cylinder.radius * scale_on_ground;
            }
            ColliderShape::Cylinder(cylinder) => {
                let radius = cylinder.radius;
                solid.half_edges = vec![y * cylinder.half_height, x * radius, z * radius];
            }
            ColliderShape::Cuboid(cuboid) => {
                let half = cuboid.half_extents;
                solid.half_edges = vec![x * half.x, y * half.y, z * half.z];
            }
            ColliderShape::Capsule(capsule) => {
                let middle = (capsule.begin + capsule.end) / 2.0;
                let half_length = (capsule.end - capsule.begin) / 2.0;
                solid.centre += transform.transform_vector(&middle);
                solid.half_edges = vec![transform.transform_vector(&half_length)];
                solid.rounding_on_ground = capsule.radius * scale_on_ground;
                solid.rounding_upwards = capsule.radius * y.norm();
            }
            _ => return None,
        }
        Some(solid)
    }

    fn half_height(&self) -> f32 {
        let box_height: f32 = self.half_edges.iter().map(|edge| edge.y.abs()).sum();
        self.rounding_upwards + box_height
    }

    /// A tilted one takes the box round its shadow.
    fn footprint(&self) -> Footprint {
        let edges: Vec<_> = self.half_edges.iter().copied().map(on_ground).collect();
        let longest = edges.iter().max_by(|a, b| a.norm().total_cmp(&b.norm()));
        let axis = longest.and_then(|edge| geometry::unit(*edge));
        let axis = axis.unwrap_or(Vec2::x());

        let mut half = Vec2::zeros();
        for edge in &edges {
            half += Vec2::new(axis.dot(edge), axis.perp(edge)).abs();
        }
        Footprint {
            centre: on_ground(self.centre),
            axis,
            half,
            rounding: self.rounding_on_ground.abs(),
        }
    }
}

impl Footprint {
    /// A disc.
    pub fn circle(centre: Vec2, radius: f32) -> Self {
        Self {
            centre,
            axis: Vec2::x(),
            half: Vec2::zeros(),
            rounding: radius,
        }
    }

    /// The ground that an obstacle covers. The error is the warning for a collider that is no obstacle.
    pub fn of(graph: &Graph, collider: &Collider) -> Result<Self, &'static str> {
        if collider.is_sensor() {
            return Err("it is a zone; untick Is Sensor to make it an obstacle");
        }
        let volume = Volume::of(graph, collider)?;
        if !volume.is_in_the_way() {
            return Err(
                "it lies under the floor or over the actors' heads, so it is no obstacle; move it, or delete it",
            );
        }
        Ok(volume.footprint)
    }

    /// Whether a point is in it, or on its edge.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        let past_sides = self.local(point).abs() - self.half;
        past_sides.sup(&Vec2::zeros()).norm_squared() <= self.rounding * self.rounding
    }

    /// Whether its numbers are such as a level can have. One from a file may not be.
    pub fn is_sane(&self) -> bool {
        let sizes = [self.centre.norm(), self.half.x, self.half.y, self.rounding];
        let has_unit_axis = (self.axis.norm() - 1.0).abs() < 0.01;
        has_unit_axis && sizes.iter().all(|size| (0.0..=LARGEST).contains(size))
    }

    /// How far a point is outside it, or less than 0 inside.
    #[inline]
    pub fn distance_to(&self, point: Vec2) -> f32 {
        let (distance, _) = self.clearance(point);
        distance
    }

    /// The distance to a point, and the shortest way out from there.
    #[inline]
    pub fn clearance(&self, point: Vec2) -> (f32, Vec2) {
        let local = self.local(point);
        let past_sides = local.abs() - self.half;
        let outside = past_sides.sup(&Vec2::zeros());
        let (distance, way) = match geometry::unit(outside) {
            Some(way) => (outside.norm(), way),
            // From inside the box, the way out is through the nearest side.
            None => (past_sides.max(), Vec2::ith(past_sides.imax(), 1.0)),
        };

        let along = self.axis * way.x.copysign(local.x);
        let across = geometry::left_of(self.axis) * way.y.copysign(local.y);
        (distance - self.rounding, along + across)
    }

    /// How far it reaches from its centre in a direction.
    pub fn half_width_along(&self, direction: Vec2) -> f32 {
        let slant = Vec2::new(self.axis.dot(&direction), self.axis.perp(&direction));
        self.half.dot(&slant.abs()) + self.rounding
    }

    /// The corners of the box, without the rounding.
    pub fn corners(&self) -> [Vec2; 4] {
        let along = self.axis * self.half.x;
        let across = geometry::left_of(self.axis) * self.half.y;
        [
            self.centre + (along + across),
            self.centre + (across - along),
            self.centre + (-along - across),
            self.centre + (along - across),
        ]
    }

    /// Whether a body of this radius touches it on a straight way.
    pub fn blocks(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let start = self.local(from);
        let end = self.local(to);
        // Most ways lie wholly beyond one of its sides. The margin is far more than any rounding error.
        let reach = self.half.add_scalar(self.rounding + radius.max(0.0) + 0.05);
        let is_beyond =
            |one: f32, other: f32, side: f32| one.min(other) > side || one.max(other) < -side;
        if is_beyond(start.x, end.x, reach.x) || is_beyond(start.y, end.y, reach.y) {
            return false;
        }

        let motion = end - start;
        // A capsule's box has no width, and nothing would ever be inside it.
        let half = self.half.add_scalar(1e-3);
        if geometry::first_touch(-start, motion, half).is_some() {
            return true;
        }

        let passes_near =
            |corner| geometry::closest_pass(corner - from, to - from) < radius + self.rounding;
        self.corners().into_iter().any(passes_near)
            || self.distance_to(from) < radius
            || self.distance_to(to) < radius
    }

    /// A point as its distances along and across the box, from the centre.
    #[inline]
    fn local(&self, point: Vec2) -> Vec2 {
        let offset = point - self.centre;
        Vec2::new(self.axis.dot(&offset), self.axis.perp(&offset))
    }
}
