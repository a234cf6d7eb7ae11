//! A scene's outline: the few nodes that a menu reads, without the cost of the rest.
//!
//! It has the nodes with the wanted scripts, and those that their rule scripts link to, each at its own
//! handle. It loads no other file, so its links to prefabs and pictures hold only their ids.

use fyrox::{asset::manager::ResourceManager, core::variable::try_inherit_properties};

use super::{
    catalog::Catalog,
    files::DataFiles,
    io::key,
    registry::Registry,
    scene_index::{SceneIndex, StoredNode},
    scene_loader::{Constructors, PartReader},
    text_scan, tuning,
};
use crate::engine::*;

/// Prefabs that lie deeper than this within each other are taken to lead in a circle.
const DEEPEST_PREFAB: usize = 16;

pub struct Outliner<'a> {
    pub registry: &'a Registry,
    pub files: &'a DataFiles,
    pub catalog: &'a Catalog,
    pub manager: &'a ResourceManager,
    pub constructors: &'a Constructors,
}

impl Outliner<'_> {
    /// Reads the outline of the scene at `path`. It is `None` if the scene has no wanted script, or if
    /// one comes from a prefab, since only a full load can then tell.
    pub fn outline(&self, path: &str, wanted_scripts: &[Uuid]) -> Result<Option<Scene>> {
        let bytes = self.files.read_once(path)?;
        let text = text_scan::text_of(&bytes)?;
        let index = SceneIndex::of(&text)?;

        let mut scene = Scene::default();
        let mut linked = Vec::new();
        for stored in &index.nodes {
            if !stored.scripts.iter().any(|id| wanted_scripts.contains(id)) {
                continue;
            }
            let node = self.read(&index, stored)?;
            if node.resource().is_some() {
                return Ok(None);
            }
            linked.extend(self.linked_by_rules(&node));
            add(&mut scene.graph, node, stored)?;
        }

        for stored in &index.nodes {
            if linked.contains(&stored.handle) && !scene.graph.is_valid_handle(stored.handle) {
                let mut node = self.read(&index, stored)?;
                self.inherit(&mut node, 0)?;
                add(&mut scene.graph, node, stored)?;
            }
        }
        if scene.graph.node_count() == 0 {
            return Ok(None);
        }
        Ok(Some(scene))
    }

    fn read(&self, index: &SceneIndex, stored: &StoredNode) -> Result<Node> {
        let mut reader = PartReader::new(self.manager, self.constructors, Vec::new());
        let mut nodes = reader.nodes(index, std::slice::from_ref(stored))?;
        nodes.pop().context("a node is missing")
    }

    fn linked_by_rules(&self, node: &Node) -> Vec<Handle<Node>> {
        let mut linked = Vec::new();
        for script in node.scripts() {
            if self.registry.is_rule(script) {
                linked.extend(tuning::node_links(self.registry, script).into_values());
            }
        }
        linked
    }

    /// The `.rgs` file that a node is an instance of, if it is of one.
    fn prefab_path(&self, node: &Node) -> Option<String> {
        let id = node.resource()?.resource_uuid();
        let path = key(self.catalog.ids.get(&id)?);
        if !path.ends_with(".rgs") {
            return None;
        }
        Some(path)
    }

    /// Gives the scripts of a prefab's instance the values that it does not store itself.
    fn inherit(&self, node: &mut Node, depth: usize) -> Result<()> {
        let Some(path) = self.prefab_path(node) else {
            return Ok(());
        };
        ensure!(depth < DEEPEST_PREFAB, "its prefabs lead in a circle");

        let bytes = self.files.read_once(&path)?;
        let text = text_scan::text_of(&bytes)?;
        let index = SceneIndex::of(&text)?;
        let handle = node.original_handle_in_resource();
        let Some(stored) = index.nodes.iter().find(|stored| stored.handle == handle) else {
            return Ok(());
        };
        let mut original = self.read(&index, stored)?;
        self.inherit(&mut original, depth + 1)?;

        for (script, source) in node.scripts_mut().zip(original.scripts()) {
            if script.id() == source.id() {
                try_inherit_properties(script, source, &[])
                    .map_err(|error| anyhow!("{error:?}"))?;
            }
        }
        Ok(())
    }
}

fn add(graph: &mut Graph, node: Node, stored: &StoredNode) -> Result<()> {
    let slot = stored.handle.index();
    let is_free = !graph.is_valid_handle(graph.handle_from_index(slot));
    ensure!(
        is_free && stored.handle.generation() > 0,
        "node {slot} is stored wrongly"
    );
    graph.add_node_at_handle(node, stored.handle);
    graph.isolate_node(stored.handle);
    Ok(())
}
