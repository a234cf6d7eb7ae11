//! The `Sound` script, with which a designer writes an effect or a piece of music in the editor.
//!
//! A sound is either tracks of notes, each with the settings of its instrument, or a file. The script
//! is only data. A view script links to its node, and asks the jukebox to play it.

use fyrox_sound::buffer::SoundBufferResource;

use super::{Usage, notes::Phrase, resampling::Resampling, synthesis::Synthesis};
use crate::prelude::*;

/// The longest that a track may last. Sounds are kept whole in memory, where a minute takes 21 MB.
const LONGEST_SECONDS: f32 = 180.0;

/// An effect or a piece of music. To play it, give a view script a `Link<Sound>` field.
#[derive(Visit, Reflect, Debug, Clone, PartialEq, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "77854cbd-05b5-4626-8c94-d75beda0151c")]
#[visit(optional)]
pub struct Sound {
    /// Beats a minute.
    #[reflect(min_value = 20.0, max_value = 1000.0, step = 1.0)]
    pub tempo: Tunable<f32>,
    /// Loudness of the whole, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub volume: Tunable<f32>,
    /// Music, which loops, rather than an effect.
    pub looped: Tunable<bool>,
    /// An Ogg Vorbis, WAV, FLAC or MP3 file, which plays in place of the tracks.
    pub file: Tunable<Option<SoundBufferResource>>,
    /// The parts that play together. In music, shorter ones repeat until the longest ends.
    pub tracks: Tunable<Vec<Track>>,
}

/// The raw tone of an instrument.
#[derive(
    Visit,
    Reflect,
    Default,
    Debug,
    Clone,
    Copy,
    PartialEq,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "de8db9a1-1dfc-4c12-82b9-ee9cd767eb3d")]
pub enum Waveform {
    #[default]
    Sine,
    Triangle,
    Square,
    Saw,
    Noise,
}

/// One part of a sound: its notes, and the instrument that plays them.
#[derive(Visit, Reflect, Debug, Clone, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "98a287a5-4ee6-4f2d-bc3a-b1965edb47ba")]
#[visit(optional)]
pub struct Track {
    /// One word a step: a note like C4 or Eb3, a chord like C4+E4+G4, `-` to hold, `.` to rest.
    /// `-*3` is three holds, and `|` is only for the eye.
    pub notes: String,
    /// Steps in one beat: 1 for quarter notes, 4 for sixteenths, 0.25 for whole bars.
    #[reflect(min_value = 0.0625, max_value = 16.0)]
    pub steps_per_beat: f32,
    /// The instrument's raw tone. Noise keeps only what lies above the note's pitch.
    pub waveform: Waveform,
    /// Loudness, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub volume: f32,
    /// From −1, left, to 1, right.
    #[reflect(min_value = -1.0, max_value = 1.0, step = 0.1)]
    pub pan: f32,
    /// Envelope: time to reach full level, in seconds.
    #[reflect(min_value = 0.001, max_value = 5.0, step = 0.005)]
    pub attack: f32,
    /// Envelope: time to fall to the sustain level, in seconds.
    #[reflect(min_value = 0.001, max_value = 10.0, step = 0.01)]
    pub decay: f32,
    /// Envelope: level while the note is held, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub sustain: f32,
    /// Envelope: time to die away after the note ends, in seconds.
    #[reflect(min_value = 0.001, max_value = 5.0, step = 0.01)]
    pub release: f32,
    /// Brightness: tones above this are filtered out, in hertz.
    #[reflect(min_value = 40.0, max_value = 18000.0, step = 50.0)]
    pub cutoff: f32,
    /// How much brighter a note starts, in octaves. It closes over the decay.
    #[reflect(min_value = -6.0, max_value = 6.0, step = 0.1)]
    pub sweep: f32,
    /// How far the pitch glides over the decay, in semitones. Negative falls.
    #[reflect(min_value = -60.0, max_value = 60.0, step = 1.0)]
    pub slide: f32,
    /// Pitch difference between the left and right ear, in cents. It widens the tone.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 1.0)]
    pub detune: f32,
    /// Lo-fi grit: each sample is held for this many more.
    #[reflect(max_value = 64.0)]
    pub crush: u32,
    /// Level of each echo against the one before, from 0 to 0.8.
    #[reflect(min_value = 0.0, max_value = 0.8, step = 0.05)]
    pub echo: f32,
    /// Time between echoes, in beats.
    #[reflect(min_value = 0.0, max_value = 4.0, step = 0.25)]
    pub echo_beats: f32,
}

/// A newly added track is a plain, audible beep.
impl Default for Track {
    fn default() -> Self {
        Self {
            notes: "C4".into(),
            steps_per_beat: 1.0,
            waveform: Waveform::Sine,
            volume: 0.3,
            pan: 0.0,
            attack: 0.005,
            decay: 0.2,
            sustain: 0.0,
            release: 0.05,
            cutoff: 12_000.0,
            sweep: 0.0,
            slide: 0.0,
            detune: 0.0,
            crush: 0,
            echo: 0.0,
            echo_beats: 0.75,
        }
    }
}

impl Default for Sound {
    fn default() -> Self {
        Self {
            tempo: 120.0.into(),
            volume: 1.0.into(),
            looped: Tunable::default(),
            file: Tunable::default(),
            tracks: Tunable::default(),
        }
    }
}

impl Sound {
    /// A looped sound is music, and any other is an effect.
    pub fn usage(&self) -> Usage {
        Usage {
            is_music: *self.looped,
            is_looped: *self.looped,
        }
    }

    /// Renders the whole sound at once, as samples for the left and the right in turn.
    pub fn samples(&self) -> Vec<f32> {
        match &*self.file {
            Some(file) => Resampling::new(file.clone(), *self.volume).finish(),
            None => Synthesis::new(self).finish(),
        }
    }

    /// How long its longest track is, in seconds.
    pub(crate) fn written_seconds(&self) -> f64 {
        let mut seconds = 0.0_f64;
        for track in self.tracks.iter() {
            let phrase: Phrase = track.notes.parse().unwrap_or_default();
            seconds = seconds.max(phrase.steps as f64 * self.step_seconds(track));
        }
        seconds
    }

    /// How long one step of a track lasts at this sound's tempo.
    pub fn step_seconds(&self, track: &Track) -> f64 {
        60.0 / f64::from(*self.tempo * track.steps_per_beat)
    }
}

impl ScriptTrait for Sound {}

impl Validate for Sound {
    fn validate(&self, validator: &mut Validator) {
        for (index, track) in self.tracks.iter().enumerate() {
            let field = format!("tracks[{index}].notes");
            let phrase: Phrase = match track.notes.parse() {
                Ok(phrase) => phrase,
                Err(error) => {
                    validator.add(&field, error);
                    continue;
                }
            };

            let seconds = phrase.steps as f64 * self.step_seconds(track);
            if seconds > f64::from(LONGEST_SECONDS) {
                let problem = format!(
                    "at this tempo it lasts more than {LONGEST_SECONDS} seconds; shorten it"
                );
                validator.add(&field, problem);
            }
        }
    }
}
