//! `bench sound`: how late and how loud the sound is, and how long its synthesis holds a frame up.

use ebur128::{EbuR128, Mode};
use serde_json::{Value, json};

use super::{Timings, latency, unattended::Nothing};
use crate::{
    app::sounds::{Rendered, render_all},
    audio::{Cue, Mixer, SAMPLE_RATE, Usage, Voices},
    prelude::*,
    sim::{Ruleset, TICK_SECONDS},
};

pub fn peak(samples: &[f32]) -> f32 {
    samples
        .iter()
        .fold(0.0, |peak, sample| peak.max(sample.abs()))
}

/// Each piece of music, with its loudness in LUFS.
pub fn loudness(sounds: &[Rendered]) -> Result<Vec<(&str, f64)>> {
    let mut levels = Vec::new();
    for Rendered { name, samples, .. } in sounds.iter().filter(|sound| sound.is_music) {
        let mut meter = EbuR128::new(2, SAMPLE_RATE, Mode::I)?;
        meter.add_frames_f32(samples)?;
        levels.push((name.as_str(), meter.loudness_global()?));
    }
    Ok(levels)
}

/// The peak, in dBFS, of a second in which every voice of every sound starts at once.
pub fn worst_peak(sounds: &[Rendered]) -> f32 {
    let mut voices = Voices::default();
    for (index, sound) in sounds.iter().enumerate() {
        voices.follow(Cue::whole(
            index,
            sound.samples.clone(),
            Usage {
                is_music: sound.is_music,
                is_looped: sound.is_music,
            },
        ));
        (0..50).for_each(|_| voices.follow(Cue::Play(index)));
    }
    20.0 * voices
        .mix(SAMPLE_RATE as usize)
        .iter()
        .fold(0.0, |most, &frame| peak(&<[f32; 2]>::from(frame)).max(most))
        .log10()
}

/// With no PulseAudio server to listen at, the delays are null.
pub fn bench_sound(library: &Library) -> Result<Value> {
    let mut frames = Timings::default();
    for game in library
        .registry
        .all::<Ruleset>()
        .filter(|game| game.is_offered(library))
    {
        let mut mixer = Mixer::new(Box::new(Nothing));
        mixer.load(Some(&library.scene(game.scene)?.graph), None);
        while mixer.is_rendering() {
            mixer.update(TICK_SECONDS);
            frames.time(|| mixer.synthesise());
        }
    }
    let sounds = render_all(library)?;
    let delays = latency::measure(library)
        .inspect_err(|error| log(&format!("The delay is not timed: {error:#}.")))
        .ok();
    Ok(json!({
        "buffering_ms": delays.map(|[ours, _]| ours),
        "engine_buffering_ms": delays.map(|[_, engines]| engines),
        "synthesis_frames": frames.0.len(),
        "synthesis_worst_ms": frames.percentile(100),
        "music_lufs": Value::from_iter(loudness(&sounds)?),
        "worst_peak_dbfs": worst_peak(&sounds),
    }))
}
