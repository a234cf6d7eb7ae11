//! Rat Rumble Arcade: three games behind one launcher. `docs/architecture.md` is the map.
//!
//! The modules are listed from the top layer down. This file wires them together, and is the public API.

// `clippy.toml` lists what rules may not use. The modules that decide a run deny it again.
#![allow(clippy::disallowed_methods, clippy::disallowed_types)]

mod bench;
mod migration;

mod host;

mod app;

mod games;

mod kit;

mod saves;
mod ui;

mod audio;
mod input;
mod render;

mod sim;

mod assets;
mod engine;
mod prelude;

#[cfg(test)]
#[path = "../tests/mod.rs"]
mod tests;

use std::{collections::BTreeSet, sync::LazyLock};

use fyrox::{
    core::dyntype::DynTypeConstructorDefinition,
    gui::constructor::WidgetConstructorContainer,
    plugin::{Plugin, PluginRegistrationContext, error::GameError},
};

pub use crate::{
    app::Launch,
    assets::{DataFiles, Library, tuning::Field},
    audio::SAMPLE_RATE,
    bench::horde::bench_horde_ticks,
    sim::{
        Command, Day, Ghost, Inputs, Phase, Playback, Progress, Replay, Run, Series, Setup, Skill,
        Snapshot, State, Trace,
    },
};
#[cfg(not(target_arch = "wasm32"))]
pub use crate::{
    app::{Cover, CoverCard},
    bench::{
        frame::desktop::{bench_frame, bench_quality},
        history::bench_history,
        horde_baseline::{bench_horde, bench_horde_scale},
        runs::bench_runs,
        sound::bench_sound,
    },
    host::desktop::{Places, event_loop, read_replay},
    render::ViewportPass,
};
use crate::{
    assets::{library::LoadSteps, registry::InterfaceType},
    prelude::*,
};

static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let mut registry = Registry::default();
    for register in [
        audio::register,
        render::register,
        ui::register,
        kit::register,
        app::register,
    ] {
        register(&mut registry);
    }
    games::ALL
        .iter()
        .for_each(|game| game.register(&mut registry));
    #[cfg(test)]
    tests::rule_scripts::register(&mut registry);
    let add_plugin = |engine: &mut fyrox::engine::Engine| engine.add_plugin(ArcadePlugin);
    migration::register(&mut registry);
    registry.add(LoadSteps {
        add_plugin,
        migrate: migration::file,
    });
    registry
});

/// Teaches an engine, or the editor, the arcade's scripts and widgets.
#[derive(Visit, Reflect, Debug, Default, Clone)]
pub struct ArcadePlugin;

impl Plugin for ArcadePlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        for script in &REGISTRY.scripts {
            let name = script.game.map_or(script.listed_as.into(), |game| {
                format!("{game}: {}", script.listed_as)
            });
            (script.add_to)(&context.serialization_context.script_constructors, &name);
        }
        let mut added = BTreeSet::new();
        for links in REGISTRY
            .all::<InterfaceType>()
            .filter(|links| added.insert(links.name))
        {
            let (name, constructor) = (links.name.into(), Box::new(links.new_links));
            let definition = DynTypeConstructorDefinition {
                name,
                constructor,
                assembly_name: Self::type_assembly_name(),
            };
            context
                .dyn_type_constructors
                .add_custom((links.new_links)().type_uuid(), definition)
                .map_err(GameError::str)?;
        }
        assets::import::install(context.resource_manager);
        add_widgets(context.widget_constructors);
        Ok(())
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn register_property_editors(
        &self,
        editors: std::sync::Arc<fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer>,
    ) {
        REGISTRY
            .all()
            .for_each(|assets::registry::PropertyEditor(add)| add(&editors));
    }
}

fn add_widgets(constructors: &WidgetConstructorContainer) {
    constructors.add::<ui::Label>();
    constructors.add::<ui::Panel>();
}

/// For an editor, which opens files itself. A migration says whether it changed anything.
impl ArcadePlugin {
    /// The arcade's own widgets.
    pub fn widgets() -> WidgetConstructorContainer {
        let constructors = WidgetConstructorContainer::default();
        add_widgets(&constructors);
        constructors
    }

    /// Lays a `.ui` file out as the game would. Call it whenever the preview may have changed.
    pub fn preview_interface(interface: &UserInterface) {
        ui::preview(interface);
    }

    /// Gives a scene of an earlier release its links. `root` is the top of the scene's own nodes.
    pub fn migrate_scene(path: &str, graph: &mut Graph, root: Handle<Node>) -> bool {
        let bytes = std::fs::read(path).unwrap_or_default();
        migration::scene(path, &bytes, graph, root)
    }

    /// Gives a `.ui` file of an earlier release its links.
    pub fn migrate_interface(path: &str, interface: &mut UserInterface) -> bool {
        migration::interface(&REGISTRY, path, interface)
    }
}

