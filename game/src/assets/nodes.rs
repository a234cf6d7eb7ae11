//! Short ways to reach scripts and nodes, none of which panics on a bad link.

use fyrox::resource::model::{Model, ModelResourceExtension};

use crate::engine::*;

pub trait Nodes {
    fn script<T: ScriptTrait>(&self, node: Handle<Node>) -> Option<&T>;
    fn script_mut<T: ScriptTrait>(&mut self, node: Handle<Node>) -> Option<&mut T>;
    /// Does nothing if the node lacks the script.
    fn change<T: ScriptTrait>(&mut self, node: Handle<Node>, change: impl FnOnce(&mut T));
    /// The scene's first script of this type.
    fn only<T: ScriptTrait>(&self) -> Option<&T>;
    /// Moves a node and turns it about the vertical, in radians.
    fn place(&mut self, node: Handle<Node>, position: Vec3, yaw: f32);
    /// Switches a node's drawing and its cosmetic scripts on or off.
    fn enable(&mut self, node: Handle<Node>, enabled: bool);
    /// A node's transform as of now; the engine's own copy lags until its next update.
    fn world_transform(&self, node: Handle<Node>) -> Matrix4<f32>;
}

impl Nodes for Graph {
    fn script<T: ScriptTrait>(&self, node: Handle<Node>) -> Option<&T> {
        self.try_get_node(node).ok()?.try_get_script()
    }

    fn script_mut<T: ScriptTrait>(&mut self, node: Handle<Node>) -> Option<&mut T> {
        self.try_get_node_mut(node).ok()?.try_get_script_mut()
    }

    fn change<T: ScriptTrait>(&mut self, node: Handle<Node>, change: impl FnOnce(&mut T)) {
        self.script_mut(node).map(change);
    }

    fn only<T: ScriptTrait>(&self) -> Option<&T> {
        self.linear_iter().find_map(|node| node.try_get_script())
    }

    fn place(&mut self, node: Handle<Node>, position: Vec3, yaw: f32) {
        if let Ok(node) = self.try_get_node_mut(node) {
            let rotation = UnitQuaternion::from_axis_angle(&Vec3::y_axis(), yaw);
            node.local_transform_mut()
                .set_position(position)
                .set_rotation(rotation);
        }
    }

    fn enable(&mut self, node: Handle<Node>, enabled: bool) {
        if let Ok(node) = self.try_get_node_mut(node)
            && node.is_enabled() != enabled
        {
            node.set_enabled(enabled);
        }
    }

    fn world_transform(&self, node: Handle<Node>) -> Matrix4<f32> {
        self.try_get_node(node).map_or_else(
            |_| Matrix4::identity(),
            |node| self.world_transform(node.parent()) * node.local_transform().matrix(),
        )
    }
}

/// Makes `count` switched-off instances of a prefab, for rules to hand out and take back.
pub fn pool(prefab: &Option<ModelResource>, count: usize, scene: &mut Scene) -> Vec<Handle<Node>> {
    let Some(prefab) = prefab.as_ref().filter(|prefab| prefab.is_ok()) else {
        return Vec::new();
    };
    let instance = |_| {
        let node = prefab.instantiate(scene);
        scene.graph.enable(node, false);
        node
    };
    (0..count).map(instance).collect()
}

/// `None` for a prefab that is missing or damaged.
pub fn read_root<R>(prefab: &ModelResource, read: impl FnOnce(&Node) -> R) -> Option<R> {
    let model = prefab.data_ref();
    let graph = &model.as_loaded_ref()?.get_scene().graph;
    graph.try_get_node(graph.get_root()).ok().map(read)
}

/// A prefab that is in no file.
pub fn prefab_of(mut scene: Scene) -> ModelResource {
    let mut model = Model::default();
    edit_graph(&mut model, |graph| std::mem::swap(graph, &mut scene.graph));
    ModelResource::new_embedded(model)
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
    model.get_resolve_path_mut::<Graph>("scene.graph", &mut |graph| _ = graph.map(&mut edit));
}
