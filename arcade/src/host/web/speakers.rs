//! The mixer, as `site/mixing.js` runs it in a second instance of this program on the sound thread.

use crate::audio::Mixer;

/// Turns the game's cues into samples.
pub struct Mix(Mixer);

impl Mix {
    /// `rate` is in frames a second.
    pub fn new(rate: u32) -> Self {
        let mut mixer = Mixer::default();
        mixer.set_rate(rate);
        Self(mixer)
    }

    /// Takes what the game has given to the page's `send`.
    pub fn follow(&mut self, cue: &[u8]) {
        if let Ok(cue) = postcard::from_bytes(cue) {
            self.0.follow(cue);
        }
    }

    /// Fills the two channels, which are of one length, with the next samples.
    pub fn fill(&mut self, left: &mut [f32], right: &mut [f32]) {
        let frames = self.0.mix(left.len().min(right.len()));
        for (index, &(left_sample, right_sample)) in frames.iter().enumerate() {
            left[index] = left_sample;
            right[index] = right_sample;
        }
    }
}
