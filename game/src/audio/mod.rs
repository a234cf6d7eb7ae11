//! Sound: scores that designers edit, the synthesiser that renders them, and the mixer.

#[cfg(not(target_arch = "wasm32"))]
pub mod device;
mod mixer;
mod notes;
mod sound;
mod synthesis;
mod voice;

pub use self::{
    mixer::{Mixer, Speakers},
    sound::Sound,
    synthesis::Synthesis,
};
use crate::{catalogue::CABINETS, data::library::Library, prelude::*};

/// Samples a second, in each of two channels.
pub const SAMPLE_RATE: u32 = 44_100;
/// The mix is held under this level, which is −1.5 dBFS.
pub const CEILING: f32 = 0.84;

pub fn register(types: &mut Types) {
    types.script::<Sound>("Sound").checked::<Sound>();
    types.list::<sound::Track>().choice::<sound::Waveform>();
}

/// A scene's sounds, each under the name of its node.
pub fn sounds(graph: &Graph) -> impl Iterator<Item = (&str, &Sound)> {
    graph.linear_iter().filter_map(|node| Some((node.name(), node.try_get_script::<Sound>()?)))
}

/// Every sound as `GAME-NAME` with its samples: left and right in turn, at `SAMPLE_RATE`.
pub fn render_sounds(library: &Library) -> Result<Vec<(String, Vec<f32>)>> {
    let games = CABINETS.iter().map(|cabinet| (cabinet.id, cabinet.file(cabinet.scene)));
    let mut rendered = Vec::new();
    for (game, path) in games.chain([("launcher", crate::shell::SHELL_SCENE.into())]) {
        for (name, sound) in sounds(&library.scene(&path)?.graph) {
            let name = name.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "-");
            rendered.push((format!("{game}-{name}"), Synthesis::new(sound).finish()));
        }
    }
    Ok(rendered)
}
