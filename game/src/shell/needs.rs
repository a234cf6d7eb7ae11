//! Finds the files, nodes and widgets that the code looks for, and the data lacks.

use strum::IntoEnumIterator;

use super::{Page, Poster, SHELL_SCENE, overlay};
use crate::{
    audio,
    catalogue::CABINETS,
    data::{faults::Fault, library::Library, types::TYPES},
    prelude::*,
    render::Lens,
    ui,
};

pub fn faults(library: &Library) -> Vec<Fault> {
    let mut faults: Vec<_> =
        Page::iter().flat_map(|page| ui::faults(library, &page.file(), page.widgets())).collect();
    faults.extend(ui::faults(library, overlay::FILE, overlay::WIDGETS));
    faults.extend(scene_faults(library, SHELL_SCENE, &["click"], |_| Vec::new()));
    for cabinet in CABINETS {
        faults.extend(ui::faults(library, &cabinet.file("hud.ui"), cabinet.widgets));
        faults.extend(ui::faults(library, &cabinet.file("pause.ui"), &[]));
        faults.extend(scene_faults(library, &cabinet.file(cabinet.scene), cabinet.sounds, |graph| {
            let scripts = || graph.linear_iter().flat_map(|node| node.scripts());
            vec![
                ("a Poster script", graph.only::<Poster>().is_some()),
                ("the game's rules script", scripts().any(|script| TYPES.as_rules(script).is_some())),
                (
                    "the game's show script",
                    scripts().any(|script| TYPES.as_show(&mut script.clone()).is_some()),
                ),
            ]
        }));
    }
    faults
}

fn scene_faults(
    library: &Library,
    path: &str,
    sounds: &[&str],
    needs: impl Fn(&Graph) -> Vec<(&str, bool)>,
) -> Vec<Fault> {
    let Ok(model) = library.get::<fyrox::resource::model::Model>(path) else {
        return vec![Fault::new(path, "", "the file is missing")];
    };
    let model = model.data_ref();
    let graph = &model.get_scene().graph;
    let needs =
        needs(graph).into_iter().chain([("an enabled camera", Lens::of(graph, Vec2::zeros()).is_some())]);
    let lacking = needs
        .filter(|(_, is_there)| !is_there)
        .map(|(what, _)| Fault::new(path, "", format!("no node has {what}")));
    let silent = sounds
        .iter()
        .filter(|wanted| audio::sounds(graph).all(|(name, _)| !name.eq_ignore_ascii_case(wanted)));
    lacking
        .chain(
            silent
                .map(|name| Fault::new(path, name, "the game needs a node of this name with a Sound script")),
        )
        .collect()
}
