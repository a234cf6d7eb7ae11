//! Obstacles: the scene's colliders, as shapes on the ground. No physics runs.
//!
//! As a run begins, `survey` turns each collider into a `Footprint`. A replay stores that survey, so it
//! keeps its obstacles whatever becomes of the arena. Those that the level's logic can switch or move
//! are left out of it, and are copied from the logic in each tick. In play, `Obstacles` stops and slides
//! bodies, `freeing.rs` gets them out of whatever closes on them, and `Routes` leads them round.

mod checks;
mod freeing;
mod grid;
mod routes;

use arcade::rules::{logic::Logic, *};
use fyrox::scene::collider::Collider;

use self::freeing::Outside;
pub use self::{
    checks::{Room, validate},
    routes::Routes,
};
use super::{
    enemy::Enemy,
    floor::{Edge, FloorPlan},
    layout::upwards,
    player::Player,
};

const MOST_OBSTACLES: usize = 256;
/// Overlap that is put down to rounding, in units.
const SLACK: f32 = 0.02;
/// A body moves in steps no longer than its radius, or than this, so that it never jumps a wall.
const SHORTEST_STEP: f32 = 0.05;
const SETTLING_PASSES: usize = 3;
/// The end of a free run is found by halving the stretch that it lies in this many times.
const HALVINGS: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Obstacles {
    /// All that stand now: the fixed ones, then the logic's that are at rest, and then those that move.
    pub shapes: Vec<Footprint>,
    /// How many of them are fixed.
    fixed_count: usize,
    /// How many of them are fixed or at rest.
    still_count: usize,
    /// Whether the level has logic, which may switch, move or spawn some.
    pub can_change: bool,
    pub edge: Edge,
    /// The floor's radius, if it is a disc.
    pub arena_radius: f32,
    /// On a floor between walls, the ground round them.
    outside: Option<Box<Outside>>,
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

/// The scene's obstacles, each with its node. In a run, those of the level's logic are left out.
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
    if is_on_a_rat(graph, collider.handle()) {
        return Err(ON_A_RAT);
    }
    if upwards(graph, collider.handle()).any(|node| !node.is_enabled()) {
        return Err("it is switched off, so it is no obstacle; enable it, or delete it");
    }
    Footprint::of(graph, collider)
}

const ON_A_RAT: &str =
    "a rat's size is its Body Radius, so a collider on it does nothing; delete it";

fn is_on_a_rat(graph: &Graph, node: Handle<Node>) -> bool {
    upwards(graph, node).any(|node| node.has_script::<Player>() || node.has_script::<Enemy>())
}

/// What `check` says of a collider, in a level whose player's node is at `start`.
pub fn warning(
    graph: &Graph,
    collider: &Collider,
    start: Vec2,
    player_radius: f32,
) -> Option<&'static str> {
    if collider.is_sensor() {
        return None;
    }
    if is_on_a_rat(graph, collider.handle()) {
        return Some(ON_A_RAT);
    }
    match footprint(graph, collider) {
        Err(problem) => Some(problem),
        Ok(shape) if shape.distance_to(start) < player_radius - SLACK => Some(
            "it covers the Player, so the run starts in the middle of the scene; move one of them",
        ),
        Ok(_) => None,
    }
}

impl Obstacles {
    /// Shapes that never change, on a floor with this edge.
    fn fixed(shapes: Vec<Footprint>, edge: Edge) -> Self {
        Self {
            fixed_count: shapes.len(),
            still_count: shapes.len(),
            shapes,
            edge,
            arena_radius: edge.half().max(),
            ..Self::default()
        }
    }

    /// Reads what `survey` gave. That may come from a replay, and so may hold anything.
    pub fn from_survey(
        survey: &serde_json::Value,
        graph: &Graph,
        floor: FloorPlan,
        arena_radius: f32,
    ) -> Result<Self> {
        let is_sane = |survey: &Survey| {
            survey.shapes.len() <= MOST_OBSTACLES && survey.shapes.iter().all(Footprint::is_sane)
        };
        let survey = Survey::deserialize(survey).ok().filter(is_sane);
        let survey = survey.context("its obstacles are damaged")?;

        let mut walls = survey.shapes.clone();
        if let Some(logic) = Logic::of(graph) {
            walls.extend(logic.obstacles().map(|obstacle| obstacle.shape));
        }
        Ok(Self {
            has_even_cells: survey.even_cells,
            can_change: Logic::of(graph).is_some(),
            ..Self::fixed(survey.shapes, floor.edge(arena_radius, &walls))
        })
    }

    /// Where a player whose node is at `wanted` starts. If an obstacle covers that, it is the middle of
    /// the scene.
    pub fn start(&self, wanted: Vec2, radius: f32) -> Vec2 {
        let on_floor = self.edge.nearest_within(wanted, radius);
        if !self.is_clear(on_floor, radius) && self.is_clear(Vec2::zeros(), radius) {
            return self.edge.nearest_within(Vec2::zeros(), radius);
        }
        on_floor
    }

    /// Takes the ground round the outside of the walls off the floor, if they enclose the start.
    pub fn enclose(&mut self, start: Vec2, radius: f32) {
        self.outside = Outside::of(self, start, radius).map(Box::new);
    }

    /// Copies the obstacles of the level's logic as they stand. No snapshot holds the copy, so it is
    /// made before each use in a tick.
    pub fn follow(&mut self, graph: &Graph) {
        if let Some(logic) = Logic::of(graph) {
            self.replace_changeable(&logic.obstacles().collect::<Vec<_>>());
        }
    }

    /// Does the same, with what `Logic::obstacles` gave.
    pub fn replace_changeable(&mut self, obstacles: &[logic::Obstacle]) {
        self.shapes.truncate(self.fixed_count);
        let at_rest = obstacles.iter().filter(|obstacle| !obstacle.is_moving);
        self.shapes.extend(at_rest.map(|obstacle| obstacle.shape));
        self.still_count = self.shapes.len();
        let moving = obstacles.iter().filter(|obstacle| obstacle.is_moving);
        self.shapes.extend(moving.map(|obstacle| obstacle.shape));
    }

    /// Those that never change.
    pub fn permanent(&self) -> &[Footprint] {
        &self.shapes[..self.fixed_count]
    }

    /// Those that routes lead round. One that is moving will soon be out of the way.
    fn still(&self) -> &[Footprint] {
        &self.shapes[..self.still_count]
    }

    /// Those of the level's logic that are at rest.
    fn resting(&self) -> &[Footprint] {
        &self.shapes[self.fixed_count..self.still_count]
    }

    /// Those that are sliding somewhere.
    pub fn moving(&self) -> &[Footprint] {
        &self.shapes[self.still_count..]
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

    /// How far a body of this radius can go straight on, up to `length`, before it meets one or the edge.
    pub fn free_run(&self, from: Vec2, direction: Vec2, length: f32, radius: f32) -> f32 {
        let is_free = |length: f32| {
            let to = from + direction * length;
            self.edge.holds(to, radius - SLACK) && !self.blocks(from, to, radius)
        };
        if is_free(length) {
            return length;
        }
        let mut free = 0.0;
        let mut blocked = length;
        for _ in 0..HALVINGS {
            let middle = (free + blocked) / 2.0;
            if is_free(middle) {
                free = middle;
            } else {
                blocked = middle;
            }
        }
        free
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
            at = self.edge.nearest_within(at, radius);
        }
        at
    }
}
