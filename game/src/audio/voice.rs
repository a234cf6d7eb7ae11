//! One note of one instrument, in one ear.

use fundsp::prelude32::{AudioUnit, highpass, lowpass, poly_saw, poly_square, ramp, sine, white};

use super::{
    SAMPLE_RATE,
    sound::{Track, Waveform},
};

/// The envelope and filter move once in this many samples.
const CONTROL_STEP: u32 = 16;
const HIGHEST_HERTZ: f32 = 19_000.0;
const FLAT_RESONANCE: f32 = 0.8;

pub struct Voice {
    track: Track,
    oscillator: Box<dyn AudioUnit>,
    filter: Box<dyn AudioUnit>,
    noise: Box<dyn AudioUnit>,
    pitch: f32,
    held_seconds: f32,
    sample: u32,
    length: u32,
    /// Frequency, cutoff, and the decay's share of the level.
    controls: (f32, f32, f32),
    crushed: f32,
}

impl Voice {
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
            track: Track {
                notes: String::new(),
                ..*track
            },
            oscillator,
            filter: Box::new(lowpass()),
            noise: Box::new(white()),
            pitch,
            held_seconds,
            sample: 0,
            length: ((held_seconds + track.release) * SAMPLE_RATE as f32) as u32,
            controls: (0.0, 0.0, 0.0),
            crushed: 0.0,
        }
    }

    fn tone(&mut self, hertz: f32) -> f32 {
        let mut out = [0.0];
        match self.track.waveform {
            Waveform::Noise => self
                .oscillator
                .tick(&[self.noise.get_mono(), hertz, FLAT_RESONANCE], &mut out),
            Waveform::Triangle => {
                out[0] = 4.0 * (self.oscillator.filter_mono(hertz) - 0.5).abs() - 1.0
            }
            _ => out[0] = self.oscillator.filter_mono(hertz),
        }
        out[0]
    }
}

impl Iterator for Voice {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.sample >= self.length {
            return None;
        }
        let seconds = self.sample as f32 / SAMPLE_RATE as f32;
        let Track {
            attack,
            decay,
            sustain,
            release,
            cutoff,
            sweep,
            slide,
            crush,
            ..
        } = self.track;
        if self.sample.is_multiple_of(CONTROL_STEP) {
            let left = (-4.0 * (seconds - attack).max(0.0) / decay).exp();
            let hertz = 440.0 * ((self.pitch + slide * (1.0 - left) - 69.0) / 12.0).exp2();
            self.controls = (
                hertz.min(HIGHEST_HERTZ),
                (cutoff * (sweep * left).exp2()).min(HIGHEST_HERTZ),
                left,
            );
        }
        let (hertz, cutoff, left) = self.controls;
        let tone = self.tone(hertz);
        if self.sample.is_multiple_of(crush + 1) {
            self.crushed = tone;
        }
        let mut out = [0.0];
        self.filter
            .tick(&[self.crushed, cutoff, FLAT_RESONANCE], &mut out);
        let fading = (1.0 - (seconds - self.held_seconds) / release).clamp(0.0, 1.0);
        self.sample += 1;
        Some(
            out[0]
                * (seconds / attack).min(1.0)
                * (sustain + (1.0 - sustain) * left)
                * fading
                * fading,
        )
    }
}
