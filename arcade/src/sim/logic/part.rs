//! Parts: the nodes that level logic touches.
//!
//! As a run starts, each of them gets a hidden `Part` script that holds all that the logic needs to know
//! of the node. The logic reads those scripts and never the nodes. A replay stores them like any other
//! rule script, so it plays the same when its level has been changed or deleted.

use std::collections::BTreeSet;

use fyrox::scene::collider::Collider;

use super::{Action, ActorScript, Counter, Pickup, Side, Trigger};
use crate::{assets::tuning, prelude::*, sim::Volume};

/// The name that replays store a `Part` under.
pub const PART: &str = "Part";

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "d47e02b9-68a3-4c51-9f1e-4b86c3a7d052")]
#[visit(optional)]
pub struct Part {
    /// Its node's name.
    pub name: String,
    /// The nearest part above it.
    #[reflect(tag = "optional deciding")]
    pub parent: Handle<Node>,
    /// Where it stands at the start.
    #[reflect(min_value = -1000000.0, max_value = 1000000.0)]
    pub position: Vec3,
    /// Whether it is switched on at the start.
    pub is_on: bool,
    /// Whether it is a collider with Is Sensor ticked.
    pub is_zone: bool,
    /// Whether it is any other collider.
    pub is_solid: bool,
    /// The collider's shape.
    pub volume: Volume,
    /// The prefab of an enemy or a pickup that was placed by hand.
    #[reflect(tag = "optional")]
    pub prefab: Option<ModelResource>,
}

impl ScriptTrait for Part {}

/// Whether the run's logic has charge of a node. A game leaves such a collider out of its own survey.
pub fn is_part(node: &Node) -> bool {
    node.has_script::<Part>()
}

/// Whether a node has a trigger, a counter, a pickup or any action.
pub fn has_logic(registry: &Registry, node: &Node) -> bool {
    node.has_script::<Trigger>()
        || node.has_script::<Counter>()
        || node.has_script::<Pickup>()
        || action_lists(registry, node)
            .iter()
            .any(|list| !list.is_empty())
}

/// All of a node's lists of actions.
pub fn action_lists<'a>(registry: &Registry, node: &'a Node) -> Vec<&'a [Action]> {
    let mut lists: Vec<&[Action]> = Vec::new();
    for trigger in node.try_get_scripts::<Trigger>() {
        lists.push(&trigger.actions);
    }
    for pickup in node.try_get_scripts::<Pickup>() {
        lists.push(&pickup.actions);
    }
    for actor in registry.playing::<dyn ActorScript>(node) {
        lists.extend(actor.action_lists());
    }
    lists
}

/// Whose side a node's actor is on, if it has one.
pub(super) fn side_of(registry: &Registry, node: &Node) -> Option<Side> {
    registry
        .playing::<dyn ActorScript>(node)
        .next()
        .map(ActorScript::side)
}

/// The nodes at and below `top`, from the top of the tree to the bottom.
pub(super) fn branch(graph: &Graph, top: Handle<Node>) -> Vec<Handle<Node>> {
    let mut found = Vec::new();
    let mut waiting = vec![top];
    while let Some(handle) = waiting.pop() {
        if let Ok(node) = graph.try_get_node(handle) {
            found.push(handle);
            waiting.extend(node.children().iter().rev());
        }
    }
    found
}

