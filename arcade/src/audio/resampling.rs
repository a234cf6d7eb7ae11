//! Converts a sound file to the mixer's sample rate and two channels, in steps that no frame waits for.
//!
//! Each new frame is read from the matching moment of the file, on a straight line between the two
//! samples around that moment.

use fyrox_sound::buffer::SoundBufferResource;

use super::SAMPLE_RATE;

const FRAMES_IN_A_STEP: usize = 1 << 15;

pub struct Resampling {
    file: SoundBufferResource,
    volume: f32,
    /// What has been converted so far, left and right in turn.
    samples: Vec<f32>,
}

impl Resampling {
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
        let source = file.samples();
        let channels = file.channel_count();
        let source_frames = source.len() / channels;
        let pace = file.sample_rate() as f64 / f64::from(SAMPLE_RATE);

        let frames_done = self.samples.len() / 2;
        for frame in frames_done..frames_done + FRAMES_IN_A_STEP {
            let moment = frame as f64 * pace;
            let source_frame = moment as usize;
            if source_frame >= source_frames {
                break;
            }

            // A mono file's one channel is both its first and its last, so it goes to both ears.
            for channel in [0, channels - 1] {
                let index = source_frame * channels + channel;
                let before = source[index];
                let after = source.get(index + channels).unwrap_or(&before);
                let sample = before + (after - before) * moment.fract() as f32;
                self.samples.push(sample * self.volume);
            }
        }
        self.samples.len() / 2 > frames_done
    }

    /// Does all that is left, and returns the samples, left and right in turn.
    pub fn finish(mut self) -> Vec<f32> {
        while self.step() {}
        self.samples
    }
}
