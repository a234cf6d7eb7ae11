//! Takes a recipe from a run's scene.

use std::collections::{BTreeMap, BTreeSet};

use super::{Recipe, StoredPrefab, StoredScript};
use crate::{
    assets::tuning,
    prelude::*,
    sim::{Seat, Seats, logic::Logic},
};

/// The level's own nodes that have rule scripts, in the order of its tree, each with where it stands.
/// They are noted before a run begins, as its view then moves them.
#[derive(Clone, Default)]
pub struct PlacedNodes {
    nodes: Vec<Handle<Node>>,
    /// One for each of the nodes.
    positions: Vec<Vec3>,
}

impl PlacedNodes {
    /// `own_nodes` are those that the level had before any pool was made.
    pub fn of(registry: &Registry, graph: &Graph, own_nodes: &BTreeSet<Handle<Node>>) -> Self {
        let mut nodes = nodes_with_rules(registry, graph, graph.get_root());
        nodes.retain(|node| own_nodes.contains(node));
        let positions = nodes.iter().map(|node| position_of(graph, *node)).collect();
        Self { nodes, positions }
    }
}

pub(super) fn position_of(graph: &Graph, node: Handle<Node>) -> Vec3 {
    graph.world_transform(node).column(3).xyz()
}

/// The nodes at and below `top` that have a rule script, from the top of the tree to the bottom.
pub(super) fn nodes_with_rules(
    registry: &Registry,
    graph: &Graph,
    top: Handle<Node>,
) -> Vec<Handle<Node>> {
    let mut found = Vec::new();
    let mut waiting = vec![top];
    while let Some(handle) = waiting.pop() {
        let Ok(node) = graph.try_get_node(handle) else {
            continue;
        };
        if node.scripts().any(|script| registry.is_rule(script)) {
            found.push(handle);
        }
        waiting.extend(node.children().iter().rev());
    }
    found
}

/// Whether a prefab takes part in the run, and does not only show it.
pub(super) fn has_rules(registry: &Registry, prefab: &ModelResource) -> bool {
    let model = prefab.data_ref();
    model.as_loaded_ref().is_some_and(|model| {
        let mut nodes = model.get_scene().graph.linear_iter();
        nodes.any(|node| node.scripts().any(|script| registry.is_rule(script)))
    })
}

/// A run's recipe. `pooled` are the nodes that the rules have made from prefabs.
pub fn read(
    registry: &Registry,
    graph: &Graph,
    placed_nodes: &PlacedNodes,
    pooled: &BTreeSet<Handle<Node>>,
    survey: serde_json::Value,
) -> Recipe {
    let mut reader = Reader {
        registry,
        spawned: Logic::of(graph)
            .map(Logic::pooled_prefabs)
            .unwrap_or_default(),
        prefabs: Vec::new(),
    };
    let mut placed = reader.scripts_on(graph, &placed_nodes.nodes);
    let seats = Seats::of(graph);
    let mut players_nodes = Vec::new();
    if seats.all().count() > 1 {
        players_nodes = Seats::own_nodes(graph, seats.node(Seat::FIRST));
    }
    for script in &mut placed {
        let node = placed_nodes.nodes[script.node];
        script.node_id = Some(graph[node].instance_id().0.to_string());
        script.at = Some(placed_nodes.positions[script.node].into());
        script.is_players = players_nodes.contains(&node);
    }

    // Reading one prefab may lead to more.
    let mut prefabs = Vec::new();
    while let Some(prefab) = reader.prefabs.get(prefabs.len()).cloned() {
        prefabs.push(reader.prefab(&prefab, graph, pooled));
    }
    Recipe {
        placed: Some(placed),
        prefabs: Some(prefabs),
        survey,
        ..Recipe::default()
    }
}

struct Reader<'a> {
    registry: &'a Registry,
    /// The prefabs that the level's logic spawns. Each takes part in the run, if only as an obstacle.
    spawned: Vec<ModelResource>,
    /// The prefabs that scripts lead to, in the order that they were met. That order numbers them.
    prefabs: Vec<ModelResource>,
}

impl Reader<'_> {
    fn prefab(
        &mut self,
        prefab: &ModelResource,
        graph: &Graph,
        pooled: &BTreeSet<Handle<Node>>,
    ) -> StoredPrefab {
        // An instance also has what `--set` did to it.
        let instance = pooled.iter().find(|node| {
            let node = &graph[**node];
            node.is_resource_instance_root() && node.resource().as_ref() == Some(prefab)
        });
        let mut stored = match instance {
            Some(root) => self.branch(graph, *root),
            None => {
                // A copy, since following its links takes each linked prefab's lock in turn.
                let scene = crate::assets::copy_of(prefab.data_ref().get_scene());
                self.branch(&scene.graph, scene.graph.get_root())
            }
        };

        let id = prefab.resource_uuid();
        if !id.is_nil() {
            stored.id = Some(id.to_string());
        }
        stored
    }

    fn branch(&mut self, graph: &Graph, root: Handle<Node>) -> StoredPrefab {
        let mut nodes = nodes_with_rules(self.registry, graph, root);
        if nodes.first() != Some(&root) {
            nodes.insert(0, root);
        }
        let mut scripts = self.scripts_on(graph, &nodes).into_iter();
        StoredPrefab {
            id: None,
            name: graph[root].name_owned(),
            first: scripts.next().unwrap_or_default(),
            others: scripts.collect(),
        }
    }

    /// Reads the rule scripts on these nodes. A node's place in the list becomes its number.
    fn scripts_on(&mut self, graph: &Graph, nodes: &[Handle<Node>]) -> Vec<StoredScript> {
        let registry = self.registry;
        let numbers: BTreeMap<_, _> = nodes.iter().copied().zip(0..).collect();
        let mut scripts = Vec::new();
        for (number, node) in nodes.iter().enumerate() {
            for script in graph[*node].scripts() {
                let Some(kind) = registry.type_of(script).filter(|kind| kind.is_rule) else {
                    continue;
                };
                let mut stored = StoredScript::of(registry, kind, script);
                stored.node = number;
                for (field, linked) in tuning::node_links(registry, script) {
                    if let Some(linked) = numbers.get(&linked) {
                        stored.node_links.insert(stored.key(&field), *linked);
                    }
                }
                for (field, prefab) in tuning::prefab_links(registry, script) {
                    if let Some(prefab) = prefab
                        && (self.spawned.contains(&prefab) || has_rules(registry, &prefab))
                    {
                        let number = self.number_of(prefab);
                        stored.links.insert(stored.key(&field), number);
                    }
                }
                scripts.push(stored);
            }
        }
        scripts
    }

    fn number_of(&mut self, prefab: ModelResource) -> usize {
        if let Some(number) = self.prefabs.iter().position(|met| *met == prefab) {
            return number;
        }
        self.prefabs.push(prefab);
        self.prefabs.len() - 1
    }
}
