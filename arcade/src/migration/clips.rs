//! An FBX file used to come in with one clip, which was its last take and was always called
//! "Animation". Each take is now a clip with its own name, so an Animator that still asks for
//! "Animation" is given the name of that last one.

use fyrox::scene::animation::AnimationPlayer;

use crate::kit::prelude::*;

const OLD_NAME: &str = "Animation";
/// The node that the FBX importer puts above a model's own.
const FBX_NODE: &str = "FBX units";

/// Gives each Animator that asks for the old name the take's own, and says whether there was any.
pub fn scene(graph: &mut Graph) -> bool {
    let mut renamings = Vec::new();
    for (handle, node) in graph.pair_iter() {
        let animator = node.try_get_script::<Animator>();
        if animator.is_some_and(|animator| animator.clip_names().into_iter().any(is_old_name))
            && let Some(name) = last_take(graph, handle)
        {
            renamings.push((handle, name));
        }
    }

    for (handle, name) in &renamings {
        graph.change(*handle, |animator: &mut Animator| {
            for clip in [
                &mut animator.idle_clip,
                &mut animator.move_clip,
                &mut animator.attack_clip,
                &mut animator.hurt_clip,
                &mut animator.die_clip,
            ] {
                if is_old_name(clip) {
                    **clip = name.clone();
                }
            }
        });
    }
    !renamings.is_empty()
}

fn is_old_name(name: &str) -> bool {
    name.trim().eq_ignore_ascii_case(OLD_NAME)
}

/// The name of the last take of an FBX model below `top`. It is `None` if some clip there has the old
/// name as its own.
fn last_take(graph: &Graph, top: Handle<Node>) -> Option<String> {
    let mut last = None;
    for (_, node) in graph.traverse_iter(top) {
        let Some(player) = node.cast::<AnimationPlayer>() else {
            continue;
        };
        // That node is the player's parent in an older scene, and its sibling in a newer one.
        let is_of_fbx = graph.find_by_name(node.parent(), FBX_NODE).is_some();
        for clip in player.animations().iter() {
            if is_old_name(clip.name()) {
                return None;
            }
            if is_of_fbx {
                last = Some(clip.name().to_owned());
            }
        }
    }
    last
}
