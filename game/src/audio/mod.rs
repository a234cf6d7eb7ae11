//! Sound: scores that designers edit, the synthesiser that renders them, and the mixer.

#[cfg(not(target_arch = "wasm32"))]
pub mod device;
mod mixer;
mod notes;
mod output;
mod placing;
mod recording;
mod sound;
mod synthesis;
mod voice;
mod voices;

pub use self::{
    mixer::{AudioStatus, Mixer},
    output::{AudioOutput, Cue, Usage},
    placing::Placing,
    sound::Sound,
    synthesis::Synthesis,
    voices::Voices,
};
use crate::prelude::*;

/// Samples a second, in each of two channels.
pub const SAMPLE_RATE: u32 = 44_100;
/// The mix is held under this level, which is −1.5 dBFS.
pub const CEILING: f32 = 0.84;

pub fn register(registry: &mut Registry) {
    registry.script::<Sound>("Sound").role::<dyn Validate>();
    registry.list::<sound::Track>().choice::<sound::Waveform>();
}

/// A scene's sounds, each with its node.
pub fn sounds(graph: &Graph) -> impl Iterator<Item = (Handle<Node>, &Sound)> {
    graph
        .pair_iter()
        .filter_map(|(handle, node)| Some((handle, node.try_get_script::<Sound>()?)))
}
