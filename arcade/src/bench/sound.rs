//! `bench sound`: how late and how loud the sound is, and how long its synthesis holds a frame up.

use ebur128::{EbuR128, Mode};
use serde_json::{Value, json};

use super::{SoundProbe, Timings, latency, unattended::Nothing};
use crate::{
    app::sounds::{Rendered, render_all},
    audio::{Cue, Jukebox, Mixer, SAMPLE_RATE, Usage},
    prelude::*,
    sim::{Ruleset, TICK_SECONDS},
};

/// More plays of one sound than the mixer has voices for.
const PLAYS_AT_ONCE: usize = 50;

/// The size of the loudest sample.
pub fn peak(samples: &[f32]) -> f32 {
    samples
        .iter()
        .fold(0.0, |peak, sample| peak.max(sample.abs()))
}

/// Each piece of music, with its loudness in LUFS.
pub fn loudness(sounds: &[Rendered]) -> Result<Vec<(&str, f64)>> {
    let mut levels = Vec::new();
    for music in sounds.iter().filter(|sound| sound.is_music) {
        let mut meter = EbuR128::new(2, SAMPLE_RATE, Mode::I)?;
        meter.add_frames_f32(&music.samples)?;
        levels.push((music.name.as_str(), meter.loudness_global()?));
    }
    Ok(levels)
}

/// The peak, in dBFS, of a second in which every voice of every sound starts at once.
pub fn worst_peak(sounds: &[Rendered]) -> f32 {
    let mut mixer = Mixer::default();
    for (index, sound) in sounds.iter().enumerate() {
        let usage = Usage {
            is_music: sound.is_music,
            is_looped: sound.is_music,
        };
        mixer.follow(Cue::whole(index, sound.samples.clone(), usage));
        for _ in 0..PLAYS_AT_ONCE {
            mixer.follow(Cue::Play(index));
        }
    }

    let mut loudest = 0.0_f32;
    for &(left, right) in mixer.mix(SAMPLE_RATE as usize) {
        loudest = loudest.max(peak(&[left, right]));
    }
    20.0 * loudest.log10()
}

/// Times each frame's share of the work of preparing every game's sounds.
fn time_synthesis(library: &Library) -> Result<Timings> {
    let mut frames = Timings::default();
    for game in library.registry.all::<Ruleset>() {
        if !game.is_offered(library) {
            continue;
        }

        let mut jukebox = Jukebox::new(Box::new(Nothing));
        jukebox.load(Some(&library.scene(game.scene)?.graph), None);
        while jukebox.is_preparing() {
            jukebox.update(TICK_SECONDS);
            frames.time(|| jukebox.synthesise());
        }
    }
    Ok(frames)
}

/// Measures the sound. With no PulseAudio server to listen at, the delays are null.
pub fn bench_sound(library: &Library, probe: &SoundProbe) -> Result<Value> {
    let frames = time_synthesis(library)?;
    let sounds = render_all(library)?;
    let delays = match latency::measure(library, probe) {
        Ok(delays) => Some(delays),
        Err(error) => {
            log(&format!("The delay is not timed: {error:#}."));
            None
        }
    };

    Ok(json!({
        "buffering_ms": delays.map(|delays| delays.game),
        "engine_buffering_ms": delays.map(|delays| delays.engine),
        "synthesis_frames": frames.0.len(),
        "synthesis_worst_ms": frames.worst(),
        "music_lufs": Value::from_iter(loudness(&sounds)?),
        "worst_peak_dbfs": worst_peak(&sounds),
    }))
}
