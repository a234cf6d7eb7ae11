//! The desktop's speakers: fyrox-sound mixes, and we feed the device in short blocks.

use fyrox_sound::{
    buffer::{DataSource, SoundBufferResource, SoundBufferResourceExtension},
    context::SoundContext,
    engine::SoundEngine,
    source::{SoundSource, SoundSourceBuilder},
};

use super::{AudioOutput, CEILING, Placing, SAMPLE_RATE, Usage};
use crate::prelude::*;

/// The engine's own feed has blocks of 46.5 ms.
pub const BLOCK_FRAMES: usize = 384;
/// The device holds two blocks, and a third waits its turn.
pub const BUFFERED_MILLISECONDS: f32 = (3 * BLOCK_FRAMES * 1000) as f32 / SAMPLE_RATE as f32;
/// How much of the way back to full level the limiter goes with each sample.
const RECOVERY: f32 = 0.0002;

/// The mix, held under the ceiling.
pub struct Output {
    engine: SoundEngine,
    block: Vec<(f32, f32)>,
    level: f32,
}

impl Output {
    pub fn fill(&mut self, samples: &mut [f32]) {
        self.block.resize(samples.len() / 2, (0.0, 0.0));
        self.engine.state().render(&mut self.block);
        for (out, (left, right)) in samples.chunks_exact_mut(2).zip(&self.block) {
            self.level =
                (self.level + (1.0 - self.level) * RECOVERY).min(CEILING / left.abs().max(right.abs()));
            out.copy_from_slice(&[left * self.level, right * self.level]);
        }
    }
}

struct Loaded {
    sound: usize,
    is_music: bool,
    gain: f32,
    /// The next to play comes first.
    voices: [Handle<SoundSource>; 2],
}

pub struct Device {
    engine: SoundEngine,
    context: SoundContext,
    loaded: Vec<Loaded>,
    gains: [f32; 2],
    stream: Option<tinyaudio::OutputDevice>,
}

impl Default for Device {
    fn default() -> Self {
        let (engine, context) = (SoundEngine::without_device(), SoundContext::new());
        engine.state().add_context(context.clone());
        Self { engine, context, loaded: Vec::new(), gains: [1.0; 2], stream: None }
    }
}

impl Device {
    pub fn output(&self) -> Output {
        Output { engine: self.engine.clone(), block: Vec::new(), level: 1.0 }
    }
}

impl AudioOutput for Device {
    fn open(&mut self) -> Result<()> {
        let parameters = tinyaudio::OutputDeviceParameters {
            sample_rate: SAMPLE_RATE as usize,
            channels_count: 2,
            channel_sample_count: BLOCK_FRAMES,
        };
        let mut output = self.output();
        let stream = tinyaudio::run_output_device(parameters, move |samples| output.fill(samples));
        self.stream = Some(stream.map_err(|error| anyhow!("no sound device ({error})"))?);
        Ok(())
    }

    fn is_open(&self) -> bool {
        self.stream.is_some()
    }

    fn load(&mut self, sound: usize, samples: &mut Vec<f32>, Usage { is_music, is_looped }: Usage) -> bool {
        let samples = std::mem::take(samples);
        let data = DataSource::Raw { sample_rate: SAMPLE_RATE as usize, channel_count: 2, samples };
        let Ok(buffer) = SoundBufferResource::new_generic(data) else { return true };
        let voice = || {
            let source = SoundSourceBuilder::new()
                .with_buffer(buffer.clone())
                .with_looping(is_looped)
                .with_gain(self.gains[usize::from(!is_music)])
                .with_spatial_blend_factor(0.0);
            source.build().ok().map(|source| self.context.state().add_source(source))
        };
        if let (Some(first), Some(second)) = (voice(), voice()) {
            self.loaded.push(Loaded { sound, is_music, gain: 1.0, voices: [first, second] });
        }
        true
    }

    fn place(&mut self, sound: usize, Placing { gain, pan, pitch }: Placing) {
        if let Some(loaded) = self.loaded.iter_mut().find(|loaded| loaded.sound == sound) {
            loaded.gain = gain;
            for voice in loaded.voices {
                let volume = self.gains[usize::from(!loaded.is_music)];
                // For fyrox-sound, a positive pan is to the left.
                self.context
                    .state()
                    .source_mut(voice)
                    .set_gain(gain * volume)
                    .set_panning(-pan)
                    .set_pitch(pitch.into());
            }
        }
    }

    fn play(&mut self, sound: usize) {
        if let Some(loaded) = self.loaded.iter_mut().find(|loaded| loaded.sound == sound) {
            let mut state = self.context.state();
            let voice = state.source_mut(loaded.voices[0]);
            // Stopping rewinds, and only a streamed sound can fail to.
            let _ = voice.stop();
            voice.play();
            loaded.voices.reverse();
        }
    }

    fn stop(&mut self, sound: usize) {
        for voice in
            self.loaded.iter().filter(|loaded| loaded.sound == sound).flat_map(|loaded| loaded.voices)
        {
            self.context.state().source_mut(voice).pause();
        }
    }

    fn unload_all(&mut self) {
        for voice in self.loaded.drain(..).flat_map(|loaded| loaded.voices) {
            self.context.state().remove_source(voice);
        }
    }

    fn set_gains(&mut self, music: f32, effects: f32) {
        self.gains = [music, effects];
        for loaded in &self.loaded {
            for voice in loaded.voices {
                self.context
                    .state()
                    .source_mut(voice)
                    .set_gain(loaded.gain * self.gains[usize::from(!loaded.is_music)]);
            }
        }
    }

    fn set_paused(&mut self, is_paused: bool) {
        self.context.state().pause(is_paused);
    }
}
