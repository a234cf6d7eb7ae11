//! Brings a sound file to the mixer's rate and two channels, in small steps.

use fyrox_sound::buffer::SoundBufferResource;

use super::SAMPLE_RATE;

/// Frames in one step.
const STEP: usize = 1 << 15;

pub struct Recording {
    file: SoundBufferResource,
    volume: f32,
    samples: Vec<f32>,
}

impl Recording {
    pub fn new(file: SoundBufferResource, volume: f32) -> Self {
        Self {
            file,
            volume,
            samples: Vec::new(),
        }
    }

    /// Does a little more, and says whether there was anything left to do.
    pub fn step(&mut self) -> bool {
        let file = self.file.data_ref();
        let Some(file) = file.as_loaded_ref() else {
            return false;
        };
        let (source, channels, done) =
            (file.samples(), file.channel_count(), self.samples.len() / 2);
        let pace = file.sample_rate() as f64 / f64::from(SAMPLE_RATE);
        let places = (done..done + STEP).map(|frame| frame as f64 * pace);
        for place in places.take_while(|place| (*place as usize) < source.len() / channels) {
            for channel in [0, channels - 1] {
                let before = source[place as usize * channels + channel];
                let after = source
                    .get((place as usize + 1) * channels + channel)
                    .unwrap_or(&before);
                self.samples
                    .push((before + (after - before) * place.fract() as f32) * self.volume);
            }
        }
        self.samples.len() > 2 * done
    }

    /// The samples, left and right in turn.
    pub fn finish(mut self) -> Vec<f32> {
        while self.step() {}
        self.samples
    }
}
