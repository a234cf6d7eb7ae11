//! Puts a node at a place on the floor, whatever group a designer has put it in.

use arcade::view::*;

/// What turns a point of the scene into one of the node's parent.
fn into_parent(graph: &Graph, node: Handle<Node>) -> Matrix4<f32> {
    let parent = graph.try_get_node(node).map(|node| node.parent());
    let transform = graph.world_transform(parent.unwrap_or_default());
    transform.try_inverse().unwrap_or_else(Matrix4::identity)
}

/// Stands a node on the floor, and leaves it turned as it is.
pub fn move_in_scene(graph: &mut Graph, node: Handle<Node>, position: Vec2) {
    let local = into_parent(graph, node).transform_point(&to_world(position, 0.0).into());
    if let Ok(node) = graph.try_get_node_mut(node) {
        node.local_transform_mut().set_position(local.coords);
    }
}

/// Stands a node on the floor, and turns it to face a way.
pub fn place_in_scene(graph: &mut Graph, node: Handle<Node>, position: Vec2, facing: Vec2) {
    let into_parent = into_parent(graph, node);
    let local = into_parent.transform_point(&to_world(position, 0.0).into());
    let forward = into_parent.transform_vector(&to_world(facing, 0.0));
    let yaw = geometry::yaw(geometry::on_ground(forward));
    graph.place(node, local.coords, yaw);
}
