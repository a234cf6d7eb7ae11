//! Loads the arcade's data, and finds the scripts and links that it needs, and the data lacks.

use strum::IntoEnumIterator;

use super::{LAUNCHER_SCENE, launcher_script::Launcher, menus::Page};
use crate::{
    assets::{
        DataFiles, Fault, faults,
        files::{ONLY_GAME, extension},
        registry::InterfaceType,
        text_scan,
    },
    kit::prelude::*,
    sim::Level,
};

/// Fails only if the launcher cannot work. A game with a fault fails when it is started.
pub async fn load(files: DataFiles, registry: &'static Registry) -> Result<Library> {
    load_first(files, None, registry).await
}

/// With a `first` game, leaves the others out, to start sooner.
pub async fn load_first(
    files: DataFiles,
    first: Option<&str>,
    registry: &'static Registry,
) -> Result<Library> {
    let alone = files
        .get(ONLY_GAME)
        .map(|name| Ruleset::named(registry, &String::from_utf8_lossy(name)));
    let only = alone
        .transpose()?
        .or(first.and_then(|game| Ruleset::named(registry, game).ok()))
        .map(|game| game.id);
    // A data folder may leave out a game that is not listed.
    let is_wanted = |game: &&Ruleset| {
        only.map_or(game.is_listed || files.has(game.scene), |only| {
            only == game.id
        })
    };
    let games: Vec<&'static Ruleset> = registry.all().filter(is_wanted).collect();
    let shell = registry
        .all::<InterfaceType>()
        .map(|wanted| wanted.path.clone())
        .filter(|path| {
            path.starts_with("data/shell/")
                && (files.has(path)
                    || !Page::iter().any(|page| page.is_optional() && page.file() == *path))
        });
    let shell: Vec<_> = shell.chain([LAUNCHER_SCENE.into()]).collect();
    let mut further: Vec<_> = games
        .iter()
        .flat_map(|game| scenes_with_rules(game, &files, registry))
        .collect();
    let own = games.iter().flat_map(|game| Level::first(game).files());
    let roots: Vec<_> = own
        .chain(further.iter().map(|(_, scene)| scene.clone()))
        .chain(shell.clone())
        .collect();
    let mut library = Library::load_from(&roots, files, registry).await?;
    // A prefab may hold the rules for the levels that use it.
    let has_poster = |scene: &str| {
        library
            .inspect(scene, |graph| graph.only::<Poster>().is_some())
            .unwrap_or(true)
    };
    further.retain(|(_, scene)| has_poster(scene) || !library.is_linked(scene));
    (library.further_levels, library.only) = (further, only);

    let mut faults: Vec<_> = registry
        .all()
        .flat_map(|wanted| interface_faults(&library, wanted))
        .collect();
    faults.extend(scene_faults(&library, LAUNCHER_SCENE, |graph| {
        vec![("a Launcher script", graph.only::<Launcher>().is_some())]
    }));
    for level in games
        .into_iter()
        .flat_map(|game| Level::all(&library, game))
    {
        faults.extend(scene_faults(&library, &level.scene, |graph| {
            vec![
                ("a Poster script", graph.only::<Poster>().is_some()),
                (
                    "the game's rules script",
                    registry.find::<dyn Rules>(graph).is_some(),
                ),
                (
                    "the game's view script",
                    registry.find::<dyn View>(graph).is_some(),
                ),
            ]
        }));
    }
    library.faults.extend(faults);
    library.verdict(&shell)?;
    Ok(library)
}

/// Those in a game's folder, but for its own.
fn scenes_with_rules(
    game: &Ruleset,
    files: &DataFiles,
    registry: &Registry,
) -> Vec<(&'static str, String)> {
    let mut scripts = registry
        .scripts
        .iter()
        .filter(|script| script.game == Some(game.id));
    let rules = scripts
        .find(|script| registry.has_role::<dyn Rules>(script))
        .map(|script| script.uuid);
    let has_rules = |path: &&str| {
        files
            .get(path)
            .zip(rules)
            .is_some_and(|(bytes, id)| text_scan::mentions(bytes, id))
    };
    let folder = format!("{}/", game.folder());
    let scenes = files.paths().filter(|path| {
        path.starts_with(&folder) && extension(path) == "rgs" && *path != game.scene
    });
    scenes
        .filter(has_rules)
        .map(|path| (game.id, path.into()))
        .collect()
}

fn interface_faults(
    library: &Library,
    InterfaceType {
        path,
        name,
        new_links,
    }: &InterfaceType,
) -> Vec<Fault> {
    let Ok(interface) = library.get::<UserInterface>(path) else {
        return Vec::new();
    };
    let interface = interface.data_ref();
    match interface
        .user_data
        .value_ref()
        .filter(|links| links.type_uuid() == new_links().type_uuid())
    {
        Some(links) => faults::in_interface(library.registry, path, &interface, links),
        None => vec![Fault::new(
            path,
            "User Data",
            format!("choose `{name}` in the scene's settings"),
        )],
    }
}

fn scene_faults(
    library: &Library,
    path: &str,
    needs: impl Fn(&Graph) -> Vec<(&str, bool)>,
) -> Vec<Fault> {
    let faults = library.inspect(path, |graph| {
        let camera = (
            "an enabled camera",
            CameraView::of(graph, Vec2::zeros()).is_some(),
        );
        let lacking = needs(graph)
            .into_iter()
            .chain([camera])
            .filter(|(_, is_there)| !is_there);
        lacking
            .map(|(what, _)| Fault::new(path, "", format!("no node has {what}; add one")))
            .collect()
    });
    faults.unwrap_or_default()
}
