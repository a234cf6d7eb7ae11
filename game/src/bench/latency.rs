//! Times a bite from its tick to its first sample at the monitor of PulseAudio's default sink.

use std::{
    io::Read,
    process::{Command, Stdio},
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
const QUIET: Duration = Duration::from_millis(300);
/// A new null sink may first sleep for two seconds.
const PATIENCE: Duration = Duration::from_secs(5);

/// The median, in milliseconds, for the game and for the engine's own feed.
pub fn measure(library: &Library) -> Result<[f64; 2]> {
    let mut recorder = Command::new("parec")
        .args([
            "--device=@DEFAULT_MONITOR@",
            "--latency-msec=1",
            "--format=s16le",
            "--channels=1",
        ])
        .stdout(Stdio::piped())
        .spawn()
        .context("cannot run parec")?;
    let (mut samples, (report, heard)) =
        (recorder.stdout.take().context("parec is mute")?, channel());
    std::thread::spawn(move || {
        let mut block = [0; 4096];
        while let Ok(count @ 1..) = samples.read(&mut block) {
            if block[..count].iter().any(|byte| *byte != 0) && report.send(Instant::now()).is_err()
            {
                break;
            }
        }
    });
    let delays = of_game(library, &heard).and_then(|ours| Ok([ours, of_engine(library, &heard)?]));
    recorder.kill().and_then(|()| recorder.wait())?;
    delays
}

fn time_bites(heard: &Receiver<Instant>, mut bite: impl FnMut() -> Instant) -> Result<f64> {
    let mut delays = Timings::default();
    for count in 0..BITES {
        let waited = Instant::now();
        while heard.recv_timeout(QUIET).is_ok() {
            ensure!(waited.elapsed() < PATIENCE, "something else is playing");
        }
        // Bites fall all over the device's blocks.
        sleep(Duration::from_micros(u64::from(count) * 7919 % 47_000));
        let bitten = bite();
        let sounded = heard
            .recv_timeout(PATIENCE)
            .context("nothing came out of the default sink")?;
        delays
            .0
            .push(sounded.duration_since(bitten).as_secs_f64() * 1e3);
    }
    Ok(delays.median())
}

fn of_game(library: &Library, heard: &Receiver<Instant>) -> Result<f64> {
    let sets = ["Waves.first_speed=0", "Player.bite_cooldown=0"]
        .map(Into::into)
        .into();
    let launch = Launch {
        game: Some("rat-rumble".into()),
        seed: Some(1),
        sets,
        ..Launch::default()
    };
    let platform = Platform {
        audio: Box::new(Device::default()),
        ..unattended::platform()
    };
    let mut arcade = Arcade::new(
        Library::load_playable(library.io.files.clone())?,
        platform,
        launch,
    )?;
    arcade
        .services
        .saves
        .change_profile(|profile| profile.options.set(Setting::Music, 0));
    arcade.services.mixer.wake()?;
    arcade.advance(TICK_SECONDS / 2.0);
    while arcade.services.mixer.is_rendering() {
        arcade.services.mixer.synthesise();
    }
    time_bites(heard, || {
        (0..10).for_each(|_| _ = arcade.advance(TICK_SECONDS));
        [Input::Down, Input::Up]
            .map(|input| input(Key::keyboard(KeyCode::Space)))
            .into_iter()
            .for_each(|input| arcade.input(input));
        let bitten = Instant::now();
        arcade.advance(TICK_SECONDS);
        bitten
    })
}

fn of_engine(library: &Library, heard: &Receiver<Instant>) -> Result<f64> {
    let bite = render_all(library)?
        .into_iter()
        .find(|sound| sound.name == "rat-rumble-bite");
    let samples = bite.context("Rat Rumble has no sound called bite")?.samples;
    let data = DataSource::Raw {
        sample_rate: SAMPLE_RATE as usize,
        channel_count: 2,
        samples,
    };
    let buffer =
        SoundBufferResource::new_generic(data).map_err(|_| anyhow!("the bite is empty"))?;
    let (engine, context) = (
        SoundEngine::new().map_err(|error| anyhow!("{error}"))?,
        SoundContext::new(),
    );
    engine.state().add_context(context.clone());
    let source = SoundSourceBuilder::new()
        .with_buffer(buffer)
        .with_spatial_blend_factor(0.0)
        .build();
    let source = context
        .state()
        .add_source(source.map_err(|error| anyhow!("{error}"))?);
    time_bites(heard, || {
        context.state().source_mut(source).play();
        Instant::now()
    })
}
