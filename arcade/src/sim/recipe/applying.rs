//! Turns a copy of today's level into the one that a recipe was taken from.
//!
//! Today's nodes are kept for their looks. Each stored script takes over the script that it was read
//! from, or else another of its type, or gets a new node. Rule scripts that are left over are removed.
//! The prefabs are made anew in the same way, so the rules never know that they are in a replay.

use std::collections::{BTreeMap, BTreeSet};

use fyrox::{
    resource::model::Model,
    scene::{base::BaseBuilder, pivot::PivotBuilder},
};

use super::{
    Recipe, StoredPrefab, StoredScript,
    reading::{has_rules, nodes_with_rules, position_of},
};
use crate::{
    assets::{ScriptSlot, prefab_with_id, read_root, registry::ScriptType, tuning},
    prelude::*,
    sim::{Level, Rules, Seats, logic},
};

const DAMAGED_LINKS: &str = "the links between its prefabs are damaged";

/// Where a script is in a scene.
#[derive(Clone, Copy)]
struct Slot {
    node: Handle<Node>,
    /// Its place among the node's scripts.
    index: usize,
}

/// Gives `graph`, a copy of the level's, the recipe's rules in place of its own.
pub fn apply(recipe: &Recipe, library: &Library, level: &Level, graph: &mut Graph) -> Result<()> {
    let mut maker = Maker {
        library,
        game: level.game.id,
        files: library.used_by(&level.files()),
        prefabs: Vec::new(),
    };
    maker.make_prefabs(recipe.prefabs.as_deref().unwrap_or_default())?;

    let placed: Vec<_> = recipe.placed.iter().flatten().collect();
    let parts = placed.iter().filter(|script| script.script == logic::PART);
    let ids = parts.filter_map(|part| part.node_id.as_ref()?.parse().ok());
    logic::mark_by_id(graph, &ids.collect());
    maker.fit(&placed, graph, BTreeMap::new(), true)
}

struct Maker<'a> {
    library: &'a Library,
    game: &'static str,
    /// Today's scenes that the level uses, each with its path.
    files: Vec<(String, ModelResource)>,
    /// The recipe's prefabs, as far as they have been made.
    prefabs: Vec<Option<ModelResource>>,
}

