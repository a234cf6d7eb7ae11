//! Copies a whole scene, as each run needs one of its own, or a branch of one.

use crate::engine::*;

/// A copy of a scene, in which every node has the same handle.
pub fn copy_of(scene: &Scene) -> Scene {
    let root = scene.graph.get_root();
    let keeps_handles = true;

    // This copies the scene's settings and its root alone.
    let mut skip_children = |_, _: &Node| false;
    let (mut copy, _) = scene.clone_ex(
        root,
        keeps_handles,
        &mut skip_children,
        &mut |_, _| {},
        &mut |_, _, _| {},
    );

    // The engine searches the root's children for each node that it copies. So they are kept off the
    // root until the end, or the time would grow with the square of their number.
    let branches = scene.graph[root].children();
    for &branch in branches {
        scene.graph.copy_node(
            branch,
            &mut copy.graph,
            keeps_handles,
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

/// Copies a node and all below it within their graph, without some of the nodes and some of the scripts. The
/// copy is a child of the root.
pub fn copy_branch(
    graph: &mut Graph,
    top: Handle<Node>,
    leaves_out_node: &dyn Fn(&Node) -> bool,
    leaves_out_script: &dyn Fn(&Script) -> bool,
) -> Handle<Node> {
    let copy = |from: &Graph, to: &mut Graph, keeps_handles: bool| {
        let (copy, _) = from.copy_node(
            top,
            to,
            keeps_handles,
            &mut |_, node| !leaves_out_node(node),
            &mut |_, _| {},
            &mut |_, _, _| {},
        );
        copy
    };

    // The engine's `copy_node_inplace` makes each inner node twice, so this goes by way of another graph.
    let mut apart = Graph::new();
    copy(graph, &mut apart, true);
    for node in apart.linear_iter_mut() {
        for index in 0..node.script_count() {
            if node.script(index).is_some_and(leaves_out_script) {
                node.remove_script(index);
            }
        }
    }
    copy(&apart, graph, false)
}
