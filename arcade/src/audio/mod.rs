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

use fyrox::scene::sound::{Sound as SoundNode, SoundBufferResource};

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

/// How many seconds of samples the jukebox would keep for a scene. The instances of a prefab share a Sound.
pub fn seconds_in(graph: &Graph) -> f64 {
    let seconds_of = |file: &SoundBufferResource| {
        let file = file.data_ref();
        file.as_loaded_ref()
            .map_or(0.0, |file| file.duration().as_secs_f64())
    };

    let mut seconds = 0.0;
    let mut of_prefabs = Vec::new();
    for (node, sound) in sounds(graph) {
        if graph[node].resource().is_some() {
            if of_prefabs.contains(&sound) {
                continue;
            }
            of_prefabs.push(sound);
        }
        seconds += match &*sound.file {
            Some(file) => seconds_of(file),
            None => sound.written_seconds(),
        };
    }
    for node in graph.linear_iter() {
        if let Some(file) = node.cast::<SoundNode>().and_then(SoundNode::buffer) {
            seconds += seconds_of(&file);
        }
    }
    seconds
}

/// A scene's sounds, each with its node.
pub fn sounds(graph: &Graph) -> impl Iterator<Item = (Handle<Node>, &Sound)> {
    graph.pair_iter().filter_map(|(handle, node)| {
        let sound = node.try_get_script::<Sound>()?;
        Some((handle, sound))
    })
}
