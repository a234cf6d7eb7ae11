//! Times how late an effect is heard: from the tick of a key press to its first sample at the speakers.
//!
//! PulseAudio's `parec` records what the default sink plays, and a thread notes each moment at which
//! that is not silence. The baseline is the same effect, played through the engine's own sound feed.

use std::{
    io::Read,
    process::{Child, ChildStdout, Command, Stdio},
    sync::mpsc::{Receiver, channel},
    thread::sleep,
    time::{Duration, Instant},
};

use fyrox::keyboard::KeyCode;
use fyrox_sound::{
    buffer::{DataSource, SoundBufferResource, SoundBufferResourceExtension},
    context::SoundContext,
    engine::SoundEngine,
    source::SoundSourceBuilder,
};

use super::{Timings, unattended};
use crate::{
    app::{Arcade, Launch, Platform, sounds::render_all},
    audio::{SAMPLE_RATE, device::Device},
    input::{Input, Key},
    prelude::*,
    saves::Setting,
    sim::TICK_SECONDS,
};

/// How many times the effect is timed.
const PLAYS: u32 = 21;
/// A play is over once nothing has been heard for this long.
const QUIET: Duration = Duration::from_millis(300);
/// How long to wait for a sound or a silence. A new null sink may first sleep for two seconds.
const PATIENCE: Duration = Duration::from_secs(5);
/// Each play waits this much longer than the last, wrapping round at the longest wait, so that plays
/// fall all over the device's blocks. Both are in microseconds.
const WAIT_STEP: u64 = 7919;
const LONGEST_WAIT: u64 = 47_000;
/// The ticks that the player is given to be ready for another press.
const TICKS_BETWEEN_PRESSES: u32 = 10;

/// An effect that a key makes at once, in a run that is otherwise silent.
pub struct SoundProbe {
    /// The game's id.
    pub game: &'static str,
    /// The `--set` values that keep the run silent, and let the key act every sixth of a second.
    pub sets: &'static [&'static str],
    /// The key to press.
    pub key: KeyCode,
    /// The effect, by the name that `executor sounds` gives its file.
    pub sound: &'static str,
}

/// The median delays, in milliseconds.
#[derive(Clone, Copy)]
pub struct Delays {
    pub game: f64,
    pub engine: f64,
}

pub fn measure(library: &Library, probe: &SoundProbe) -> Result<Delays> {
    let mut recorder = start_recorder()?;
    let samples = recorder.stdout.take().context("parec is mute")?;
    let heard = listen(samples);

    // The recorder is stopped whether or not the timing works.
    let delays = time_both(library, probe, &heard);
    recorder.kill()?;
    recorder.wait()?;
    delays
}

fn start_recorder() -> Result<Child> {
    Command::new("parec")
        .arg("--device=@DEFAULT_MONITOR@")
        .args(["--latency-msec=1", "--format=s16le", "--channels=1"])
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot run parec")
}

/// Reports the moment of each block of samples that is not silent.
fn listen(mut samples: ChildStdout) -> Receiver<Instant> {
    let (report, heard) = channel();
    std::thread::spawn(move || {
        let mut block = [0; 4096];
        while let Ok(count @ 1..) = samples.read(&mut block) {
            let is_silent = block[..count].iter().all(|byte| *byte == 0);
            if !is_silent && report.send(Instant::now()).is_err() {
                break;
            }
        }
    });
    heard
}

fn time_both(library: &Library, probe: &SoundProbe, heard: &Receiver<Instant>) -> Result<Delays> {
    Ok(Delays {
        game: time_game(library, probe, heard)?,
        engine: time_engine(library, probe, heard)?,
    })
}

/// `play` starts the sound, and returns the moment from which the delay counts.
fn time_plays(heard: &Receiver<Instant>, mut play: impl FnMut() -> Instant) -> Result<f64> {
    let mut delays = Timings::default();
    for count in 0..PLAYS {
        wait_for_silence(heard)?;
        sleep(Duration::from_micros(
            u64::from(count) * WAIT_STEP % LONGEST_WAIT,
        ));

        let played = play();
        let sounded = heard
            .recv_timeout(PATIENCE)
            .context("nothing came out of the default sink")?;
        delays.add(sounded.duration_since(played));
    }
    Ok(delays.median())
}

fn wait_for_silence(heard: &Receiver<Instant>) -> Result<()> {
    let started = Instant::now();
    while heard.recv_timeout(QUIET).is_ok() {
        ensure!(started.elapsed() < PATIENCE, "something else is playing");
    }
    Ok(())
}

fn time_game(library: &Library, probe: &SoundProbe, heard: &Receiver<Instant>) -> Result<f64> {
    let mut arcade = quiet_run(library, probe)?;
    time_plays(heard, || {
        for _ in 0..TICKS_BETWEEN_PRESSES {
            arcade.advance(TICK_SECONDS);
        }
        arcade.input(Input::Down(Key::keyboard(probe.key)));
        arcade.input(Input::Up(Key::keyboard(probe.key)));

        let played = Instant::now();
        arcade.advance(TICK_SECONDS);
        played
    })
}

/// The probe's run on the real sound device, with its sounds ready and no music.
fn quiet_run(library: &Library, probe: &SoundProbe) -> Result<Arcade> {
    let launch = Launch {
        game: Some(probe.game.into()),
        seed: Some(1),
        sets: probe.sets.iter().map(ToString::to_string).collect(),
        ..Launch::default()
    };
    let platform = Platform {
        audio: Box::new(Device::default()),
        ..unattended::platform()
    };
    let library = Library::load_playable(library.io.files.clone(), library.registry)?;
    let mut arcade = Arcade::new(library, platform, launch)?;

    let saves = &mut arcade.services.saves;
    saves.change_profile(|profile| profile.options.set(Setting::Music, 0));
    arcade.services.jukebox.wake()?;
    // With half a tick in hand, rounding cannot make a later frame miss its tick.
    arcade.advance(TICK_SECONDS / 2.0);
    while arcade.services.jukebox.is_preparing() {
        arcade.services.jukebox.synthesise();
    }
    Ok(arcade)
}

fn time_engine(library: &Library, probe: &SoundProbe, heard: &Receiver<Instant>) -> Result<f64> {
    let buffer = effect_buffer(library, probe)?;
    let engine = SoundEngine::new().map_err(|error| anyhow!("{error}"))?;
    let context = SoundContext::new();
    engine.state().add_context(context.clone());

    let source = SoundSourceBuilder::new()
        .with_buffer(buffer)
        .with_spatial_blend_factor(0.0)
        .build()
        .map_err(|error| anyhow!("{error}"))?;
    let source = context.state().add_source(source);

    time_plays(heard, || {
        context.state().source_mut(source).play();
        Instant::now()
    })
}

fn effect_buffer(library: &Library, probe: &SoundProbe) -> Result<SoundBufferResource> {
    let effect = render_all(library)?
        .into_iter()
        .find(|sound| sound.name == probe.sound)
        .with_context(|| format!("there is no sound called {}", probe.sound))?;
    let data = DataSource::Raw {
        sample_rate: SAMPLE_RATE as usize,
        channel_count: 2,
        samples: effect.samples,
    };
    SoundBufferResource::new_generic(data).map_err(|_| anyhow!("the effect is empty"))
}
