//! Obstacles: the scene's colliders, read once into shapes on the ground. No physics runs.
//!
//! As a run begins, `survey` turns each collider into a `Footprint`. A replay stores that survey, so it
//! keeps its obstacles whatever becomes of the arena. In play, `Obstacles` stops and slides bodies, and
//! `Routes` leads them round.

mod checks;
mod grid;
mod routes;

use arcade::rules::*;
use fyrox::scene::collider::Collider;

pub use self::{
    checks::{Room, validate},
    routes::Routes,
};
use super::player::Player;

const MOST_OBSTACLES: usize = 256;
/// Overlap that is put down to rounding, in units.
const SLACK: f32 = 0.02;
/// A body moves in steps no longer than its radius, or than this, so that it never jumps a wall.
const SHORTEST_STEP: f32 = 0.05;
const SETTLING_PASSES: usize = 3;

#[derive(Clone, Debug, Default)]
pub struct Obstacles {
    pub shapes: Vec<Footprint>,
    pub arena_radius: f32,
    /// Whether routes use cells of one size, however large the arena is. Such cells miss narrow gaps, so
    /// only a replay that was played with them asks for them.
    has_even_cells: bool,
}

/// What a replay stores of the obstacles.
#[derive(Serialize, Deserialize)]
struct Survey {
    shapes: Vec<Footprint>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    even_cells: bool,
}

/// The scene's obstacles, in the form that `Obstacles::from_survey` takes.
pub fn survey(graph: &Graph) -> serde_json::Value {
    let shapes = placed(graph).into_iter().map(|(_, shape)| shape);
    serde_json::json!(Survey {
        shapes: shapes.collect(),
        even_cells: false,
    })
}

/// The scene's obstacles, each with its node.
pub fn placed(graph: &Graph) -> Vec<(&Node, Footprint)> {
    let mut obstacles = Vec::new();
    for node in graph.linear_iter() {
        if let Some(collider) = node.cast::<Collider>()
            && !logic::is_part(node)
            && let Ok(shape) = footprint(graph, collider)
        {
            obstacles.push((node, shape));
        }
    }
    obstacles
}

/// The ground that a collider covers. For one that is no obstacle, such as one that is switched off, the
/// error is the designer's warning.
pub fn footprint(graph: &Graph, collider: &Collider) -> Result<Footprint, &'static str> {
    let mut handle = collider.handle();
    while let Ok(node) = graph.try_get_node(handle) {
        if !node.is_enabled() {
            return Err("it is switched off, so it is no obstacle; enable it, or delete it");
        }
        if node.try_get_script::<Player>().is_some() {
            return Err(
                "a rat's size is its Body Radius, so a collider on it does nothing; delete it",
            );
        }
        handle = node.parent();
    }
    Footprint::of(graph, collider)
}

impl Obstacles {
    /// Reads what `survey` gave. That may come from a replay, and so may hold anything.
    pub fn from_survey(survey: &serde_json::Value, arena_radius: f32) -> Result<Self> {
        let is_sane = |survey: &Survey| {
            survey.shapes.len() <= MOST_OBSTACLES && survey.shapes.iter().all(Footprint::is_sane)
        };
        let survey = Survey::deserialize(survey).ok().filter(is_sane);
        let survey = survey.context("its obstacles are damaged")?;
        Ok(Self {
            shapes: survey.shapes,
            arena_radius,
            has_even_cells: survey.even_cells,
        })
    }

    /// Whether a body of this radius has room here.
    pub fn is_clear(&self, at: Vec2, radius: f32) -> bool {
        let mut shapes = self.shapes.iter();
        shapes.all(|shape| shape.distance_to(at) >= radius - SLACK)
    }

    /// Whether any is in the straight way of a body of this radius. One that it only brushes is not.
    pub fn blocks(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        self.touches(from, to, (radius - 2.0 * SLACK).max(0.0))
    }

    /// Where a body ends up that tries to go from one place to another, sliding along what it meets.
    pub fn slide(&self, from: Vec2, to: Vec2, radius: f32) -> Vec2 {
        let radius = radius.max(SHORTEST_STEP);
        if !self.touches(from, to, radius) {
            return to;
        }

        let steps = ((to - from).norm() / (0.9 * radius)) as u32 + 1;
        let mut at = from;
        for _ in 0..steps {
            let next = self.settled(at + (to - from) / steps as f32, radius);
            // Where two obstacles pinch, it stays.
            if self.is_clear(next, radius) || !self.is_clear(at, radius) {
                at = next;
            }
        }
        at
    }

    fn touches(&self, from: Vec2, to: Vec2, radius: f32) -> bool {
        let mut shapes = self.shapes.iter();
        shapes.any(|shape| shape.blocks(from, to, radius))
    }

    /// The place, pushed out of every obstacle and into the arena.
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
