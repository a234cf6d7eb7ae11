//! Gives the first release's scenes the links to their sounds.
//!
//! That release found each sound by its node's name. Today a view has a `sound` group with a link for each,
//! and the field `level_up` is for the node that was called `level-up`. A view that links no sound at all is
//! taken to be of that release.

use std::collections::BTreeMap;

use arcade::{
    migration::sounds,
    rules::*,
    view::{Poster, Sound},
};

use super::set_field;
use crate::{
    crowd_dash::view::DashView, rat_rumble::view::RumbleView, survivors::view::SurvivorsView,
};

/// The nodes of a scene that have a Sound, by their names in lower case.
pub struct NamedSounds(BTreeMap<String, Handle<Node>>);

impl NamedSounds {
    pub fn of(graph: &Graph) -> Self {
        let mut nodes = BTreeMap::new();
        for (node, _) in sounds(graph) {
            let name = graph[node].name().to_lowercase();
            nodes.entry(name).or_insert(node);
        }
        Self(nodes)
    }

    /// The first with this name, or no node.
    pub fn get(&self, name: &str) -> Handle<Node> {
        self.0.get(name).copied().unwrap_or(Handle::NONE)
    }
}

/// Links an old scene's sounds, and says whether that changed the scene.
pub fn scene(graph: &mut Graph) -> bool {
    let sounds = NamedSounds::of(graph);
    let mut is_old = false;
    for node in graph.linear_iter_mut() {
        for script in node.scripts_mut().filter(|script| is_view(script)) {
            script.field_mut("sound", &mut |group| {
                if let Some(group) = group {
                    is_old |= link_all(group, &sounds);
                }
            });
        }
    }
    if !is_old {
        return false;
    }

    for node in graph.linear_iter_mut() {
        if let Some(poster) = node.try_get_script_mut::<Poster>() {
            poster.click.0 = sounds.get("click");
        }
    }
    true
}

fn is_view(script: &Script) -> bool {
    script.cast::<RumbleView>().is_some()
        || script.cast::<DashView>().is_some()
        || script.cast::<SurvivorsView>().is_some()
}

/// Links each field of a group to its sound, unless any is linked already. Says whether it did.
fn link_all(group: &mut dyn Reflect, sounds: &NamedSounds) -> bool {
    let mut names = Vec::new();
    group.fields_ref(&mut |fields| {
        if fields.iter().all(is_unset) {
            names = fields.iter().map(|field| field.name.to_owned()).collect();
        }
    });
    for name in &names {
        set_field(group, name, sounds.get(&name.replace('_', "-")));
    }
    !names.is_empty()
}

fn is_unset(field: &FieldRef) -> bool {
    let link = field.cast_value::<Link<Sound>>();
    link.is_ok_and(|link| link.is_none())
}
