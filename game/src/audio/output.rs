//! What the mixer asks of the voices, which play on the host's sound thread.

use super::Placing;
use crate::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    /// Whether it follows the music's volume, rather than the effects'.
    pub is_music: bool,
    pub is_looped: bool,
}

/// Sounds are numbered by the mixer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cue {
    /// The next piece of a sound that has `total` samples, left and right in turn.
    Load {
        sound: usize,
        piece: Vec<f32>,
        total: usize,
        usage: Usage,
    },
    Place(usize, Placing),
    Play(usize),
    Stop(usize),
    UnloadAll,
    /// The gains are those of music and effects.
    Levels {
        gains: [f32; 2],
        is_paused: bool,
    },
}

impl Cue {
    /// A whole sound at once.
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

pub trait AudioOutput {
    /// Called at each click or key until it works, since browsers allow sound only then.
    fn open(&mut self) -> Result<()>;
    fn is_open(&self) -> bool;
    fn send(&mut self, cue: Cue);
}
