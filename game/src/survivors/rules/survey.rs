//! The survey: what the rules take from a level's nodes as a run starts. A replay stores it.
//!
//! A replay that has no stage in its survey was played with none, whatever colliders lay in its level.

use arcade::rules::*;
use fyrox::scene::{
    collider::Collider, dim2::rectangle::Rectangle, mesh::Mesh, particle_system::ParticleSystem,
    sprite::Sprite, terrain::Terrain, tilemap::TileMap,
};

use super::{
    house_rules::HouseRules,
    stage::{MOST_OBSTACLES, Placed},
};

/// The hero starts at most this far from the scene's origin, in units.
pub const FURTHEST_START: f32 = 10_000.0;

#[derive(Serialize, Deserialize)]
pub struct Survey {
    #[serde(flatten)]
    pub house_rules: HouseRules,
    #[serde(default, skip_serializing_if = "is_bare")]
    pub stage: Placed,
}

fn is_bare(stage: &Placed) -> bool {
    *stage == Placed::default()
}

impl Survey {
    /// `player` is the node with the Player script.
    pub fn of(graph: &Graph, player: Handle<Node>) -> Self {
        let mut stage = Placed {
            start: start_of(graph, player),
            ..Placed::default()
        };
        for node in graph.linear_iter() {
            if is_drawn(node) && standing_problem(graph, node, player).is_none() {
                stage.has_scenery = true;
            }
            if node.cast::<Collider>().is_some() && !logic::is_part(node) {
                stage.obstacles.extend(obstacle(graph, node, player));
            }
        }
        Self {
            house_rules: HouseRules::default(),
            stage,
        }
    }

    /// Reads one that may have come from a replay.
    pub fn read(stored: &serde_json::Value) -> Result<Self> {
        let survey = Self::deserialize(stored).ok();
        let survey = survey.context("its house rules or its stage are damaged")?;
        let stage = &survey.stage;
        ensure!(
            stage.obstacles.len() <= MOST_OBSTACLES,
            "it has more than {MOST_OBSTACLES} obstacles"
        );
        ensure!(
            stage.start.norm() <= FURTHEST_START && stage.obstacles.iter().all(Footprint::is_sane),
            "its stage is damaged"
        );
        Ok(survey)
    }
}

/// The ground below the Player's node.
pub fn start_of(graph: &Graph, player: Handle<Node>) -> Vec2 {
    let start = geometry::on_ground(graph.world_transform(player).column(3).xyz());
    // Adding 0 turns −0 into 0, which a state's checksum tells apart.
    start.add_scalar(0.0)
}

/// The ground that a collider's node covers. The error is the warning for one that is no obstacle.
pub fn obstacle(
    graph: &Graph,
    node: &Node,
    player: Handle<Node>,
) -> Result<Footprint, &'static str> {
    if let Some(problem) = standing_problem(graph, node, player) {
        return Err(problem);
    }
    Footprint::of(graph, node.cast().ok_or("it is no collider")?)
}

/// Why a node does not stand on the field, if it does not. Those in pools are disabled.
fn standing_problem(graph: &Graph, node: &Node, player: Handle<Node>) -> Option<&'static str> {
    let mut next = Some(node);
    while let Some(node) = next {
        if node.handle() == player {
            return Some("it is on the Player, whose body is its Radius; move it, or delete it");
        }
        if !node.is_enabled() {
            return Some("it is disabled, so it is no obstacle; enable it, or delete it");
        }
        next = graph.try_get_node(node.parent()).ok();
    }
    None
}

fn is_drawn(node: &Node) -> bool {
    node.cast::<Mesh>().is_some()
        || node.cast::<Sprite>().is_some()
        || node.cast::<Rectangle>().is_some()
        || node.cast::<TileMap>().is_some()
        || node.cast::<Terrain>().is_some()
        || node.cast::<ParticleSystem>().is_some()
}
