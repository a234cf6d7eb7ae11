//! Sound, from what a designer writes to what the speakers play.
//!
//! 1. A designer puts a [`Sound`] script on a node. It holds tracks of notes, or names a file.
//! 2. When a scene loads, the [`Jukebox`] turns each sound into samples, a little in every frame:
//!    `synthesis` renders notes, and `resampling` converts files.
//! 3. A game's view asks the jukebox for an effect or for music. The jukebox passes the samples and
//!    the requests to the host's [`AudioOutput`], as [`Cue`]s.
//! 4. On the host's sound thread, the [`Mixer`] follows the cues and adds up all that is playing.
//!    On the desktop, `device` carries the mix to the speakers. In a browser, the page does.

#[cfg(not(target_arch = "wasm32"))]
pub mod device;
mod jukebox;
mod mixer;
mod notes;
mod output;
mod placing;
mod preparation;
mod resampling;
mod sound;
mod synthesis;
mod tone;

pub use self::{
    jukebox::{AudioStatus, Jukebox},
    mixer::Mixer,
    output::{AudioOutput, Cue, Usage},
    placing::Placing,
    sound::Sound,
};
use crate::prelude::*;

/// Frames a second. A frame is two samples: one for the left ear, and one for the right.
pub const SAMPLE_RATE: u32 = 44_100;
/// The mix is held under this level, which is −1.5 dBFS.
pub const CEILING: f32 = 0.84;

/// Makes the `Sound` script, and the types of its fields, known to the editor and to `check`.
pub fn register(registry: &mut Registry) {
    registry.script::<Sound>("Sound").role::<dyn Validate>();
    registry.list::<sound::Track>();
    registry.choice::<sound::Waveform>();
}

/// A scene's sounds, each with its node.
pub fn sounds(graph: &Graph) -> impl Iterator<Item = (Handle<Node>, &Sound)> {
    graph.pair_iter().filter_map(|(handle, node)| {
        let sound = node.try_get_script::<Sound>()?;
        Some((handle, sound))
    })
}
