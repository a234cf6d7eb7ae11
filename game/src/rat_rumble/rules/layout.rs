//! The layout: where a designer has put the player, enemies, cheeses and spawn points.
//!
//! It is read from the nodes once, and goes into the survey that a replay stores. The rules play only
//! from what comes back out of a survey. So a replay keeps its layout whatever becomes of the level, and
//! whatever it does not list lies inert.

use arcade::rules::{logic::Logic, *};

use super::{cheese::Cheese, enemy::Enemy, spawning::SpawnPoint, waves::Waves};

/// Nothing is placed further than this from the middle of the scene, in units.
const FURTHEST: f32 = 10_000.0;

/// Each list is in the order of the level's tree. Replays store the fields under these names.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    /// Where the player starts each round.
    #[serde(skip_serializing_if = "is_the_middle")]
    pub start: Vec2,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub enemies: Vec<Placed>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub cheeses: Vec<Placed>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub spawn_points: Vec<Placed>,
    /// For each row of each listed wave, its places among `spawn_points`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rows: Vec<Vec<Vec<usize>>>,
}

fn is_the_middle(point: &Vec2) -> bool {
    *point == Vec2::zeros()
}

/// A node as the designer has left it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Placed {
    #[serde(skip)]
    pub node: Handle<Node>,
    position: Vec2,
    pub facing: Vec2,
    is_on: bool,
}

impl Placed {
    fn read(graph: &Graph, node: Handle<Node>) -> Self {
        let forward = graph.world_transform(node).transform_vector(&Vec3::z());
        Self {
            node,
            position: place_of(graph, node),
            facing: geometry::unit(geometry::on_ground(forward)).unwrap_or(Vec2::y()),
            is_on: upwards(graph, node).all(|node| node.is_enabled()),
        }
    }

    /// Where it is now. The level's logic may have moved it.
    pub fn position(&self, graph: &Graph) -> Vec2 {
        let moved = Logic::of(graph).and_then(|logic| logic.position_of(self.node));
        moved.unwrap_or(self.position)
    }

    /// Whether it is switched on now.
    pub fn is_on(&self, graph: &Graph) -> bool {
        match Logic::of(graph) {
            Some(logic) if logic.position_of(self.node).is_some() => logic.is_on(self.node),
            _ => self.is_on,
        }
    }

    fn is_sane(&self) -> bool {
        is_within_reach(self.position) && (self.facing.norm() - 1.0).abs() < 0.01
    }
}

impl Layout {
    /// Reads a level in which no pool has been made yet.
    pub fn read(graph: &Graph, player: Handle<Node>, waves: Option<&Waves>) -> Self {
        let root = graph.get_root();
        let read_all = |nodes: Vec<Handle<Node>>| -> Vec<Placed> {
            let placed = nodes.into_iter().map(|node| Placed::read(graph, node));
            placed.collect()
        };
        let points = nodes_with::<SpawnPoint>(graph, root);
        let places_of = |link: Handle<Node>| -> Vec<usize> {
            let linked = nodes_with::<SpawnPoint>(graph, link);
            let places = (0..points.len()).filter(|place| linked.contains(&points[*place]));
            places.collect()
        };

        let mut rows = Vec::new();
        for wave in waves.iter().flat_map(|waves| waves.list.iter()) {
            rows.push(wave.rows.iter().map(|row| places_of(row.at)).collect());
        }
        Self {
            start: place_of(graph, player),
            enemies: read_all(nodes_with::<Enemy>(graph, root)),
            cheeses: read_all(nodes_with::<Cheese>(graph, root)),
            spawn_points: read_all(points),
            rows,
        }
    }

    /// The layout that a survey has, on this one's nodes. A survey from a replay may hold anything.
    pub fn with_survey(&self, survey: &serde_json::Value) -> Result<Self> {
        let stored = Self::deserialize(survey).ok().filter(Self::is_sane);
        let mut stored = stored.context("its layout is damaged")?;
        take_nodes(&mut stored.enemies, &self.enemies);
        take_nodes(&mut stored.cheeses, &self.cheeses);
        take_nodes(&mut stored.spawn_points, &self.spawn_points);
        Ok(stored)
    }

    /// The spawn points of a row of a listed wave. One that links none has the `open_points`.
    pub fn points_of_row(&self, wave: usize, row: usize) -> Vec<&Placed> {
        match self.rows.get(wave).and_then(|rows| rows.get(row)) {
            Some(places) if !places.is_empty() => {
                let points = places.iter().map(|place| self.spawn_points.get(*place));
                points.flatten().collect()
            }
            _ => self.open_points(),
        }
    }

    /// The spawn points that no row links, which take the place of the band near the floor's edge.
    pub fn open_points(&self) -> Vec<&Placed> {
        let mut points = Vec::new();
        for (place, point) in self.spawn_points.iter().enumerate() {
            let mut rows = self.rows.iter().flatten();
            if !rows.any(|places| places.contains(&place)) {
                points.push(point);
            }
        }
        points
    }

    fn is_sane(&self) -> bool {
        let lists = [&self.enemies, &self.cheeses, &self.spawn_points];
        is_within_reach(self.start) && lists.into_iter().flatten().all(Placed::is_sane)
    }
}

fn is_within_reach(point: Vec2) -> bool {
    point.amax() <= FURTHEST
}

fn take_nodes(stored: &mut Vec<Placed>, present: &[Placed]) {
    stored.truncate(present.len());
    for (stored, present) in stored.iter_mut().zip(present) {
        stored.node = present.node;
    }
}

/// The ground that a node stands on.
pub fn place_of(graph: &Graph, node: Handle<Node>) -> Vec2 {
    let place = geometry::on_ground(graph.world_transform(node).column(3).xyz());
    place.map(|number| number.clamp(-FURTHEST, FURTHEST))
}

/// A node and all those above it, the nearest first.
pub fn upwards(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = &Node> {
    let first = graph.try_get_node(node).ok();
    std::iter::successors(first, |node| graph.try_get_node(node.parent()).ok())
}

/// The nodes at and below `top` that have a script of this type, from the top of the tree to the bottom.
pub fn nodes_with<T: ScriptTrait>(graph: &Graph, top: Handle<Node>) -> Vec<Handle<Node>> {
    let mut found = Vec::new();
    let mut waiting = vec![top];
    while let Some(handle) = waiting.pop() {
        let Ok(node) = graph.try_get_node(handle) else {
            continue;
        };
        if node.has_script::<T>() {
            found.push(handle);
        }
        waiting.extend(node.children().iter().rev());
    }
    found
}