impl Maker<'_> {
    /// Makes the recipe's prefabs, each after all those that it links to. It fails if the links lead in
    /// a circle.
    fn make_prefabs(&mut self, stored: &[StoredPrefab]) -> Result<()> {
        self.prefabs = vec![None; stored.len()];
        loop {
            let mut waiting = (0..stored.len()).filter(|index| self.prefabs[*index].is_none());
            let Some(index) = waiting.find(|index| self.is_ready(&stored[*index])) else {
                break;
            };
            self.prefabs[index] = Some(self.make_prefab(&stored[index])?);
        }
        ensure!(self.prefabs.iter().all(Option::is_some), DAMAGED_LINKS);
        Ok(())
    }

    fn is_ready(&self, stored: &StoredPrefab) -> bool {
        let mut linked = stored.scripts().flat_map(|script| script.links.values());
        linked.all(|number| matches!(self.prefabs.get(*number), Some(Some(_))))
    }

    fn make_prefab(&self, stored: &StoredPrefab) -> Result<ModelResource> {
        let kind = stored.first.kind(self.library.registry, self.game)?;
        let own_file = self.own_file(stored, kind);
        let has_own_looks = own_file.is_some();
        let mut scene = match own_file.or_else(|| self.file_to_borrow(kind)) {
            Some(path) => self.library.scene(&path)?,
            None => Scene::new(),
        };

        let root = scene.graph.get_root();
        scene.graph[root].set_name(&stored.name);
        let scripts: Vec<_> = stored.scripts().collect();
        if scripts.iter().any(|script| script.script == logic::PART) {
            logic::mark_prefab(self.library.registry, &mut scene.graph);
        }
        let known_nodes = BTreeMap::from([(0, root)]);
        self.fit(&scripts, &mut scene.graph, known_nodes, has_own_looks)?;
        Ok(prefab_with_id(scene, stored.file_id().unwrap_or_default()))
    }

    /// The file that a prefab was read from, or else one whose root has the same name.
    fn own_file(&self, stored: &StoredPrefab, kind: &ScriptType) -> Option<String> {
        let by_id = stored.file_id().and_then(|id| self.library.path_of(id));
        let by_name = self.files.iter().filter_map(|(path, file)| {
            let is_namesake = read_root(file, |root| root.name() == stored.name)?;
            if is_namesake {
                Some(path.clone())
            } else {
                None
            }
        });
        let mut candidates = by_id.into_iter().chain(by_name);
        candidates.find(|path| self.can_show(path, kind))
    }

    /// Another prefab's file, to show a script whose own is gone. Only a script that links to other
    /// nodes needs one.
    fn file_to_borrow(&self, kind: &ScriptType) -> Option<String> {
        if kind.is_hidden || tuning::node_links(self.library.registry, &(kind.new)()).is_empty() {
            return None;
        }
        let mut paths = self.files.iter().map(|(path, _)| path);
        paths.find(|path| self.can_show(path, kind)).cloned()
    }

    /// Whether a file is a prefab that has a script of this type, and no faults.
    fn can_show(&self, path: &str, kind: &ScriptType) -> bool {
        let Ok(file) = self.library.get::<Model>(path) else {
            return false;
        };
        let has_script = {
            let file = file.data_ref();
            let graph = &file.get_scene().graph;
            let is_level = self.library.registry.find::<dyn Rules>(graph).is_some();
            let mut scripts = graph.linear_iter().flat_map(|node| node.scripts());
            // No file has a hidden script, since only a run attaches those.
            !is_level && (kind.is_hidden || scripts.any(|script| script.id() == kind.uuid))
        };
        has_script && self.library.check_files(&[path.to_owned()]).is_ok()
    }

    /// Gives a graph exactly these rule scripts. `nodes` are those that are known already, by number.
    fn fit(
        &self,
        stored: &[&StoredScript],
        graph: &mut Graph,
        nodes: BTreeMap<usize, Handle<Node>>,
        has_own_looks: bool,
    ) -> Result<()> {
        let registry = self.library.registry;
        let mut matcher = Matcher::new(registry, graph, nodes);
        matcher.claim_by_id(stored, graph);

        let mut slots = Vec::new();
        for script in stored {
            let kind = script.kind(registry, self.game)?;
            let (slot, is_new) = matcher.slot_for(script, kind, graph);
            if let Some(today) = graph[slot.node].script_mut(slot.index) {
                // No file has a hidden script, so today's has no looks to keep.
                let keeps_looks = has_own_looks && !is_new && !kind.is_hidden;
                script.tune(registry, kind, today, keeps_looks)?;
            }
            slots.push(slot);
        }

        for (script, slot) in stored.iter().zip(&slots) {
            if let Some(today) = graph[slot.node].script_mut(slot.index) {
                self.link(script, today, &matcher.nodes)?;
            }
        }
        matcher.remove_leftovers(registry, stored, graph);
        arrange(registry, stored, &slots, graph);
        Ok(())
    }

    /// Gives a script its stored links. Links to prefabs and nodes that only show the run stay as they
    /// are.
    fn link(
        &self,
        stored: &StoredScript,
        script: &mut Script,
        nodes: &BTreeMap<usize, Handle<Node>>,
    ) -> Result<()> {
        let registry = self.library.registry;
        let mut numbers = stored.links.values();
        ensure!(numbers.all(|it| *it < self.prefabs.len()), DAMAGED_LINKS);

        tuning::relink(registry, script, |field, today: &Option<ModelResource>| {
            if let Some(number) = stored.links.get(&stored.key(field.name)) {
                return Some(self.prefabs[*number].clone());
            }
            let today = today.as_ref()?;
            let was_added_since = !today.is_ok() || has_rules(registry, today);
            if was_added_since {
                // The link is cleared, since the run was played without it.
                return Some(None);
            }
            None
        });
        tuning::relink(registry, script, |field, _: &Handle<Node>| {
            match stored.node_links.get(&stored.key(field.name)) {
                Some(number) => nodes.get(number).copied(),
                None if field.is_deciding() => Some(Handle::NONE),
                None => None,
            }
        });
        Ok(())
    }
}

