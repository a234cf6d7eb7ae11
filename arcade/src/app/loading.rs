//! Opens the arcade's data, and tells the library what to expect in it.
//!
//! Only the menus are loaded at the start. A level is loaded when it is played, and until then the
//! launcher reads just its outline.

use fyrox::resource::texture::Texture;
use strum::IntoEnumIterator;

use super::{LAUNCHER_SCENE, launcher_script::Launcher, menus::Page};
use crate::{
    assets::{
        DataFiles, Fault,
        budget::Media,
        examples,
        files::{ONLY_GAME, ONLY_LEVEL, extension},
        library::DataLayout,
        registry::{InterfaceType, ScriptType},
        text_scan, validation,
    },
    kit::prelude::*,
    sim::{Level, logic::Trigger},
};

pub const LAYOUT: DataLayout = DataLayout {
    roots,
    further_levels,
    lacks,
    outlined_scripts,
};

/// Fails only if the menus cannot work. A level with a fault fails when it is started.
pub async fn load(files: DataFiles, registry: &'static Registry) -> Result<Library> {
    open_with_menus(files, Media::Decode, registry)
}

/// The same, after a designer's save. What that has not reached is kept from the `old` library.
#[cfg(not(target_arch = "wasm32"))]
pub fn load_again(files: DataFiles, old: &Library) -> Result<Library> {
    let library = open(files, Media::Decode, old.registry)?;
    library.keep_unchanged(old);
    library.check_files(&menu_files(&library))?;
    Ok(library)
}

/// A library that has loaded only the menus.
pub fn open_with_menus(
    files: DataFiles,
    media: Media,
    registry: &'static Registry,
) -> Result<Library> {
    let library = open(files, media, registry)?;
    library.check_files(&menu_files(&library))?;
    Ok(library)
}

/// A library that has loaded nothing yet.
pub fn open(files: DataFiles, media: Media, registry: &'static Registry) -> Result<Library> {
    #[cfg(not(target_arch = "wasm32"))]
    let files = super::spare_files::with_missing(files, registry)?;
    let only = match files.get(ONLY_GAME) {
        Some(name) => Some(Ruleset::named(registry, &String::from_utf8_lossy(name))?.id),
        None => None,
    };
    let only_level = files.get(ONLY_LEVEL).map(String::from_utf8_lossy);
    let only_level = only_level.map(|scene| scene.into_owned());
    let mut library = Library::open(files, media, registry)?;
    library.only = only;
    library.only_level = only_level;
    Ok(library)
}

/// Whether the data has nothing for a launcher to choose between.
pub fn has_one_level(library: &Library) -> bool {
    let Some(game) = library.only else {
        return false;
    };
    let is_example = |scene: &String| examples::is_example(scene, &library.io.files);
    library.only_level.is_some() || library.further_levels(game).iter().all(is_example)
}

/// How a level presents itself. The level is not loaded for it, nor is the picture. One that cannot be
/// read gets its file's name as a title, so that it keeps its card, and pressing that says why.
pub fn poster(library: &Library, level: &Level) -> Poster {
    let stored = library.inspect_outline(&level.scene, |graph| graph.only::<Poster>().cloned());
    stored.ok().flatten().unwrap_or_else(|| Poster {
        title: level.name().to_owned().into(),
        ..Poster::default()
    })
}

/// Loads one of a poster's pictures. Of many levels, only the few whose cards are on show need theirs.
pub fn picture(library: &Library, linked: &Option<TextureResource>) -> Option<TextureResource> {
    let picture = linked.as_ref()?;
    if picture.is_ok() {
        return Some(picture.clone());
    }
    let file = library.path_of(picture.resource_uuid())?;
    library.get::<Texture>(&file).ok()
}

/// The waves of a level that can be practised once they are reached. The level is not loaded for it.
pub fn practice_waves(library: &Library, level: &Level) -> Vec<u32> {
    // A run from a later wave would lack what the earlier waves' triggers have done, such as opening a door.
    let trigger = <Trigger as TypeUuidProvider>::type_uuid();
    let scene = library.io.files.read_once(&level.scene);
    if scene.is_ok_and(|bytes| text_scan::mentions(&bytes, trigger)) {
        return Vec::new();
    }

    let waves = library.inspect_outline(&level.scene, |graph| {
        let rules = library.registry.find::<dyn Rules>(graph)?;
        Some(rules.practice_waves(graph))
    });
    waves.ok().flatten().unwrap_or_default()
}

/// Whether a level's players can fight each other. A pack is not opened for it, and goes by its game's own level.
pub fn has_versus(library: &Library, level: &Level) -> bool {
    let scene = match level.pack() {
        Some(_) => level.game.scene,
        None => &level.scene,
    };
    let found = library.inspect_outline(scene, |graph| {
        let rules = library.registry.find::<dyn Rules>(graph);
        rules.is_some_and(|rules| rules.has_versus())
    });
    found.unwrap_or(false)
}

fn outlined_scripts(registry: &Registry) -> Vec<Uuid> {
    let mut scripts = vec![<Poster as TypeUuidProvider>::type_uuid()];
    for script in &registry.scripts {
        if registry.has_role::<dyn Rules>(script) || registry.has_role::<dyn View>(script) {
            scripts.push(script.uuid);
        }
    }
    scripts
}

