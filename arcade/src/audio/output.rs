//! The messages that the jukebox sends to the mixer, and the trait through which a host carries them.
//!
//! The jukebox decides what is to be heard, on the game's thread. The mixer makes the samples, on the sound
//! thread. In a browser those share no memory, so a cue must be able to travel as bytes.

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
    /// Hands over the next piece of a sound that has `total` samples in all. Left and right take turns.
    Load {
        sound: usize,
        piece: Vec<f32>,
        total: usize,
        usage: Usage,
    },
    /// Sets a sound's gain, pan and pitch, whether or not it is playing.
    Place(usize, Placing),
    /// Plays a sound from its start.
    Play(usize),
    Stop(usize),
    /// Stops and forgets every sound.
    UnloadAll,
    /// Sets the gain of music and that of effects, and pauses or resumes every sound.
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

/// The way to the speakers, with a mixer at the far end. The desktop and the browser each implement it.
pub trait AudioOutput {
    /// Starts the sound. It is called at each click or key until it works, since browsers allow sound only then.
    fn open(&mut self) -> Result<()>;

    /// Whether a sound that was played now would be heard.
    fn is_open(&self) -> bool;

    /// Passes a cue on to the mixer.
    fn send(&mut self, cue: Cue);
}
