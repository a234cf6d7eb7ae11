//! Instantiates prefabs, reads their roots, and makes prefabs that are in no file.

use fyrox::{
    asset::untyped::ResourceKind,
    resource::model::{Model, ModelResourceExtension},
};

use super::nodes::Nodes;
use crate::engine::*;

/// The most nodes in a run, counting those of its pools.
pub const MOST_NODES_IN_A_RUN: u32 = 300_000;

/// Makes `count` switched-off instances of a prefab, for rules to hand out and take back. It stops once the
/// scene has too many nodes, and the run is then refused.
pub fn pool(prefab: &Option<ModelResource>, count: usize, scene: &mut Scene) -> Vec<Handle<Node>> {
    let Some(prefab) = prefab.as_ref().filter(|prefab| prefab.is_ok()) else {
        return Vec::new();
    };
    let mut instances = Vec::with_capacity(count);
    while instances.len() < count && scene.graph.capacity() <= MOST_NODES_IN_A_RUN {
        let instance = prefab.instantiate(scene);
        scene.graph.enable(instance, false);
        instances.push(instance);
    }
    instances
}

/// Reads a prefab's root node. `None` for a prefab that is missing or damaged.
pub fn read_root<R>(prefab: &ModelResource, read: impl FnOnce(&Node) -> R) -> Option<R> {
    let model = prefab.data_ref();
    let graph = &model.as_loaded_ref()?.get_scene().graph;
    graph.try_get_node(graph.get_root()).ok().map(read)
}

/// A prefab that is in no file, and so has no id.
pub fn prefab_of(scene: Scene) -> ModelResource {
    prefab_with_id(scene, Uuid::nil())
}

/// A prefab that stands for the file with this id, as a replay's prefabs do.
pub fn prefab_with_id(mut scene: Scene, id: Uuid) -> ModelResource {
    let mut model = Model::default();
    edit_graph(&mut model, |graph| std::mem::swap(graph, &mut scene.graph));
    ModelResource::new_ok(id, ResourceKind::Embedded, model)
}

/// A scene of one node.
pub fn lone_node(name: &str, script: impl ScriptTrait) -> Scene {
    let mut scene = Scene::new();
    let root = scene.graph.get_root();
    scene.graph[root].set_name(name);
    scene.graph[root].add_script(script);
    scene
}

/// Changes a loaded model, which only reflection can do.
pub fn edit_graph(model: &mut Model, mut edit: impl FnMut(&mut Graph)) {
    model.get_resolve_path_mut::<Graph>("scene.graph", &mut |graph| {
        if let Ok(graph) = graph {
            edit(graph);
        }
    });
}
