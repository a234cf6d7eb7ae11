//! Gives a field that an older scene lacks the value that it had there.
//!
//! The engine leaves a field that is not in the file at its `Default`, which is the right value for new
//! content. For the fields below that is not how the scene played or looked before they were added. A
//! file that lacks one still lacks it after saving, until a designer sets it, so this runs on every load.

use arcade::rules::*;

use crate::{
    crowd_dash::{
        rules::{heart::Heart, person::Person},
        view::DashView,
    },
    rat_rumble::view::{RumbleView, camera::FollowCamera},
};

pub fn scene(graph: &mut Graph) {
    let empty = Curve::default();
    for node in graph.linear_iter_mut() {
        fill(node, |it: &mut RumbleView| &mut it.knockout.seconds, &0.0);
        fill(node, |it: &mut RumbleView| &mut it.knockout.throw, &empty);
        fill(node, |it: &mut RumbleView| &mut it.knockout.size, &empty);
        fill(node, |it: &mut FollowCamera| &mut it.kick, &empty);

        fill(node, |it: &mut DashView| &mut it.boon_color, &Color::WHITE);
        fill(node, |it: &mut Person| &mut it.penalty, &0);
        fill(node, |it: &mut Heart| &mut it.effect_seconds, &0.0);
    }
}

/// Picks a field of type `V` out of a script of type `S`.
type FieldOf<S, V> = fn(&mut S) -> &mut Tunable<V>;

/// Gives the field its old value, if the node has the script and no file sets the field.
fn fill<S: ScriptTrait + Clone, V: Clone>(node: &mut Node, field: FieldOf<S, V>, old_value: &V) {
    if !is_set(node, field)
        && let Some(script) = node.try_get_script_mut::<S>()
    {
        // Setting it silently keeps an instance following its prefab.
        field(script).set_value_silent(old_value.clone());
    }
}

/// Whether the node's own file sets the field, or that of a prefab that it comes from.
fn is_set<S: ScriptTrait + Clone, V>(node: &Node, field: FieldOf<S, V>) -> bool {
    let Some(mut script) = node.try_get_script::<S>().cloned() else {
        return false;
    };
    if field(&mut script).is_modified() {
        return true;
    }

    let Some(prefab) = node.resource() else {
        return false;
    };
    let prefab = prefab.data_ref();
    let Some(prefab) = prefab.as_loaded_ref() else {
        return false;
    };
    let graph = &prefab.get_scene().graph;
    let original = graph.try_get_node(node.original_handle_in_resource());
    original.is_ok_and(|original| is_set(original, field))
}
