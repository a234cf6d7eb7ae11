//! The warnings on each level's logic and aim. The level is started, since what it can spawn counts too.

use std::collections::BTreeSet;

use fyrox::resource::model::Model;

use super::shown;
use crate::{
    app::loading,
    assets::{Fault, NodeNames},
    prelude::*,
    sim::{Level, Ruleset, Run, Setup, logic},
};

pub fn all(library: &Library) -> Vec<Fault> {
    let mut warnings = Vec::new();
    for game in library.registry.all::<Ruleset>() {
        for level in Level::all(library, game) {
            if library.is_loaded(&level.scene) {
                warnings.extend(of_level(library, &level));
            }
        }
    }
    warnings
}

fn of_level(library: &Library, level: &Level) -> Vec<Fault> {
    let scripted = nodes_with_logic(library, level);
    if scripted.is_empty() && !loading::poster(library, level).aim.needs_win() {
        return Vec::new();
    }
    let setup = Setup {
        level: level.stored_id(),
        ..Setup::new(level.game.id)
    };
    // A level that does not start has a fault, which says why.
    let Ok(run) = Run::new(library, &setup) else {
        return Vec::new();
    };

    let names = library.inspect(&level.scene, |graph| {
        NodeNames::below(graph.get_root(), graph)
    });
    let findings = logic::examine(&run, &names.unwrap_or_default());
    let mut warnings = shown::of_run(library, &run);
    warnings.extend(shown::of_aim(&run, findings.can_win));
    for (node, problem) in &findings.warnings {
        warnings.push(Fault::new(&level.scene, node, problem));
    }
    let instantiated = prefabs_in(&run.scene.graph);
    for Scripted { path, key, node } in scripted {
        let problem = if run.logic().is_none() && path == level.scene {
            "this game has no level logic, so its script does nothing; delete that".into()
        } else if path != level.scene && !instantiated.contains(&key) {
            let name = level.name();
            format!(
                "its logic does nothing in `{name}`, which makes no node of this prefab; move the script into the level"
            )
        } else {
            continue;
        };
        warnings.push(Fault::new(&path, &node, problem));
    }
    warnings
}

/// A node that has logic.
struct Scripted {
    /// Its file's path.
    path: String,
    /// Its file's `key()`.
    key: u64,
    /// Its name.
    node: String,
}

/// Each node with logic, in a level and in the prefabs that it leads to.
fn nodes_with_logic(library: &Library, level: &Level) -> Vec<Scripted> {
    let mut nodes = Vec::new();
    for (path, model) in library.used_by::<Model>(&level.files()) {
        let key = model.key();
        for node in model.data_ref().get_scene().graph.linear_iter() {
            if logic::has_logic(library.registry, node) {
                nodes.push(Scripted {
                    path: path.clone(),
                    key,
                    node: node.name_owned(),
                });
            }
        }
    }
    nodes
}

/// The keys of the prefabs that a scene has instances of, and of those that they have in turn.
fn prefabs_in(graph: &Graph) -> BTreeSet<u64> {
    let mut keys = BTreeSet::new();
    let mut waiting: Vec<_> = graph
        .linear_iter()
        .filter_map(|node| node.resource())
        .collect();
    while let Some(prefab) = waiting.pop() {
        if keys.insert(prefab.key())
            && let Some(model) = prefab.data_ref().as_loaded_ref()
        {
            let nodes = model.get_scene().graph.linear_iter();
            waiting.extend(nodes.filter_map(|node| node.resource()));
        }
    }
    keys
}