fn roots(library: &Library) -> Vec<Vec<String>> {
    let mut groups = Vec::new();
    if library.pack.is_none() {
        groups.push(menu_files(library));
    }
    for game in library.registry.all::<Ruleset>() {
        // A data folder may leave out a game that is not listed.
        let is_hidden_but_there = !library.is_alone() && library.io.files.has(game.scene);
        if game.is_offered(library) || is_hidden_but_there {
            for level in Level::all(library, game) {
                groups.push(level.files().into());
            }
        }
    }
    groups
}

fn menu_files(library: &Library) -> Vec<String> {
    let mut files = vec![LAUNCHER_SCENE.to_owned()];
    for InterfaceType { path, .. } in library.registry.all() {
        let is_optional = Page::iter().any(|page| page.is_optional() && page.file() == *path);
        if path.starts_with("data/shell/") && (library.io.files.has(path) || !is_optional) {
            files.push(path.clone());
        }
    }
    files
}

/// The scenes that have a game's rules, but for its own. They are in its folder, or straight in `data/`,
/// which is where the editor offers to save one.
fn further_levels(library: &Library, game: &str) -> Vec<String> {
    if library.only_level.is_some() {
        return Vec::new();
    }
    let registry = library.registry;
    let is_its_rules =
        |script: &&ScriptType| script.game == Some(game) && registry.has_role::<dyn Rules>(script);
    let Some(rules) = registry.scripts.iter().find(is_its_rules) else {
        return Vec::new();
    };
    let Ok(game) = Ruleset::named(registry, game) else {
        return Vec::new();
    };

    let files = &library.io.files;
    let mentions = |path: &str, id: Uuid| {
        let bytes = files.read_once(path);
        bytes.is_ok_and(|bytes| text_scan::mentions(&bytes, id))
    };
    let folder = format!("{}/", game.folder());
    let with_rules: Vec<_> = files
        .paths_from(&folder)
        .chain(files.paths().filter(|path| is_at_top(path)))
        .filter(|path| extension(path) == "rgs" && *path != game.scene)
        .filter(|path| mentions(path, rules.uuid))
        .collect();

    // A prefab may hold the rules for the levels that use it. It has no Poster, and is no level itself.
    let is_linked = |path: &str| {
        let mut others = with_rules.iter().chain([&game.scene]);
        let id = library.catalog.id_of(path);
        id.is_some_and(|id| others.any(|other| mentions(other, id)))
    };
    let poster = <Poster as TypeUuidProvider>::type_uuid();
    with_rules
        .iter()
        .filter(|path| mentions(path, poster) || !is_linked(path))
        .map(|path| (*path).to_owned())
        .collect()
}

/// Whether a file is straight in `data/`.
fn is_at_top(path: &str) -> bool {
    path.matches('/').count() == 1
}

/// What the arcade needs of a level, an interface or the launcher's backdrop, and does not find there.
fn lacks(library: &Library, path: &str) -> Vec<Fault> {
    let registry = library.registry;
    if let Some(wanted) = registry.all::<InterfaceType>().find(|it| it.path == path) {
        return interface_faults(library, wanted);
    }
    let is_level = is_level(library, path);
    if path != LAUNCHER_SCENE && !is_level {
        return Vec::new();
    }

    let lacking = library.inspect(path, |graph| lacking_in_scene(registry, is_level, graph));
    let mut faults = Vec::new();
    for what in lacking.unwrap_or_default() {
        faults.push(Fault::new(path, "", format!("no node has {what}; add one")));
    }
    faults
}

fn is_level(library: &Library, path: &str) -> bool {
    if let Some(only) = &library.only_level {
        return path == only;
    }
    library.registry.all::<Ruleset>().any(|game| {
        let is_further = || library.further_levels(game.id).iter().any(|it| it == path);
        let is_in_place = path.starts_with(game.folder()) || is_at_top(path);
        path == game.scene || (is_in_place && is_further())
    })
}

fn lacking_in_scene(registry: &Registry, is_level: bool, graph: &Graph) -> Vec<&'static str> {
    let mut lacking = Vec::new();
    if CameraView::of(graph, Vec2::zeros()).is_none() {
        lacking.push("an enabled camera");
    }
    if !is_level {
        if graph.only::<Launcher>().is_none() {
            lacking.push("a Launcher script");
        }
        return lacking;
    }

    if graph.only::<Poster>().is_none() {
        lacking.push("a Poster script");
    }
    if registry.find::<dyn Rules>(graph).is_none() {
        lacking.push("the game's rules script");
    }
    if registry.find::<dyn View>(graph).is_none() {
        lacking.push("the game's view script");
    }
    lacking
}

fn interface_faults(library: &Library, wanted: &InterfaceType) -> Vec<Fault> {
    let path = &wanted.path;
    let Ok(interface) = library.get::<UserInterface>(path) else {
        return Vec::new();
    };
    let interface = interface.data_ref();
    match interface.user_data.value_ref() {
        Some(links) if links.type_uuid() == (wanted.new_links)().type_uuid() => {
            validation::in_interface(library.registry, path, &interface, links)
        }
        _ => {
            let problem = format!("choose `{}` in the scene's settings", wanted.name);
            vec![Fault::new(path, "User Data", problem)]
        }
    }
}
