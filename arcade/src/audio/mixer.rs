//! Adds up all the sounds that are playing. Every host runs this on its sound thread.
//!
//! The mixer knows nothing of scenes. It follows [`Cue`]s, which bring it samples and tell it what to
//! play. fyrox-sound does the adding, and a limiter then holds the sum under the [`CEILING`].

use std::collections::BTreeMap;

use fyrox_sound::{
    buffer::{DataSource, SoundBufferResource, SoundBufferResourceExtension},
    context::SoundContext,
    engine::SoundEngine,
    source::{SoundSource, SoundSourceBuilder},
};

use super::{CEILING, Cue, Placing, SAMPLE_RATE, Usage};
use crate::prelude::*;

/// How much of the way back to full level the limiter goes with each frame.
const LIMITER_RECOVERY: f32 = 0.0002;
const CHANNELS: usize = 2;

/// A sound that is ready to play.
struct Loaded {
    is_music: bool,
    placing: Placing,
    /// Two voices take turns, so a sound can overlap itself once, and a third play cuts off the
    /// oldest. The one whose turn is next comes first.
    voices: [Handle<SoundSource>; 2],
}

pub struct Mixer {
    engine: SoundEngine,
    context: SoundContext,
    /// The samples so far of each sound that has not yet arrived whole.
    arriving: BTreeMap<usize, Vec<f32>>,
    loaded: BTreeMap<usize, Loaded>,
    music_gain: f32,
    effects_gain: f32,
    /// fyrox-sound knows one sample rate, so for a device with another, every pitch is multiplied by this.
    rate_correction: f64,
    /// The frames that were mixed last. It is kept so that mixing allocates nothing.
    block: Vec<(f32, f32)>,
    /// The limiter's gain. It drops at once for a loud frame, and creeps back to 1.
    limiter_gain: f32,
}

impl Default for Mixer {
    fn default() -> Self {
        let engine = SoundEngine::without_device();
        let context = SoundContext::new();
        engine.state().add_context(context.clone());

        Self {
            engine,
            context,
            arriving: BTreeMap::new(),
            loaded: BTreeMap::new(),
            music_gain: 1.0,
            effects_gain: 1.0,
            rate_correction: 1.0,
            block: Vec::new(),
            limiter_gain: 1.0,
        }
    }
}

impl Mixer {
    /// Tells the mixer how many frames a second the device plays.
    pub fn set_rate(&mut self, rate: u32) {
        self.rate_correction = f64::from(SAMPLE_RATE) / f64::from(rate.max(1));
        self.adjust_all_voices();
    }

    /// Does what a cue asks. A cue for a sound that is not loaded does nothing.
    pub fn follow(&mut self, cue: Cue) {
        match cue {
            Cue::Load {
                sound,
                piece,
                total,
                usage,
            } => self.receive(sound, piece, total, usage),
            Cue::Place(sound, placing) => self.place(sound, placing),
            Cue::Play(sound) => self.play(sound),
            Cue::Stop(sound) => self.stop(sound),
            Cue::UnloadAll => self.unload_all(),
            Cue::Levels {
                music_gain,
                effects_gain,
                is_paused,
            } => {
                self.music_gain = music_gain;
                self.effects_gain = effects_gain;
                self.adjust_all_voices();
                self.context.state().pause(is_paused);
            }
        }
    }

    /// The next frames, each as left and right, held under the ceiling.
    pub fn mix(&mut self, frames: usize) -> &[(f32, f32)] {
        self.block.resize(frames, (0.0, 0.0));
        self.engine.state().render(&mut self.block);

        for (left, right) in &mut self.block {
            let recovered = self.limiter_gain + (1.0 - self.limiter_gain) * LIMITER_RECOVERY;
            let loudest = left.abs().max(right.abs());
            self.limiter_gain = recovered.min(CEILING / loudest);
            *left *= self.limiter_gain;
            *right *= self.limiter_gain;
        }
        &self.block
    }

    fn receive(&mut self, sound: usize, piece: Vec<f32>, total: usize, usage: Usage) {
        let mut samples = self
            .arriving
            .remove(&sound)
            .unwrap_or_else(|| Vec::with_capacity(total));
        samples.extend(piece);
        if samples.len() < total {
            self.arriving.insert(sound, samples);
            return;
        }

        if let Some(loaded) = self.load(samples, usage) {
            self.adjust_voices(&loaded);
            self.loaded.insert(sound, loaded);
        }
    }

    fn load(&self, samples: Vec<f32>, usage: Usage) -> Option<Loaded> {
        // fyrox-sound never gets to the end of a loop of one frame that it has to resample.
        if samples.len() <= CHANNELS {
            return None;
        }

        let data = DataSource::Raw {
            sample_rate: SAMPLE_RATE as usize,
            channel_count: CHANNELS,
            samples,
        };
        let buffer = SoundBufferResource::new_generic(data).ok()?;
        let first = self.add_voice(&buffer, usage)?;
        let second = self.add_voice(&buffer, usage)?;

        Some(Loaded {
            is_music: usage.is_music,
            placing: Placing::CENTRED,
            voices: [first, second],
        })
    }

    fn add_voice(&self, buffer: &SoundBufferResource, usage: Usage) -> Option<Handle<SoundSource>> {
        let source = SoundSourceBuilder::new()
            .with_buffer(buffer.clone())
            .with_looping(usage.is_looped)
            .with_spatial_blend_factor(0.0)
            .build()
            .ok()?;
        Some(self.context.state().add_source(source))
    }

    fn place(&mut self, sound: usize, placing: Placing) {
        let Some(loaded) = self.loaded.get_mut(&sound) else {
            return;
        };
        loaded.placing = placing;
        self.adjust_voices(&self.loaded[&sound]);
    }

    fn play(&mut self, sound: usize) {
        let Some(loaded) = self.loaded.get_mut(&sound) else {
            return;
        };
        let mut state = self.context.state();
        let voice = state.source_mut(loaded.voices[0]);

        // Stopping rewinds the voice. That can fail only for a streamed sound, and none of ours is.
        let _ = voice.stop();
        voice.play();
        loaded.voices.reverse();
    }

    fn stop(&mut self, sound: usize) {
        let Some(loaded) = self.loaded.get(&sound) else {
            return;
        };
        for voice in loaded.voices {
            self.context.state().source_mut(voice).pause();
        }
    }

    fn unload_all(&mut self) {
        for loaded in self.loaded.values() {
            for voice in loaded.voices {
                self.context.state().remove_source(voice);
            }
        }
        self.loaded.clear();
        self.arriving.clear();
    }

    fn adjust_all_voices(&self) {
        for loaded in self.loaded.values() {
            self.adjust_voices(loaded);
        }
    }

    /// Gives a sound's voices the gain, pan and pitch that follow from its placing and the player's volumes.
    fn adjust_voices(&self, loaded: &Loaded) {
        let Placing { gain, pan, pitch } = loaded.placing;
        let players_gain = if loaded.is_music {
            self.music_gain
        } else {
            self.effects_gain
        };

        for voice in loaded.voices {
            let mut state = self.context.state();
            let voice = state.source_mut(voice);
            voice.set_gain(gain * players_gain);
            // For fyrox-sound, a positive pan is to the left.
            voice.set_panning(-pan);
            voice.set_pitch(f64::from(pitch) * self.rate_correction);
        }
    }
}
