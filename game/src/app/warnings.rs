//! Finds what a designer has made that does not play, so that nothing is ignored in silence.

use std::collections::BTreeSet;

use fyrox::{
    resource::model::Model,
    scene::{
        animation::AnimationPlayer, collider::Collider, particle_system::ParticleSystem, sound,
    },
};

use super::{LAUNCHER_SCENE, cover::icon_path};
use crate::{
    assets::{
        Fault,
        catalog::{PROJECT_ID, REGISTRY},
        files::ONLY_GAME,
        tuning,
    },
    prelude::*,
    render,
    sim::{Rules, Ruleset},
    ui,
};

const SIDECARS: [&str; 2] = [".meta", ".options"];

pub fn all(library: &Library) -> Vec<Fault> {
    let mut warnings = [
        library.catalog.warnings.clone(),
        unused_files(library),
        in_scenes(library),
    ]
    .concat();
    for (path, interface) in library.all::<UserInterface>() {
        let found = ui::unsupported::in_interface(&interface.data_ref());
        warnings.extend(
            found
                .into_iter()
                .map(|(widget, problem)| Fault::new(path, &widget, problem)),
        );
    }
    warnings.sort();
    warnings.dedup();
    warnings
}

fn without_sidecar(path: &str) -> &str {
    SIDECARS
        .iter()
        .find_map(|end| path.strip_suffix(end))
        .unwrap_or(path)
}

pub fn used_paths(library: &Library) -> Vec<&str> {
    let requested = library.io.requested.lock();
    let icon = icon_path(library);
    let is_used = |path: &str| {
        requested.contains(path) || [&icon, REGISTRY, ONLY_GAME, PROJECT_ID].contains(&path)
    };
    library
        .io
        .files
        .paths()
        .filter(|path| is_used(without_sidecar(path)))
        .collect()
}

fn unused_files(library: &Library) -> Vec<Fault> {
    let mut explained: BTreeSet<_> = used_paths(library).into_iter().collect();
    explained.extend(
        library
            .faults
            .iter()
            .chain(&library.catalog.warnings)
            .map(|fault| fault.file.as_str()),
    );
    let icons: Vec<_> = library
        .registry
        .all::<Ruleset>()
        .map(|game| game.file("icon.png"))
        .collect();
    explained.extend(icons.iter().map(String::as_str));
    // A scene that cannot be read hides what it uses, as does a game that is left out.
    let paths = library
        .io
        .files
        .paths()
        .filter(|_| library.faults.is_empty() && library.only.is_none());
    let unused = paths.filter(|path| without_sidecar(path) == *path && !explained.contains(path));
    unused
        .map(|path| {
            Fault::new(
                path,
                "",
                "no game uses it, so packages leave it out; link it, or delete it",
            )
        })
        .collect()
}

fn in_scenes(library: &Library) -> Vec<Fault> {
    let fonts: Vec<_> = library
        .all::<UserInterface>()
        .flat_map(|(_, file)| ui::unsupported::fonts(&file.data_ref()))
        .collect();
    let (mut own, mut inherited) = (Vec::new(), Vec::new());
    let placed_in = |(_, file): (_, ModelResource)| {
        file.data_ref()
            .get_scene()
            .graph
            .linear_iter()
            .filter_map(|node| node.resource())
            .collect::<Vec<_>>()
    };
    let placed: Vec<_> = library.all::<Model>().flat_map(placed_in).collect();
    for (path, model) in library.all::<Model>() {
        let (is_placed, model) = (placed.contains(&model), model.data_ref());
        let settings = in_settings(model.get_scene(), library).into_iter();
        own.extend(settings.map(|problem| Fault::new(path, "Scene settings", problem)));
        for node in model.get_scene().graph.linear_iter() {
            let mut problems = render::unsupported::in_node(node);
            if node.cast::<Collider>().is_some() {
                problems.extend(
                    idle_collider(library, is_placed, &model.get_scene().graph, node)
                        .map(String::from),
                );
            }
            let moves =
                node.cast::<AnimationPlayer>().is_some() || node.cast::<ParticleSystem>().is_some();
            if path == LAUNCHER_SCENE && (moves || node.cast::<sound::Sound>().is_some()) {
                problems.push(
                    "the launcher's backdrop is a still picture; animate launcher.ui instead"
                        .into(),
                );
            }
            for script in node.scripts() {
                tuning::each_leaf(library.registry, script, &mut |leaf| {
                    let text = leaf.value.as_any_raw().downcast_ref::<String>();
                    problems.extend(
                        text.and_then(|text| ui::unsupported::missing_letters(text, &fonts)),
                    );
                });
            }
            let list = if node.resource().is_some() {
                &mut inherited
            } else {
                &mut own
            };
            list.extend(
                problems
                    .into_iter()
                    .map(|problem| Fault::new(path, node.name(), problem)),
            );
        }
    }
    // An instance says nothing that its prefab has said.
    inherited.retain(|copy| {
        own.iter()
            .all(|first| (&first.place, &first.problem) != (&copy.place, &copy.problem))
    });
    [own, inherited].concat()
}

/// The colliders of a prefab that is placed in other scenes are judged there.
fn idle_collider(
    library: &Library,
    is_placed: bool,
    graph: &Graph,
    collider: &Node,
) -> Option<&'static str> {
    match library.registry.find::<dyn Rules>(graph) {
        Some(rules) => rules.collider_warning(graph, collider),
        None => (!is_placed)
            .then_some("only a collider that stands in a level is an obstacle; delete it"),
    }
}

fn in_settings(scene: &Scene, library: &Library) -> Vec<&'static str> {
    let mut sides = scene
        .skybox_ref()
        .into_iter()
        .flat_map(|sky| sky.textures())
        .flatten();
    let has_sky = sides.any(|side| library.catalog.ids.contains_key(&side.resource_uuid()));
    let sound = scene.graph.sound_context.state();
    let has_effects = sound
        .bus_graph_ref()
        .buses_iter()
        .any(|bus| bus.effects().next().is_some());
    [
        (has_sky, "a skybox is not drawn; set the Atmosphere's Background, or put the picture on a mesh tagged glow"),
        (has_effects, "an audio bus's effects are not heard; put them into the sound's file"),
    ]
    .into_iter()
    .filter_map(|(holds, problem)| holds.then_some(problem))
    .collect()
}