/// The games in the launcher, by the names that `--game` takes.
pub fn games() -> Vec<&'static str> {
    sim::Ruleset::listed(&REGISTRY)
}

/// Every sound as `GAME-NAME` with its samples: left and right in turn, at `SAMPLE_RATE`.
pub fn render_sounds(library: &Library) -> Result<Vec<(String, Vec<f32>)>> {
    Ok(app::sounds::render_all(library)?
        .into_iter()
        .map(|sound| (sound.name, sound.samples))
        .collect())
}

/// The runs in a save folder, or in the user's own, the newest first. Each is a JSON object.
#[cfg(not(target_arch = "wasm32"))]
pub fn history(
    library: &Library,
    save_dir: Option<&std::path::Path>,
    game: Option<&str>,
) -> Result<Vec<serde_json::Value>> {
    let folder = match save_dir {
        Some(folder) => folder.into(),
        None => host::place::Place::of(library)?.folder(),
    };
    host::history::list(library, &folder, game)
}

/// Opens the window, and returns when the player closes it.
#[cfg(not(target_arch = "wasm32"))]
pub fn play(files: DataFiles, places: Places, launch: Launch) -> Result<()> {
    host::desktop::play(files, places, launch, &REGISTRY)
}

#[cfg(not(target_arch = "wasm32"))]
impl Library {
    /// Loads all that the games use. The error lists each fault with its file, node and field.
    pub fn load(files: DataFiles) -> Result<Self> {
        let library = Self::load_playable(files)?;
        library.check().map(|()| library)
    }

    /// Loads the menus, and fails only if they cannot work. A level is loaded, or fails, in `Run::new`.
    pub fn load_playable(files: DataFiles) -> Result<Self> {
        fyrox::core::futures::executor::block_on(app::load(files, &REGISTRY))
    }

    /// For runs with no window. It loads only the levels that are played, and none of their pictures.
    pub fn without_pictures(files: DataFiles) -> Result<Self> {
        app::loading::open(files, assets::pictures::Pictures::Skip, &REGISTRY)
    }

    /// Loads every level. The error lists each fault with its file, node and field.
    pub fn check(&self) -> Result<()> {
        assets::Fault::verdict(self.load_everything())
    }

    /// All that a designer has made and that does not play, a line each.
    pub fn warnings(&self) -> Vec<String> {
        app::warnings::all(self)
            .iter()
            .map(ToString::to_string)
            .collect()
    }

    /// The games that it has for players, by the names that `--game` takes.
    pub fn games(&self) -> Vec<&'static str> {
        sim::Ruleset::offered(self)
    }

    pub fn cover(&self) -> Cover {
        Cover::of(self)
    }

    /// The names of a game's levels, as `Setup::level` takes them. The game's own scene is first.
    pub fn levels(&self, game: &str) -> Result<Vec<String>> {
        let levels = sim::Level::all(self, sim::Ruleset::named(self.registry, game)?);
        Ok(levels.iter().map(|level| level.name().into()).collect())
    }

    /// The files that a package needs, by their paths inside the data folder.
    pub fn used_files(&self) -> Vec<(&str, &[u8])> {
        let file = |path| Some((str::strip_prefix(path, "data/")?, self.io.files.get(path)?));
        app::warnings::used_paths(self)
            .into_iter()
            .filter_map(file)
            .collect()
    }
}

/// Draws a scene, prefab or model, `seconds` into its first animation, as a PNG file's bytes. A scene
/// from elsewhere may use the prefabs of `data`.
#[cfg(not(target_arch = "wasm32"))]
pub fn shot(
    file: &std::path::Path,
    data: DataFiles,
    seconds: f32,
    size: [u32; 2],
) -> Result<Vec<u8>> {
    host::shot::take(file, data, seconds, size, &REGISTRY)
}

#[cfg(not(target_arch = "wasm32"))]
impl Default for ViewportPass {
    fn default() -> Self {
        Self {
            registry: &REGISTRY,
            forward: None,
            edited: None,
        }
    }
}

/// The arcade in a browser. `executor-wasm` hands these functions to the page.
#[cfg(target_arch = "wasm32")]
pub mod web {
    use crate::{DataFiles, REGISTRY, prelude::*};
    pub use crate::{
        bench::frame::bench_frame,
        host::web::{Mix, Page, PageStorage, Running, for_page, start},
    };

    /// Loads the data from its zip.
    pub async fn load(data: &[u8]) -> Result<Library> {
        crate::app::load(unzip(data)?, &REGISTRY).await
    }

    /// Starts the arcade, with the menus loaded and the game that the page's address names.
    pub async fn open(page: Page, data: &[u8]) -> Result<Running> {
        crate::host::web::open(page, unzip(data)?, &REGISTRY).await
    }

    fn unzip(data: &[u8]) -> Result<DataFiles> {
        DataFiles::from_zip(data).context("the game's data is damaged")
    }
}
