//! Times how late an effect is heard: from the tick of a bite to its first sample at the speakers.
//!
//! PulseAudio's `parec` records what the default sink plays, and a thread notes each moment at which
//! that is not silence. The baseline is the same bite, played through the engine's own sound feed.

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

const BITES: u32 = 21;
/// A bite is over once nothing has been heard for this long.
const QUIET: Duration = Duration::from_millis(300);
/// How long to wait for a sound or a silence. A new null sink may first sleep for two seconds.
const PATIENCE: Duration = Duration::from_secs(5);
/// Each bite waits this much longer than the last, wrapping round at the longest wait, so that bites
/// fall all over the device's blocks. Both are in microseconds.
const WAIT_STEP: u64 = 7919;
const LONGEST_WAIT: u64 = 47_000;
/// The ticks that the player is given to be ready for another bite.
const TICKS_BETWEEN_BITES: u32 = 10;

/// The median delays, in milliseconds.
#[derive(Clone, Copy)]
pub struct Delays {
    pub game: f64,
    pub engine: f64,
}

pub fn measure(library: &Library) -> Result<Delays> {
    let mut recorder = start_recorder()?;
    let samples = recorder.stdout.take().context("parec is mute")?;
    let heard = listen(samples);

    // The recorder is stopped whether or not the timing works.
    let delays = time_both(library, &heard);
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

fn time_both(library: &Library, heard: &Receiver<Instant>) -> Result<Delays> {
    Ok(Delays {
        game: time_game(library, heard)?,
        engine: time_engine(library, heard)?,
    })
}

/// `bite` starts the sound, and returns the moment from which the delay counts.
fn time_bites(heard: &Receiver<Instant>, mut bite: impl FnMut() -> Instant) -> Result<f64> {
    let mut delays = Timings::default();
    for count in 0..BITES {
        wait_for_silence(heard)?;
        sleep(Duration::from_micros(
            u64::from(count) * WAIT_STEP % LONGEST_WAIT,
        ));

        let bitten = bite();
        let sounded = heard
            .recv_timeout(PATIENCE)
            .context("nothing came out of the default sink")?;
        delays.add(sounded.duration_since(bitten));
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

fn time_game(library: &Library, heard: &Receiver<Instant>) -> Result<f64> {
    let mut arcade = quiet_arena(library)?;
    time_bites(heard, || {
        for _ in 0..TICKS_BETWEEN_BITES {
            arcade.advance(TICK_SECONDS);
        }
        arcade.input(Input::Down(Key::keyboard(KeyCode::Space)));
        arcade.input(Input::Up(Key::keyboard(KeyCode::Space)));

        let bitten = Instant::now();
        arcade.advance(TICK_SECONDS);
        bitten
    })
}

/// Rat Rumble on the real sound device, with its sounds ready, no music, and enemies that stand still.
fn quiet_arena(library: &Library) -> Result<Arcade> {
    let launch = Launch {
        game: Some("rat-rumble".into()),
        seed: Some(1),
        sets: vec![
            "Waves.first_speed=0".into(),
            "Player.bite_cooldown=0".into(),
        ],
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
    while arcade.services.jukebox.is_rendering() {
        arcade.services.jukebox.synthesise();
    }
    Ok(arcade)
}

fn time_engine(library: &Library, heard: &Receiver<Instant>) -> Result<f64> {
    let buffer = bite_buffer(library)?;
    let engine = SoundEngine::new().map_err(|error| anyhow!("{error}"))?;
    let context = SoundContext::new();
    engine.state().add_context(context.clone());

    let source = SoundSourceBuilder::new()
        .with_buffer(buffer)
        .with_spatial_blend_factor(0.0)
        .build()
        .map_err(|error| anyhow!("{error}"))?;
    let source = context.state().add_source(source);

    time_bites(heard, || {
        context.state().source_mut(source).play();
        Instant::now()
    })
}

fn bite_buffer(library: &Library) -> Result<SoundBufferResource> {
    let bite = render_all(library)?
        .into_iter()
        .find(|sound| sound.name == "rat-rumble-bite")
        .context("Rat Rumble has no sound called bite")?;
    let data = DataSource::Raw {
        sample_rate: SAMPLE_RATE as usize,
        channel_count: 2,
        samples: bite.samples,
    };
    SoundBufferResource::new_generic(data).map_err(|_| anyhow!("the bite is empty"))
}
