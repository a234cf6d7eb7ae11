//! Short ways to reach scripts and nodes, none of which panics on a bad link.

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