/// The nodes above this one, the nearest first.
fn ancestors(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = Handle<Node>> {
    let parent_of = |node: &Handle<Node>| {
        let parent = graph.try_get_node(*node).ok()?.parent();
        parent.is_some().then_some(parent)
    };
    std::iter::successors(parent_of(&node), parent_of)
}

/// The nodes of a level, as a designer has made it, that its logic may switch, move or watch. A check
/// that needs obstacles to stay where they are leaves these out.
pub fn changeable_nodes(registry: &Registry, graph: &Graph) -> BTreeSet<Handle<Node>> {
    if graph.linear_iter().any(|node| has_logic(registry, node)) {
        find(registry, graph, BTreeSet::new())
    } else {
        BTreeSet::new()
    }
}

/// The nodes that are to be parts, beside those that are known to be.
fn find(
    registry: &Registry,
    graph: &Graph,
    mut parts: BTreeSet<Handle<Node>>,
) -> BTreeSet<Handle<Node>> {
    for (handle, node) in graph.pair_iter() {
        let is_zone = node.cast::<Collider>().is_some_and(Collider::is_sensor);
        if is_zone || side_of(registry, node).is_some() {
            parts.insert(handle);
        }
        if has_logic(registry, node) {
            parts.insert(handle);
            parts.extend(linked_nodes(registry, graph, node));
        }
    }
    add_hidden_ancestors(graph, &mut parts);

    // A part takes the obstacles and the rule scripts below it along.
    let mut carried = Vec::new();
    for (handle, node) in graph.pair_iter() {
        let has_rules = node.scripts().any(|script| registry.is_rule(script));
        let matters = has_rules || node.cast::<Collider>().is_some();
        if matters && ancestors(graph, handle).any(|above| parts.contains(&above)) {
            carried.push(handle);
        }
    }
    parts.extend(carried);
    add_hidden_ancestors(graph, &mut parts);
    parts
}

/// The nodes that a node's rule scripts link to, other than for their looks.
pub(super) fn linked_nodes(registry: &Registry, graph: &Graph, node: &Node) -> Vec<Handle<Node>> {
    let mut linked = Vec::new();
    for script in node.scripts().filter(|script| registry.is_rule(script)) {
        tuning::each_leaf(registry, script, &mut |leaf| {
            if let Some(link) = leaf.value.as_any_raw().downcast_ref::<Handle<Node>>()
                && !leaf.is_look
                && graph.is_valid_handle(*link)
            {
                linked.push(*link);
            }
        });
    }
    linked
}

/// A node that is switched off keeps the parts below it off, so it is a part too.
fn add_hidden_ancestors(graph: &Graph, parts: &mut BTreeSet<Handle<Node>>) {
    let above = parts.iter().flat_map(|part| ancestors(graph, *part));
    let hidden: Vec<_> = above.filter(|node| !graph[*node].is_enabled()).collect();
    parts.extend(hidden);
}

/// Gives each part of a run's scene its script. `own_nodes` are those that no pool has made, and
/// `spawned` the roots of the instances that the logic can spawn.
pub(super) fn mark(
    registry: &Registry,
    graph: &mut Graph,
    own_nodes: &BTreeSet<Handle<Node>>,
    spawned: BTreeSet<Handle<Node>>,
) {
    let parts = find(registry, graph, spawned);
    for &handle in &parts {
        let node = &graph[handle];
        // An instance in a pool must be the same as in a replay, where the pool is made from it alone.
        let is_pooled_root = !own_nodes.contains(&handle) && own_nodes.contains(&node.parent());
        let mut part = Part {
            name: node.name_owned(),
            position: graph.world_transform(handle).column(3).xyz(),
            is_on: node.is_enabled(),
            ..Part::default()
        };

        let is_own = own_nodes.contains(&handle);
        let parent = ancestors(graph, handle).find(|above| parts.contains(above));
        if let Some(parent) = parent.filter(|parent| own_nodes.contains(parent) == is_own) {
            part.parent = parent;
        }
        if let Some(collider) = node.cast::<Collider>()
            && let Ok(volume) = Volume::of(graph, collider)
        {
            part.is_zone = collider.is_sensor();
            part.is_solid = !collider.is_sensor();
            part.volume = volume;
        }
        let has_kind =
            node.has_script::<Pickup>() || side_of(registry, node) == Some(Side::Enemies);
        if has_kind && node.is_resource_instance_root() && !is_pooled_root {
            part.prefab = node.resource();
        }
        graph[handle].add_script(part);
    }
}

/// Readies the nodes with these ids to take over a replay's parts, so that the replay has their looks.
pub fn mark_by_id(graph: &mut Graph, ids: &BTreeSet<Uuid>) {
    for node in graph.linear_iter_mut() {
        if ids.contains(&node.instance_id().0) {
            node.add_script(Part::default());
        }
    }
}

/// Does the same for a prefab, whose nodes a replay knows only by their order.
pub fn mark_prefab(registry: &Registry, graph: &mut Graph) {
    for node in find(registry, graph, BTreeSet::from([graph.get_root()])) {
        graph[node].add_script(Part::default());
    }
}