/// One of today's rule scripts that no stored one has taken over yet.
struct FreeScript {
    slot: Slot,
    type_id: Uuid,
}

/// Pairs stored scripts with today's.
struct Matcher {
    free: Vec<FreeScript>,
    /// The nodes that have been found or made, by their stored numbers.
    nodes: BTreeMap<usize, Handle<Node>>,
    /// Whether the graph is a prefab's, whose root is known from the start.
    is_prefab: bool,
}

impl Matcher {
    fn new(registry: &Registry, graph: &Graph, nodes: BTreeMap<usize, Handle<Node>>) -> Self {
        let mut free = Vec::new();
        for node in nodes_with_rules(registry, graph, graph.get_root()) {
            for index in 0..graph[node].script_count() {
                if let Some(script) = graph[node].script(index)
                    && registry.is_rule(script)
                {
                    free.push(FreeScript {
                        slot: Slot { node, index },
                        type_id: script.id(),
                    });
                }
            }
        }
        // Of several of one type, the one in play is that which the game's rules link to.
        let in_play = linked_by_rules(registry, graph);
        free.sort_by_key(|script| !in_play.contains(&script.slot.node));
        Self {
            free,
            is_prefab: !nodes.is_empty(),
            nodes,
        }
    }

    /// Copies of one prefab share their nodes' ids. The copy that is meant stands where it stood, or
    /// else is the first that is left.
    fn claim_by_id(&mut self, stored: &[&StoredScript], graph: &Graph) {
        let mut by_id: BTreeMap<String, Vec<_>> = BTreeMap::new();
        let mut seen = BTreeSet::new();
        for script in &self.free {
            let node = script.slot.node;
            if seen.insert(node) {
                let id = graph[node].instance_id().0.to_string();
                let position: [f32; 3] = position_of(graph, node).into();
                by_id.entry(id).or_default().push((node, position));
            }
        }

        for script in stored {
            if !self.nodes.contains_key(&script.node)
                && let Some(copies) = script.node_id.as_ref().and_then(|id| by_id.get_mut(id))
                && !copies.is_empty()
            {
                let unmoved = copies.iter().position(|(_, at)| script.at == Some(*at));
                let (node, _) = copies.remove(unmoved.unwrap_or(0));
                self.nodes.insert(script.node, node);
            }
        }
    }

    /// Where a stored script goes, and whether a script had to be added there.
    fn slot_for(
        &mut self,
        stored: &StoredScript,
        kind: &ScriptType,
        graph: &mut Graph,
    ) -> (Slot, bool) {
        let known = self.nodes.get(&stored.node).copied();
        // Without the ids of a level's nodes, there is no telling which scripts shared one.
        let may_share = stored.node_id.is_none() && !self.is_prefab;
        let is_suitable = |node: Handle<Node>| match known {
            Some(known) => node == known,
            None => may_share || self.nodes.values().all(|taken| *taken != node),
        };
        let mut free = self.free.iter();
        let found = free.position(|it| it.type_id == kind.uuid && is_suitable(it.slot.node));

        let slot = match found {
            Some(place) => self.free.remove(place).slot,
            None => {
                let node = known.unwrap_or_else(|| {
                    let base = BaseBuilder::new().with_name(kind.name);
                    PivotBuilder::new(base).build(graph).to_base()
                });
                (kind.attach)(&mut graph[node]);
                let index = graph[node].script_count() - 1;
                Slot { node, index }
            }
        };
        self.nodes.insert(stored.node, slot.node);
        (slot, found.is_none())
    }

