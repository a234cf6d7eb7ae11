//! Copies a whole scene, as each run needs one of its own.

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
