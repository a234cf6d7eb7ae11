//! The benchmarks that open a window on the desktop: frames, automatic quality, and saving in play.
//!
//! Each opens a [`FrameBench`], and times frames on it in its own way.

use std::time::Duration;

use fyrox::{event_loop::ActiveEventLoop, window::WindowAttributes};
use serde_json::{Value, json};

use super::{FrameBench, OUR_FRAMES, ROUNDS, SIZE};
use crate::{
    app::runs::watching,
    bench::{Timings, median_round, unattended},
    host::graphics::Once,
    prelude::*,
    render::{AutoQuality, Quality, Renderer},
    saves::Purpose,
    sim::{Replay, Run, TICK_SECONDS},
};

const QUALITY_SIZE: [u32; 2] = [1280, 720];
/// How long the automatic quality is given to make up its mind.
const SETTLING_SECONDS: f32 = 3.0;

/// Opens a window, and does the work on a bench in it.
fn in_window<R>(
    library: Library,
    game: &str,
    size: [u32; 2],
    work: impl FnOnce(FrameBench) -> Result<R>,
) -> Result<R> {
    let arcade = unattended::arcade(library, game)?;
    let mut outcome = Err(anyhow!("the window never opened"));
    let on_start = |event_loop: &ActiveEventLoop| {
        let window = WindowAttributes::default().with_title("Benchmark");
        let finish = |renderer: &Renderer| renderer.server.finish();
        outcome = FrameBench::open(arcade, window, size, event_loop, finish).and_then(work);
    };
    crate::host::desktop::event_loop()?.run_app(&mut Once(Some(on_start)))?;
    outcome
}

/// Opens a window, and times the game's busiest scene in it.
pub fn bench_frame(library: Library, game: &str) -> Result<Value> {
    in_window(library, game, SIZE, FrameBench::measure)
}

/// Plays the busiest scene for three seconds at automatic quality. Then times the quality that it has
/// come to, beside the full resolution with no smoothing.
pub fn bench_quality(library: Library, game: &str) -> Result<Value> {
    in_window(library, game, QUALITY_SIZE, |mut bench| {
        let chosen = let_quality_settle(&mut bench)?;
        let (default, plain) = median_round(ROUNDS, || {
            let default = median_frame_at(&mut bench, chosen)?;
            let plain = median_frame_at(&mut bench, Quality::High)?;
            Ok((default, plain))
        })?;

        Ok(json!({
            "quality": chosen,
            "default_frame_ms": default,
            "plain_frame_ms": plain,
            "smooth_frame_ms": median_frame_at(&mut bench, Quality::Best)?,
            "low_frame_ms": median_frame_at(&mut bench, Quality::Low)?,
        }))
    })
}

fn let_quality_settle(bench: &mut FrameBench) -> Result<Quality> {
    let mut auto = AutoQuality::default();
    let mut seconds_played = 0.0;
    while seconds_played < SETTLING_SECONDS {
        bench.renderer.quality = auto.shown;
        bench.renderer.trial = auto.trial;
        let milliseconds = bench.time(1, FrameBench::play)?.median();
        // A display would hold a fast frame back until its next refresh.
        let seconds = ((milliseconds / 1000.0) as f32).max(TICK_SECONDS);

        // Two frames were played, since an untimed one goes before the timed one.
        for _ in 0..2 {
            auto.after_frame(seconds, TICK_SECONDS);
            seconds_played += seconds;
        }
    }
    bench.renderer.trial = None;
    Ok(auto.shown)
}

fn median_frame_at(bench: &mut FrameBench, quality: Quality) -> Result<f64> {
    bench.renderer.quality = quality;
    let frames = bench.time(OUR_FRAMES, FrameBench::paint_scene_and_hud)?;
    Ok(frames.median())
}

/// The frames of a run that is saved now and then, and the opening of a replay.
#[derive(Default)]
pub struct RunTimings {
    /// The frames in which nothing is saved.
    pub plain: Timings,
    /// The frames in which the run is saved.
    pub saving: Timings,
    /// From the replay's bytes to its first frame, drawn and presented.
    pub opening: Timings,
}

/// Plays on in this run, and saves it after every thirty frames. Then opens the replay that is in `file`.
pub fn time_saving_and_opening(library: Library, run: Run, file: &[u8]) -> Result<RunTimings> {
    in_window(library, run.game(), SIZE, |mut bench| {
        let session = bench.arcade.runs.session.as_mut();
        let session = session.context("the game did not start")?;
        session.run = run;
        session.purpose = Purpose::default();

        let mut timings = RunTimings::default();
        for _ in 0..2 * ROUNDS {
            let plain = bench.time(OUR_FRAMES, FrameBench::play)?;
            timings.plain.0.extend(plain.0);

            bench.arcade.runs.autosave.is_due = true;
            timings.saving.time(|| bench.run_to_finish(play_and_save))?;
        }

        timings.opening.time(|| {
            let arcade = &mut bench.arcade;
            watching::watch(
                &mut arcade.runs,
                Replay::decode(file)?,
                &mut arcade.services,
            )?;
            bench.run_to_finish(FrameBench::play)
        })?;
        Ok(timings)
    })
}

fn play_and_save(bench: &mut FrameBench) -> Result<()> {
    bench.play()?;
    bench.arcade.services.saves.flush();
    Ok(())
}

/// What one frame of a run costs.
pub struct FrameCost {
    /// The median frame, with its tick and its HUD.
    pub milliseconds: f64,
    /// The draw calls that the scene alone takes.
    pub draw_calls: usize,
}

/// Has the expert play on in each of these runs, and gives what a frame of each costs.
pub fn time_runs(library: Library, game: &str, runs: Vec<Run>) -> Result<Vec<FrameCost>> {
    in_window(library, game, SIZE, |mut bench| {
        let mut figures = Vec::new();
        for run in runs {
            let session = bench.arcade.runs.session.as_mut();
            session.context("the game did not start")?.run = run;
            figures.push(cost_of_play(&mut bench)?);
        }
        Ok(figures)
    })
}

/// Watches each of these replays from the tick `from`, and gives what a frame of each costs.
pub fn time_replays(
    library: Library,
    game: &str,
    replays: Vec<Replay>,
    from: u64,
) -> Result<Vec<FrameCost>> {
    in_window(library, game, SIZE, |mut bench| {
        let mut figures = Vec::new();
        for replay in replays {
            let arcade = &mut bench.arcade;
            watching::watch(&mut arcade.runs, replay, &mut arcade.services)?;

            // Reading the replay ahead would take a part of each frame, so that is done first.
            let viewer = arcade.runs.session.as_mut().and_then(|it| it.viewer());
            let (viewer, _) = viewer.context("the replay did not open")?;
            viewer.read_for(Duration::MAX);
            viewer.seek(from);
            bench.time(OUR_FRAMES, FrameBench::play)?;
            figures.push(cost_of_play(&mut bench)?);
        }
        Ok(figures)
    })
}

fn cost_of_play(bench: &mut FrameBench) -> Result<FrameCost> {
    let frames = bench.time(4 * OUR_FRAMES, FrameBench::play)?;
    bench.paint_scene()?;
    Ok(FrameCost {
        milliseconds: frames.median(),
        draw_calls: bench.draw_calls,
    })
}