    /// Removes today's rule scripts that no stored one has taken over. One stays if the game's rules
    /// link to it and its type did not exist in the recipe's day.
    fn remove_leftovers(self, registry: &Registry, stored: &[&StoredScript], graph: &mut Graph) {
        let in_play = linked_by_rules(registry, graph);
        let is_needed = |node: Handle<Node>, id: Uuid| {
            let kind = registry.scripts.iter().find(|kind| kind.uuid == id);
            let is_stored = kind.is_some_and(|kind| stored.iter().any(|it| it.script == kind.name));
            let is_alone = self.nodes.values().all(|taken| *taken != node);
            in_play.contains(&node) && is_alone && !is_stored
        };
        for &FreeScript { slot, type_id } in &self.free {
            if !is_needed(slot.node, type_id) {
                graph[slot.node].remove_script(slot.index);
            }
        }
    }
}

/// The node with the game's rules, and those that its scripts link to.
fn linked_by_rules(registry: &Registry, graph: &Graph) -> BTreeSet<Handle<Node>> {
    let mut nodes = BTreeSet::new();
    if let Some(rules) = ScriptSlot::<dyn Rules>::find(registry, graph) {
        nodes.insert(rules.node);
        for script in graph[rules.node].scripts() {
            nodes.extend(tuning::node_links(registry, script).into_values());
        }
    }
    nodes
}

/// Puts the nodes where they stood, and in their old order, which is that of their scripts' turns. Those
/// that were below the player are so again, since each seat gets a copy of them.
fn arrange(registry: &Registry, stored: &[&StoredScript], slots: &[Slot], graph: &mut Graph) {
    let root = graph.get_root();
    let tree_order: BTreeMap<_, _> = nodes_with_rules(registry, graph, root)
        .into_iter()
        .zip(0..)
        .collect();
    let mut scripts = stored.iter().zip(slots);
    let player = scripts.find_map(|(script, slot)| script.is_players.then_some(slot.node));
    let players_nodes = player.map(|player| Seats::own_nodes(graph, player));

    let mut last_of_type = BTreeMap::new();
    let mut is_as_it_was = true;
    for (script, Slot { node, .. }) in stored.iter().zip(slots) {
        let place: Option<&usize> = tree_order.get(node);
        let last = last_of_type.insert(&script.script, place).flatten();
        let has_moved = script
            .at
            .is_some_and(|at| position_of(graph, *node) != Vec3::from(at));
        let has_changed_owner = players_nodes
            .as_ref()
            .is_some_and(|nodes| nodes.contains(node) != script.is_players);
        if last > place || has_moved || has_changed_owner {
            is_as_it_was = false;
        }
    }
    if is_as_it_was {
        return;
    }

    for (script, Slot { node, .. }) in stored.iter().zip(slots) {
        if *node != root {
            graph.link_nodes(*node, root);
        }
        if let Some(at) = script.at {
            graph[*node].local_transform_mut().set_position(at.into());
        }
        if let Some(player) = player.filter(|player| script.is_players && player != node) {
            move_below(graph, *node, player);
        }
    }
}

/// Gives a child of the root another parent, and leaves it where it stands.
fn move_below(graph: &mut Graph, node: Handle<Node>, parent: Handle<Node>) {
    // A damaged recipe could make a node its own ancestor.
    if graph
        .traverse_handle_iter(node)
        .any(|below| below == parent)
    {
        return;
    }
    let mut position = position_of(graph, node);
    if let Some(to_parents) = graph.world_transform(parent).try_inverse() {
        position = to_parents.transform_point(&position.into()).coords;
    }
    graph.link_nodes(node, parent);
    graph[node].local_transform_mut().set_position(position);
}
