//! The mix itself, by fyrox-sound. Every host runs this on its sound thread.

use std::collections::BTreeMap;

use fyrox_sound::{
    buffer::{DataSource, SoundBufferResource, SoundBufferResourceExtension},
    context::SoundContext,
    engine::SoundEngine,
    source::{SoundSource, SoundSourceBuilder},
};

use super::{CEILING, Cue, Placing, SAMPLE_RATE, Usage};
use crate::prelude::*;

/// How much of the way back to full level the limiter goes with each sample.
const RECOVERY: f32 = 0.0002;

struct Loaded {
    is_music: bool,
    placing: Placing,
    /// The next to play comes first, so a third play cuts off the oldest.
    voices: [Handle<SoundSource>; 2],
}

pub struct Voices {
    engine: SoundEngine,
    context: SoundContext,
    arriving: BTreeMap<usize, Vec<f32>>,
    loaded: BTreeMap<usize, Loaded>,
    gains: [f32; 2],
    /// fyrox-sound knows one rate, so a device with another gets every pitch changed by this.
    pace: f64,
    block: Vec<(f32, f32)>,
    level: f32,
}

impl Default for Voices {
    fn default() -> Self {
        let (engine, context) = (SoundEngine::without_device(), SoundContext::new());
        engine.state().add_context(context.clone());
        let (arriving, loaded, block) = Default::default();
        Self {
            engine,
            context,
            arriving,
            loaded,
            gains: [1.0; 2],
            pace: 1.0,
            block,
            level: 1.0,
        }
    }
}

impl Voices {
    /// `rate` is the device's, in frames a second.
    pub fn set_rate(&mut self, rate: u32) {
        self.pace = f64::from(SAMPLE_RATE) / f64::from(rate.max(1));
        self.loaded.values().for_each(|loaded| self.tune(loaded));
    }

    pub fn follow(&mut self, cue: Cue) {
        match cue {
            Cue::Load {
                sound,
                piece,
                total,
                usage,
            } => {
                let samples = self
                    .arriving
                    .entry(sound)
                    .or_insert_with(|| Vec::with_capacity(total));
                samples.extend(piece);
                if samples.len() >= total {
                    self.add(sound, usage);
                }
            }
            Cue::Place(sound, placing) => {
                self.loaded
                    .entry(sound)
                    .and_modify(|loaded| loaded.placing = placing);
                self.loaded.get(&sound).inspect(|loaded| self.tune(loaded));
            }
            Cue::Play(sound) => {
                let Some(loaded) = self.loaded.get_mut(&sound) else {
                    return;
                };
                let mut state = self.context.state();
                let voice = state.source_mut(loaded.voices[0]);
                // Stopping rewinds, and only a streamed sound can fail to.
                let _ = voice.stop();
                voice.play();
                loaded.voices.reverse();
            }
            Cue::Stop(sound) => {
                for voice in self
                    .loaded
                    .get(&sound)
                    .into_iter()
                    .flat_map(|loaded| loaded.voices)
                {
                    self.context.state().source_mut(voice).pause();
                }
            }
            Cue::UnloadAll => {
                self.arriving.clear();
                for voice in std::mem::take(&mut self.loaded)
                    .into_values()
                    .flat_map(|loaded| loaded.voices)
                {
                    self.context.state().remove_source(voice);
                }
            }
            Cue::Levels { gains, is_paused } => {
                self.gains = gains;
                self.loaded.values().for_each(|loaded| self.tune(loaded));
                self.context.state().pause(is_paused);
            }
        }
    }

    /// The next frames, left and right, held under the ceiling.
    pub fn mix(&mut self, frames: usize) -> &[(f32, f32)] {
        self.block.resize(frames, (0.0, 0.0));
        self.engine.state().render(&mut self.block);
        for (left, right) in &mut self.block {
            self.level = (self.level + (1.0 - self.level) * RECOVERY)
                .min(CEILING / left.abs().max(right.abs()));
            (*left, *right) = (*left * self.level, *right * self.level);
        }
        &self.block
    }

    fn add(
        &mut self,
        sound: usize,
        Usage {
            is_music,
            is_looped,
        }: Usage,
    ) -> Option<()> {
        // fyrox-sound never gets to the end of a loop of one frame that it has to resample.
        let samples = self
            .arriving
            .remove(&sound)
            .filter(|samples| samples.len() > 2)?;
        let data = DataSource::Raw {
            sample_rate: SAMPLE_RATE as usize,
            channel_count: 2,
            samples,
        };
        let buffer = SoundBufferResource::new_generic(data).ok()?;
        let voice = || {
            let source = SoundSourceBuilder::new()
                .with_buffer(buffer.clone())
                .with_looping(is_looped);
            Some(
                self.context
                    .state()
                    .add_source(source.with_spatial_blend_factor(0.0).build().ok()?),
            )
        };
        let placing = Placing {
            gain: 1.0,
            pan: 0.0,
            pitch: 1.0,
        };
        let loaded = Loaded {
            is_music,
            placing,
            voices: [voice()?, voice()?],
        };
        self.tune(&loaded);
        self.loaded.insert(sound, loaded);
        Some(())
    }

    fn tune(&self, loaded: &Loaded) {
        let Placing { gain, pan, pitch } = loaded.placing;
        for voice in loaded.voices {
            // For fyrox-sound, a positive pan is to the left.
            self.context
                .state()
                .source_mut(voice)
                .set_gain(gain * self.gains[usize::from(!loaded.is_music)])
                .set_panning(-pan)
                .set_pitch(f64::from(pitch) * self.pace);
        }
    }
}
