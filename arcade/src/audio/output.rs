//! The messages that the jukebox sends to the mixer, and the trait through which a host carries them.
//!
//! The two are on different threads. In a browser they share no memory, so a cue can be serialised.

use super::Placing;
use crate::prelude::*;

/// How a sound is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    /// Whether it follows the music's volume, rather than the effects'.
    pub is_music: bool,
    /// Whether it starts again when it ends.
    pub is_looped: bool,
}

/// One order for the mixer. A cue names a sound by the number that the jukebox gave it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cue {
    /// The next piece of a sound that has `total` samples, left and right in turn.
    Load {
        sound: usize,
        piece: Vec<f32>,
        total: usize,
        usage: Usage,
    },
    /// Changes how a sound is heard, whether or not it is playing.
    Place(usize, Placing),
    /// Plays a sound from its start.
    Play(usize),
    Stop(usize),
    /// Stops and forgets every sound.
    UnloadAll,
    /// Sets the gain of music and that of effects, and holds or releases every sound.
    Levels {
        music_gain: f32,
        effects_gain: f32,
        is_paused: bool,
    },
}

impl Cue {
    /// Loads a whole sound in one piece.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn whole(sound: usize, samples: Vec<f32>, usage: Usage) -> Self {
        Self::Load {
            sound,
            total: samples.len(),
            piece: samples,
            usage,
        }
    }
}

/// A host's way to its speakers, with a mixer at the far end.
pub trait AudioOutput {
    /// Starts the sound. It is called at each click or key until it works, since browsers allow sound only then.
    fn open(&mut self) -> Result<()>;

    /// Whether a sound that was played now would be heard.
    fn is_open(&self) -> bool;

    /// Passes a cue on to the mixer.
    fn send(&mut self, cue: Cue);
}
