//! Short ways to reach scripts and nodes, none of which panics on a bad link.

use fyrox::script::Script;

use crate::prelude::*;

pub trait Nodes {
    fn script<T: ScriptTrait>(&self, node: Handle<Node>) -> Option<&T>;
    fn script_mut<T: ScriptTrait>(&mut self, node: Handle<Node>) -> Option<&mut T>;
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

    fn only<T: ScriptTrait>(&self) -> Option<&T> {
        self.linear_iter().find_map(|node| node.try_get_script())
    }

    fn place(&mut self, node: Handle<Node>, position: Vec3, yaw: f32) {
        if let Ok(node) = self.try_get_node_mut(node) {
            let rotation = UnitQuaternion::from_axis_angle(&Vec3::y_axis(), yaw);
            node.local_transform_mut().set_position(position).set_rotation(rotation);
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

/// Lets one script work on the graph that holds it, by leaving a stand-in on its node meanwhile.
pub struct Lent {
    node: Handle<Node>,
    index: usize,
    stand_in: Script,
}

impl Lent {
    pub fn find(graph: &mut Graph, wanted: impl Fn(&mut Script) -> bool) -> Option<Self> {
        graph.pair_iter_mut().find_map(|(node, content)| {
            let index = content.scripts_mut().position(&wanted)?;
            let stand_in = content.scripts().nth(index)?.clone();
            Some(Self { node, index, stand_in })
        })
    }

    pub fn get<'a>(&self, graph: &'a Graph) -> Option<&'a Script> {
        graph.try_get_node(self.node).ok()?.scripts().nth(self.index)
    }

    pub fn with<R>(&mut self, scene: &mut Scene, work: impl FnOnce(&mut Script, &mut Scene) -> R) -> R {
        self.swap(&mut scene.graph);
        let result = work(&mut self.stand_in, scene);
        self.swap(&mut scene.graph);
        result
    }

    fn swap(&mut self, graph: &mut Graph) {
        let node = graph.try_get_node_mut(self.node).ok();
        if let Some(script) = node.and_then(|node| node.scripts_mut().nth(self.index)) {
            std::mem::swap(script, &mut self.stand_in);
        }
    }
}

/// Makes `count` switched-off instances of a prefab, for rules to hand out and take back.
pub fn pool(prefab: &Option<ModelResource>, count: usize, scene: &mut Scene) -> Vec<Handle<Node>> {
    use fyrox::resource::model::ModelResourceExtension;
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
