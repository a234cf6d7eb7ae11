//! Takes one sound from its notes or its file to the mixer, in steps that are each far shorter than a frame.
//!
//! Notes are read, then rendered. A file is resampled. Either way, the samples are then sent in pieces.

use fyrox_sound::buffer::SoundBufferResource;

use super::{AudioOutput, Cue, Sound, Usage, resampling::Resampling, synthesis::Synthesis};

/// Samples go to the output this many at a time, so that neither a frame nor the sound thread waits long.
const SAMPLES_IN_A_PIECE: usize = 1 << 15;

/// The stage that a sound has reached.
pub enum Preparation {
    Unread(Sound),
    Rendering(Synthesis),
    Resampling(Resampling),
    Sending { samples: Vec<f32>, sent: usize },
}

impl Preparation {
    pub fn of_sound(sound: &Sound) -> Self {
        match &*sound.file {
            Some(file) => Self::of_file(file.clone(), *sound.volume),
            None => Self::Unread(sound.clone()),
        }
    }

    pub fn of_file(file: SoundBufferResource, volume: f32) -> Self {
        Self::Resampling(Resampling::new(file, volume))
    }

    /// Whether the next step can be taken only once the output is open.
    pub fn needs_output(&self) -> bool {
        matches!(self, Self::Sending { .. })
    }

    /// Does a little more. Returns `None` once the output has all the samples of sound number `sound`.
    pub fn step(self, sound: usize, usage: Usage, output: &mut dyn AudioOutput) -> Option<Self> {
        match self {
            Self::Unread(notes) => Some(Self::Rendering(Synthesis::new(&notes))),
            Self::Rendering(mut synthesis) => {
                if synthesis.step() {
                    return Some(Self::Rendering(synthesis));
                }
                Some(Self::ready_to_send(synthesis.finish()))
            }
            Self::Resampling(mut resampling) => {
                if resampling.step() {
                    return Some(Self::Resampling(resampling));
                }
                Some(Self::ready_to_send(resampling.finish()))
            }
            Self::Sending { samples, sent } => {
                let total = samples.len();
                let end = total.min(sent + SAMPLES_IN_A_PIECE);
                output.send(Cue::Load {
                    sound,
                    piece: samples[sent..end].to_vec(),
                    total,
                    usage,
                });

                if end == total {
                    return None;
                }
                Some(Self::Sending { samples, sent: end })
            }
        }
    }

    fn ready_to_send(samples: Vec<f32>) -> Self {
        Self::Sending { samples, sent: 0 }
    }
}
