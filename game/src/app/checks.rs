//! Finds the files, scripts and links that the arcade needs, and the data lacks.

use super::{LAUNCHER_SCENE, launcher_script::Launcher};
use crate::{
    assets::{Fault, faults, registry::InterfaceType},
    kit::prelude::*,
};

pub fn check(library: &Library) -> Vec<Fault> {
    let registry = library.registry;
    let (games, left_out): (Vec<&Ruleset>, Vec<&Ruleset>) =
        registry.all::<Ruleset>().partition(|game| game.is_in(library));
    let is_needed =
        |wanted: &&InterfaceType| left_out.iter().all(|game| !wanted.path.starts_with(&game.file("")));
    let mut faults: Vec<_> = registry
        .all::<InterfaceType>()
        .filter(is_needed)
        .flat_map(|wanted| interface_faults(library, wanted))
        .collect();
    faults.extend(scene_faults(library, LAUNCHER_SCENE, |graph| {
        vec![("a Launcher script", graph.only::<Launcher>().is_some())]
    }));
    for game in games {
        faults.extend(scene_faults(library, game.scene, |graph| {
            vec![
                ("a Poster script", graph.only::<Poster>().is_some()),
                ("the game's rules script", registry.find::<dyn Rules>(graph).is_some()),
                ("the game's view script", registry.find::<dyn View>(graph).is_some()),
            ]
        }));
    }
    faults
}

fn interface_faults(
    library: &Library,
    InterfaceType { path, name, new_links }: &InterfaceType,
) -> Vec<Fault> {
    let Ok(interface) = library.get::<UserInterface>(path) else {
        return vec![Fault::new(path, "", "the file is missing")];
    };
    let interface = interface.data_ref();
    match interface.user_data.value_ref().filter(|links| links.type_uuid() == new_links().type_uuid()) {
        Some(links) => faults::in_interface(library.registry, path, &interface, links),
        None => vec![Fault::new(path, "User Data", format!("choose `{name}` in the scene's settings"))],
    }
}

fn scene_faults(library: &Library, path: &str, needs: impl Fn(&Graph) -> Vec<(&str, bool)>) -> Vec<Fault> {
    let faults = library.inspect(path, |graph| {
        let camera = ("an enabled camera", CameraView::of(graph, Vec2::zeros()).is_some());
        let lacking = needs(graph).into_iter().chain([camera]).filter(|(_, is_there)| !is_there);
        lacking.map(|(what, _)| Fault::new(path, "", format!("no node has {what}"))).collect()
    });
    faults.unwrap_or_else(|_| vec![Fault::new(path, "", "the file is missing")])
}
