//! The ground that one collider covers: a box with rounded corners, which can also be a circle or a capsule.

use fyrox::scene::collider::{Collider, ColliderShape};

use crate::sim::prelude::*;

/// A collider is in a rat's way if any of it lies between these heights, in units.
const IN_THE_WAY: [f32; 2] = [0.05, 1.0];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Footprint {
    pub centre: Vec2,
    /// The direction of the box's length.
    pub axis: Vec2,
    /// Half of its length and width, without the rounding.
    pub half: Vec2,
    pub rounding: f32,
}

fn on_ground(point: Vec3) -> Vec2 {
    Vec2::new(point.x, -point.z)
}

impl Footprint {
    /// The error is the warning for a collider that is no obstacle. A tilted one takes the box round its shadow.
    pub fn of(graph: &Graph, collider: &Collider) -> Result<Self, &'static str> {
        if collider.is_sensor() {
            return Err(
                "a sensor does nothing, as no physics runs; untick Is Sensor to make it an obstacle",
            );
        }
        let transform = graph.world_transform(collider.handle());
        let [x, y, z] =
            [Vec3::x(), Vec3::y(), Vec3::z()].map(|axis| transform.transform_vector(&axis));
        let widest = on_ground(x)
            .norm()
            .max(on_ground(y).norm())
            .max(on_ground(z).norm());
        let (mut centre, none) = (transform.column(3).xyz(), Vec3::zeros());
        let is_upright = on_ground(y).norm() < 0.01 * y.norm();
        let (edges, rounding, rounded_height) = match collider.shape() {
            ColliderShape::Ball(ball) => ([none; 3], ball.radius * widest, ball.radius * y.norm()),
            ColliderShape::Cylinder(it) if is_upright => {
                ([y * it.half_height, none, none], it.radius * widest, 0.0)
            }
            ColliderShape::Cylinder(it) => {
                ([y * it.half_height, x * it.radius, z * it.radius], 0.0, 0.0)
            }
            ColliderShape::Cuboid(it) => (
                [
                    x * it.half_extents.x,
                    y * it.half_extents.y,
                    z * it.half_extents.z,
                ],
                0.0,
                0.0,
            ),
            ColliderShape::Capsule(it) => {
                centre += transform.transform_vector(&((it.begin + it.end) / 2.0));
                let half_length = transform.transform_vector(&((it.end - it.begin) / 2.0));
                (
                    [half_length, none, none],
                    it.radius * widest,
                    it.radius * y.norm(),
                )
            }
            _ => {
                return Err(
                    "only a ball, cylinder, capsule or cuboid is an obstacle; choose one of those shapes",
                );
            }
        };
        let half_height = rounded_height + edges.iter().map(|edge| edge.y.abs()).sum::<f32>();
        if centre.y + half_height < IN_THE_WAY[0] || centre.y - half_height > IN_THE_WAY[1] {
            return Err(
                "it lies under the floor or over the rats' heads, so it is no obstacle; move it, or delete it",
            );
        }
        let edges = edges.map(on_ground);
        let longest = edges
            .into_iter()
            .max_by(|a, b| a.norm().total_cmp(&b.norm()))
            .unwrap_or_default();
        let axis = geometry::unit(longest).unwrap_or(Vec2::x());
        let half = edges
            .iter()
            .map(|edge| Vec2::new(axis.dot(edge), axis.perp(edge)).abs())
            .sum();
        let footprint = Self {
            centre: on_ground(centre),
            axis,
            half,
            rounding: rounding.abs(),
        };
        footprint
            .is_sane()
            .then_some(footprint)
            .ok_or("its place or size is over 10,000 units; type it anew")
    }

    pub fn is_sane(&self) -> bool {
        let sizes = [self.centre.norm(), self.half.x, self.half.y, self.rounding];
        sizes.iter().all(|size| (0.0..=1e4).contains(size)) && (self.axis.norm() - 1.0).abs() < 0.01
    }

    fn local(&self, point: Vec2) -> Vec2 {
        Vec2::new(
            self.axis.dot(&(point - self.centre)),
            self.axis.perp(&(point - self.centre)),
        )
    }

    /// How far a point is outside it, or less than 0 inside, and the shortest way out.
    pub fn clearance(&self, point: Vec2) -> (f32, Vec2) {
        let local = self.local(point);
        let past = local.abs() - self.half;
        let outside = past.sup(&Vec2::zeros());
        let (distance, way) = match geometry::unit(outside) {
            Some(way) => (outside.norm(), way),
            None => (past.max(), Vec2::ith(past.imax(), 1.0)),
        };
        let way = self.axis * way.x.copysign(local.x)
            + geometry::left_of(self.axis) * way.y.copysign(local.y);
        (distance - self.rounding, way)
    }

    pub fn corners(&self) -> [Vec2; 4] {
        let (along, across) = (
            self.axis * self.half.x,
            geometry::left_of(self.axis) * self.half.y,
        );
        [
            along + across,
            across - along,
            -along - across,
            along - across,
        ]
        .map(|corner| self.centre + corner)
    }

    /// Whether a body of this radius touches it on a straight way.
    pub fn blocks(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let (start, motion) = (self.local(from), self.local(to) - self.local(from));
        let passes_near =
            |point: Vec2| geometry::closest_pass(point - from, to - from) < radius + self.rounding;
        // A capsule's box has no width, and nothing would ever be inside it.
        geometry::first_touch(-start, motion, self.half.add_scalar(1e-3)).is_some()
            || self.corners().into_iter().any(passes_near)
            || [from, to]
                .into_iter()
                .any(|end| self.clearance(end).0 < radius)
    }
}
