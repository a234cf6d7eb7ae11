//! Rat Rumble Arcade: three games behind one launcher. `docs/architecture.md` is the map.

mod audio;
mod bench;
mod catalogue;
mod crowd_dash;
mod data;
mod host;
mod input;
mod prelude;
mod rat_rumble;
mod render;
mod run;
mod saves;
mod shell;
mod survivors;
#[cfg(test)]
#[path = "../tests/mod.rs"]
mod tests;
mod ui;

use fyrox::plugin::{Plugin, PluginRegistrationContext};

#[cfg(target_arch = "wasm32")]
pub use crate::host::web;
pub use crate::{
    audio::{SAMPLE_RATE, render_sounds},
    catalogue::games,
    data::{files::DataFiles, library::Library, tuning::Field},
    run::{Command, Inputs, Phase, Playback, Progress, Replay, Run, Series, Setup, Skill, State, Trace},
    shell::Launch,
    survivors::bench::bench_horde_ticks,
};
#[cfg(not(target_arch = "wasm32"))]
pub use crate::{
    bench::{frame::desktop::bench_frame, sound::bench_sound},
    host::desktop::{Places, event_loop, play, read_replay},
    render::ViewportPass,
    survivors::bench::desktop::bench_horde,
};
use crate::{data::types::TYPES, prelude::*};

/// Teaches an engine, or the editor, the arcade's scripts and widgets.
#[derive(Visit, Reflect, Debug, Default, Clone)]
pub struct ArcadePlugin;

impl Plugin for ArcadePlugin {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        TYPES.add_constructors(&context.serialization_context.script_constructors);
        context.widget_constructors.add::<ui::Label>();
        context.widget_constructors.add::<ui::Panel>();
        Ok(())
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn register_property_editors(
        &self,
        editors: std::sync::Arc<fyrox::gui::inspector::editors::PropertyEditorDefinitionContainer>,
    ) {
        TYPES.editors.iter().for_each(|add| add(&editors));
    }
}

fn register(types: &mut Types) {
    let shared = [audio::register, render::register, shell::register, ui::register];
    for register in shared.into_iter().chain(catalogue::CABINETS.iter().map(|cabinet| cabinet.register)) {
        register(types);
    }
}
