//! Gives a field that an older scene lacks the value that it had there.
//!
//! The engine leaves a field that is not in the file at its `Default`, which is the right value for new
//! content. For the fields below that is not how the scene played or looked before they were added.
//!
//! The loaded scene does not tell what its file lacked, since the engine marks every field of the file's
//! own nodes as set. So the file's text is searched for the name that the field is stored under.

use arcade::rules::*;

use crate::{
    crowd_dash::{
        rules::{heart::Heart, person::Person},
        view::DashView,
    },
    rat_rumble::view::{RumbleView, camera::FollowCamera},
};

pub fn scene(file: &[u8], graph: &mut Graph) {
    // A scene that was never saved has no file, and so is new content.
    let text = std::str::from_utf8(file).unwrap_or_default();
    if text.is_empty() {
        return;
    }

    let mut scene = StoredScene { text, graph };
    let empty = Curve::default();
    scene.fill(
        "Knockout",
        |it: &mut RumbleView| &mut it.knockout.seconds,
        &0.0,
    );
    scene.fill(
        "Knockout",
        |it: &mut RumbleView| &mut it.knockout.throw,
        &empty,
    );
    scene.fill(
        "Knockout",
        |it: &mut RumbleView| &mut it.knockout.size,
        &empty,
    );
    scene.fill("Kick", |it: &mut FollowCamera| &mut it.kick, &empty);

    scene.fill(
        "BoonColor",
        |it: &mut DashView| &mut it.boon_color,
        &Color::WHITE,
    );
    scene.fill("Penalty", |it: &mut Person| &mut it.penalty, &0);
    scene.fill(
        "EffectSeconds",
        |it: &mut Heart| &mut it.effect_seconds,
        &0.0,
    );
}

/// Picks a field of type `V` out of a script of type `S`.
type FieldOf<S, V> = fn(&mut S) -> &mut Tunable<V>;

/// A scene, with the text that it was read from.
struct StoredScene<'a> {
    text: &'a str,
    graph: &'a mut Graph,
}

impl StoredScene<'_> {
    /// Wherever the file does not set the field, gives it the value in the node's prefab, or else its old value.
    fn fill<S: ScriptTrait + Clone, V: Clone>(
        &mut self,
        stored_name: &str,
        field: FieldOf<S, V>,
        old_value: &V,
    ) {
        let is_in_file = self.text.contains(&format!("{stored_name}["));
        for node in self.graph.linear_iter_mut() {
            if !node.has_script::<S>() {
                continue;
            }
            let inherited = value_in_prefab(node, field);
            let Some(value) = node.try_get_script_mut().map(field) else {
                continue;
            };
            if !is_in_file || !value.is_modified() {
                // Setting it silently keeps an instance following its prefab.
                value.set_value_silent(inherited.unwrap_or_else(|| old_value.clone()));
            }
        }
    }
}

/// The engine has given an instance its prefab's value as that was read. This is the value once converted.
fn value_in_prefab<S: ScriptTrait + Clone, V: Clone>(
    node: &Node,
    field: FieldOf<S, V>,
) -> Option<V> {
    let prefab = node.resource()?;
    let prefab = prefab.data_ref();
    let graph = &prefab.as_loaded_ref()?.get_scene().graph;
    let original = graph
        .try_get_node(node.original_handle_in_resource())
        .ok()?;
    let mut script = original.try_get_script::<S>()?.clone();
    Some(field(&mut script).clone_inner())
}
