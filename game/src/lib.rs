//! Rat Rumble Arcade: three games behind one launcher. `docs/architecture.md` is the map.
//!
//! The modules are listed from the top layer down. This file wires them together, and is the public API.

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
    plugin::{Plugin, PluginRegistrationContext, error::GameError},
};

pub use crate::{
    app::Launch,
    assets::{DataFiles, Library, tuning::Field},
    audio::SAMPLE_RATE,
    bench::horde::bench_horde_ticks,
    sim::{
        Command, Inputs, Phase, Playback, Progress, Replay, Run, Series, Setup, Skill, Snapshot, State, Trace,
    },
};
use crate::{
    assets::{library::LoadSteps, registry::InterfaceType},
    prelude::*,
};
#[cfg(not(target_arch = "wasm32"))]
pub use crate::{
    bench::{frame::desktop::bench_frame, horde_baseline::bench_horde, sound::bench_sound},
    host::desktop::{Places, event_loop, read_replay},
    render::ViewportPass,
};

static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let mut registry = Registry::default();
    for register in [audio::register, render::register, ui::register, kit::register, app::register] {
        register(&mut registry);
    }
    games::ALL.iter().for_each(|game| game.register(&mut registry));
    let add_plugin = |engine: &mut fyrox::engine::Engine| engine.add_plugin(ArcadePlugin);
    registry.add(LoadSteps { add_plugin, migrate: migration::library, check: app::check });
    registry
});

/// Teaches an engine, or the editor, the arcade's scripts and widgets.
#[derive(Visit, Reflect, Debug, Default, Clone)]
pub struct ArcadePlugin;

impl Plugin for ArcadePlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        for script in &REGISTRY.scripts {
            let name = script.game.map_or(script.name.into(), |game| format!("{game}: {}", script.name));
            (script.add_to)(&context.serialization_context.script_constructors, &name);
        }
        let mut added = BTreeSet::new();
        for links in REGISTRY.all::<InterfaceType>().filter(|links| added.insert(links.name)) {
            let (name, constructor) = (links.name.into(), Box::new(links.new_links));
            let definition =
                DynTypeConstructorDefinition { name, constructor, assembly_name: Self::type_assembly_name() };
            context
                .dyn_type_constructors
                .add_custom((links.new_links)().type_uuid(), definition)
                .map_err(GameError::str)?;
        }
        context.widget_constructors.add::<ui::Label>();
        context.widget_constructors.add::<ui::Panel>();
        Ok(())
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn register_property_editors(
        &self,
        editors: std::sync::Arc<fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer>,
    ) {
        REGISTRY.all().for_each(|assets::registry::PropertyEditor(add)| add(&editors));
    }
}

/// For an editor, which opens files itself. Each says whether it changed anything.
impl ArcadePlugin {
    /// Gives a scene of an earlier release its links. `root` is the top of the scene's own nodes.
    pub fn migrate_scene(path: &str, graph: &mut Graph, root: Handle<Node>) -> bool {
        migration::scene(path, graph, root)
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
    Ok(app::sounds::render_all(library)?.into_iter().map(|sound| (sound.name, sound.samples)).collect())
}

/// Opens the window, and returns when the player closes it.
#[cfg(not(target_arch = "wasm32"))]
pub fn play(files: DataFiles, places: Places, launch: Launch) -> Result<()> {
    host::desktop::play(files, places, launch, &REGISTRY)
}

#[cfg(not(target_arch = "wasm32"))]
impl Library {
    /// Loads everything. The error lists each fault with its file, node and field.
    pub fn load(files: DataFiles) -> Result<Self> {
        fyrox::core::futures::executor::block_on(Self::load_with(files, &REGISTRY))
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl Default for ViewportPass {
    fn default() -> Self {
        Self { registry: &REGISTRY, forward: None }
    }
}

/// The arcade in a browser. `executor-wasm` hands these functions to the page.
#[cfg(target_arch = "wasm32")]
pub mod web {
    use crate::{DataFiles, REGISTRY, prelude::*};
    pub use crate::{
        bench::frame::bench_frame,
        host::web::{Page, Running, for_page, start},
    };

    /// Loads the data from its zip.
    pub async fn load(data: &[u8]) -> Result<Library> {
        Library::load_with(DataFiles::from_zip(data).context("data.zip is damaged")?, &REGISTRY).await
    }
}
