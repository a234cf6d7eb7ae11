//! Obstacles: the scene's colliders, read once into shapes on the ground. No physics runs.

mod footprint;
mod routes;

use fyrox::scene::collider::Collider;

pub use self::{footprint::Footprint, routes::Routes};
use crate::sim::prelude::*;

pub const MOST_OBSTACLES: usize = 256;
/// Overlap that is put down to rounding, in units.
const SLACK: f32 = 0.02;
/// A body moves in steps no longer than its radius, or than this, so that it never jumps a wall.
const SHORTEST_STEP: f32 = 0.05;
const SETTLING_PASSES: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Obstacles {
    pub shapes: Vec<Footprint>,
    pub arena_radius: f32,
}

/// The scene's obstacles, each with its node. One that is switched off, or moves with an actor, is none.
pub fn placed(graph: &Graph) -> Vec<(&Node, Footprint)> {
    let colliders = graph
        .linear_iter()
        .filter_map(|node| Some((node, node.cast::<Collider>()?)));
    colliders
        .filter_map(|(node, collider)| Some((node, footprint(graph, collider).ok()?)))
        .collect()
}

pub fn footprint(graph: &Graph, collider: &Collider) -> Result<Footprint, &'static str> {
    let parent = |node: &&Node| graph.try_get_node(node.parent()).ok();
    for above in std::iter::successors(graph.try_get_node(collider.handle()).ok(), parent) {
        if !above.is_enabled() {
            return Err("it is switched off, so it is no obstacle; enable it, or delete it");
        } else if above.try_get_script::<super::player::Player>().is_some() {
            return Err(
                "a rat's size is its Body Radius, so a collider on it does nothing; delete it",
            );
        }
    }
    Footprint::of(graph, collider)
}

impl Obstacles {
    /// Whether a body of this radius has room here.
    pub fn is_clear(&self, at: Vec2, radius: f32) -> bool {
        self.shapes
            .iter()
            .all(|shape| shape.clearance(at).0 >= radius - SLACK)
    }

    pub fn blocks(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        self.shapes
            .iter()
            .any(|shape| shape.blocks(from, to, (radius - 2.0 * SLACK).max(0.0)))
    }

    /// Where a body ends up that tries to go from one place to another, sliding along what it meets.
    pub fn slide(&self, from: Vec2, to: Vec2, radius: f32) -> Vec2 {
        let radius = radius.max(SHORTEST_STEP);
        if !self
            .shapes
            .iter()
            .any(|shape| shape.blocks(from, to, radius))
        {
            return to;
        }
        let steps = ((to - from).norm() / (0.9 * radius)) as u32 + 1;
        (0..steps).fold(from, |at, _| {
            let next = self.settled(at + (to - from) / steps as f32, radius);
            // Where two obstacles pinch, it stays.
            if self.is_clear(next, radius) || !self.is_clear(at, radius) {
                next
            } else {
                at
            }
        })
    }

    fn settled(&self, mut at: Vec2, radius: f32) -> Vec2 {
        for _ in 0..SETTLING_PASSES {
            for shape in &self.shapes {
                let (clearance, way_out) = shape.clearance(at);
                at += way_out * (radius - clearance).max(0.0);
            }
            at = at.cap_magnitude((self.arena_radius - radius).max(0.0));
        }
        at
    }
}
