//! Short ways to reach scripts and nodes, none of which panics on a bad link.

use fyrox::{
    asset::untyped::ResourceKind,
    resource::model::{Model, ModelResourceExtension},
};

use crate::engine::*;

/// What rules and views do to a scene's graph. A node that is missing is passed over.
pub trait Nodes {
    /// The node's first script of this type.
    fn script<T: ScriptTrait>(&self, node: Handle<Node>) -> Option<&T>;
    /// The same script, to change.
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
        if let Some(script) = self.script_mut(node) {
            change(script);
        }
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
        match self.try_get_node(node) {
            Ok(node) => self.world_transform(node.parent()) * node.local_transform().matrix(),
            Err(_) => Matrix4::identity(),
        }
    }
}

/// Makes `count` switched-off instances of a prefab, for rules to hand out and take back.
pub fn pool(prefab: &Option<ModelResource>, count: usize, scene: &mut Scene) -> Vec<Handle<Node>> {
    let Some(prefab) = prefab.as_ref().filter(|prefab| prefab.is_ok()) else {
        return Vec::new();
    };
    let mut instances = Vec::with_capacity(count);
    for _ in 0..count {
        let instance = prefab.instantiate(scene);
        scene.graph.enable(instance, false);
        instances.push(instance);
    }
    instances
}

/// A copy of a scene, in which every node has the same handle.
pub fn copy_of(scene: &Scene) -> Scene {
    let root = scene.graph.get_root();
    let mut no_child = |_, _: &Node| false;
    let (mut copy, _) =
        scene.clone_ex(root, true, &mut no_child, &mut |_, _| {}, &mut |_, _, _| {});

    // The engine searches the root's children for each node that it copies. So they are kept off the
    // root until the end, or the time would grow with the square of their number.
    let branches = scene.graph[root].children();
    for &branch in branches {
        scene.graph.copy_node(
            branch,
            &mut copy.graph,
            true,
            &mut |_, _| true,
            &mut |_, _| {},
            &mut |_, _, _| {},
        );
        copy.graph.isolate_node(branch);
    }
    for &branch in branches {
        copy.graph.link_nodes(branch, root);
    }
    copy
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
