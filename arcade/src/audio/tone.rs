//! One note of one instrument, as one ear hears it, sample by sample.
//!
//! Each sample starts at an oscillator, is coarsened by the track's crush, passes a low-pass filter,
//! and is scaled by the envelope. Over the decay, the pitch slides and the filter closes.

use fundsp::prelude32::{AudioUnit, highpass, lowpass, poly_saw, poly_square, ramp, sine, white};

use super::{
    SAMPLE_RATE,
    sound::{Track, Waveform},
};

/// What follows the decay is costly to work out, so that is done once in this many samples.
const SAMPLES_BETWEEN_CONTROLS: u32 = 16;
/// Pitches and filters stay under this, a little short of the highest tone that the sample rate can carry.
const HIGHEST_HERTZ: f32 = 19_000.0;
/// With this resonance, a filter has next to no peak at its cutoff.
const FLAT_RESONANCE: f32 = 0.8;
/// The decay is exponential. At this steepness, 2% of it is left when its time is up.
const DECAY_STEEPNESS: f32 = 4.0;
/// Notes are tuned from the A above middle C.
const CONCERT_A_PITCH: f32 = 69.0;
const CONCERT_A_HERTZ: f32 = 440.0;

/// The values that change over the decay.
#[derive(Clone, Copy, Default)]
struct Decaying {
    hertz: f32,
    cutoff: f32,
    /// It falls from 1 towards 0.
    decay_left: f32,
}

/// An iterator over a note's samples.
pub struct Tone {
    /// The track's settings, without its notes.
    instrument: Track,
    oscillator: Box<dyn AudioUnit>,
    filter: Box<dyn AudioUnit>,
    noise: Box<dyn AudioUnit>,
    pitch: f32,
    held_seconds: f32,
    samples_made: u32,
    samples_in_all: u32,
    decaying: Decaying,
    /// The oscillator's sample that the crush is holding.
    held_sample: f32,
}

impl Tone {
    /// `pitch` is in semitones, where middle C is 60.
    pub fn new(track: &Track, pitch: f32, held_seconds: f32) -> Self {
        let oscillator: Box<dyn AudioUnit> = match track.waveform {
            Waveform::Sine => Box::new(sine().phase(0.0)),
            Waveform::Triangle => Box::new(ramp().phase(0.25)),
            Waveform::Square => Box::new(poly_square()),
            Waveform::Saw => Box::new(poly_saw()),
            Waveform::Noise => Box::new(highpass()),
        };
        // A note with no sustain has died away by the end of its decay, however long it is held.
        let held_seconds = if track.sustain > 0.0 {
            held_seconds
        } else {
            held_seconds.min(track.attack + track.decay)
        };

        Self {
            instrument: Track {
                notes: String::new(),
                ..*track
            },
            oscillator,
            filter: Box::new(lowpass()),
            noise: Box::new(white()),
            pitch,
            held_seconds,
            samples_made: 0,
            samples_in_all: ((held_seconds + track.release) * SAMPLE_RATE as f32) as u32,
            decaying: Decaying::default(),
            held_sample: 0.0,
        }
    }

    fn decaying_at(&self, seconds: f32) -> Decaying {
        let instrument = &self.instrument;
        let since_attack = (seconds - instrument.attack).max(0.0);
        let decay_left = (-DECAY_STEEPNESS * since_attack / instrument.decay).exp();

        let pitch = self.pitch + instrument.slide * (1.0 - decay_left);
        let octaves_above_a = (pitch - CONCERT_A_PITCH) / 12.0;
        let hertz = CONCERT_A_HERTZ * octaves_above_a.exp2();
        let cutoff = instrument.cutoff * (instrument.sweep * decay_left).exp2();

        Decaying {
            hertz: hertz.min(HIGHEST_HERTZ),
            cutoff: cutoff.min(HIGHEST_HERTZ),
            decay_left,
        }
    }

    fn oscillate(&mut self) -> f32 {
        let hertz = self.decaying.hertz;
        match self.instrument.waveform {
            Waveform::Noise => filtered(&mut *self.oscillator, self.noise.get_mono(), hertz),
            Waveform::Triangle => {
                // The ramp climbs from 0 to 1. Folded at its middle, it is a triangle from −1 to 1.
                let ramp = self.oscillator.filter_mono(hertz);
                4.0 * (ramp - 0.5).abs() - 1.0
            }
            Waveform::Sine | Waveform::Square | Waveform::Saw => self.oscillator.filter_mono(hertz),
        }
    }

    fn enveloped(&self, sample: f32, seconds: f32) -> f32 {
        let instrument = &self.instrument;
        let attack = (seconds / instrument.attack).min(1.0);
        let decay = instrument.sustain + (1.0 - instrument.sustain) * self.decaying.decay_left;
        let release = (1.0 - (seconds - self.held_seconds) / instrument.release).clamp(0.0, 1.0);
        sample * attack * decay * release * release
    }
}

/// Passes one sample through a filter.
fn filtered(filter: &mut dyn AudioUnit, sample: f32, cutoff: f32) -> f32 {
    let mut output = [0.0];
    filter.tick(&[sample, cutoff, FLAT_RESONANCE], &mut output);
    output[0]
}

impl Iterator for Tone {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let index = self.samples_made;
        if index >= self.samples_in_all {
            return None;
        }
        self.samples_made += 1;

        let seconds = index as f32 / SAMPLE_RATE as f32;
        if index.is_multiple_of(SAMPLES_BETWEEN_CONTROLS) {
            self.decaying = self.decaying_at(seconds);
        }

        let raw = self.oscillate();
        if index.is_multiple_of(self.instrument.crush + 1) {
            self.held_sample = raw;
        }
        let sample = filtered(&mut *self.filter, self.held_sample, self.decaying.cutoff);
        Some(self.enveloped(sample, seconds))
    }
}
