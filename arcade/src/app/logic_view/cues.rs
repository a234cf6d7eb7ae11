//! Plays the sounds, clips and sparks that the last tick's actions have asked for.

use std::collections::{BTreeMap, btree_map::Entry};

use fyrox::scene::animation::AnimationPlayer;

use crate::{
    kit::{clips, is_clip_called, prelude::*},
    sim::logic::{Cue, Deed, Logic},
};

#[derive(Default)]
pub struct Cues {
    /// For each node whose Sparks have burst, the place of their copy among the root's scripts.
    sparks: BTreeMap<Handle<Node>, usize>,
}

impl Cues {
    /// `offset` is where the level's origin is drawn.
    pub fn play(&mut self, offset: Vec3, context: &mut ViewContext) {
        for cue in context.events::<Cue>() {
            let graph = &mut *context.graph;
            let Some(logic) = Logic::of(graph) else {
                return;
            };
            match cue.deed(logic).clone() {
                Deed::PlaySound { sound } => context.jukebox.play_node(sound),
                Deed::PlayClip { node, clip } => play_clip(graph, node, &clip),
                Deed::PlaySparks { sparks, .. } => {
                    if let Some(sparks) = self.copy_of_sparks(graph, sparks) {
                        sparks.burst(cue.at + offset, None);
                    }
                }
                _ => {}
            }
        }
    }

    /// A copy on the scene's root bursts in place of the designer's Sparks. Their own node may be moving,
    /// or below a pickup that has just been taken, where nothing is drawn.
    fn copy_of_sparks<'a>(
        &mut self,
        graph: &'a mut Graph,
        node: Handle<Node>,
    ) -> Option<&'a mut Sparks> {
        let root = graph.get_root();
        if let Entry::Vacant(entry) = self.sparks.entry(node) {
            let mut copy = graph.script::<Sparks>(node)?.clone();
            copy.alive.clear();
            entry.insert(graph[root].script_count());
            graph[root].add_script(copy);
        }
        graph[root].script_mut(self.sparks[&node])?.cast_mut()
    }
}

/// The first Animation Player at or below `top` that has the clip, and the clip's place among its own.
/// An empty name means the first clip.
pub fn find_clip(graph: &Graph, top: Handle<Node>, name: &str) -> Option<(Handle<Node>, usize)> {
    if !graph.is_valid_handle(top) {
        return None;
    }
    graph.traverse_iter(top).find_map(|(handle, node)| {
        let place =
            clips(node).position(|clip| name.trim().is_empty() || is_clip_called(clip, name))?;
        Some((handle, place))
    })
}

/// The player's other clips stop, since they would fight this one for the same nodes.
fn play_clip(graph: &mut Graph, top: Handle<Node>, name: &str) {
    let Some((node, wanted)) = find_clip(graph, top, name) else {
        return;
    };
    let Some(player) = graph[node].cast_mut::<AnimationPlayer>() else {
        return;
    };
    let clips = player.animations_mut().get_value_mut_silent();
    for (place, clip) in clips.iter_mut().enumerate() {
        clip.set_enabled(place == wanted);
        if place == wanted {
            clip.rewind();
        }
    }
}
