//! The mixer, as `site/mixing.js` runs it in a second instance of this program on the sound thread.

use crate::audio::Mixer;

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
        postcard::from_bytes(cue)
            .into_iter()
            .for_each(|cue| self.0.follow(cue));
    }

    pub fn fill(&mut self, left: &mut [f32], right: &mut [f32]) {
        for (frame, (left, right)) in self
            .0
            .mix(left.len())
            .iter()
            .zip(left.iter_mut().zip(right))
        {
            (*left, *right) = *frame;
        }
    }
}
