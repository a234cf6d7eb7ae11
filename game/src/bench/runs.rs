//! `bench runs`: what saving adds to a frame, and how the viewer copes with seven hours of replay.

use serde_json::{Value, json};

use super::{Timings, frame::desktop::time_saving, horde::crowded};
use crate::{
    app::viewer::Viewer,
    sim::{Replay, Run, Setup, Skill, prelude::*},
};

const HORDE: u32 = 5000;
const TICKS: u64 = 7 * 60 * 60 * 60;
const SEEKS: usize = 200;

/// `None` but on Linux.
fn resident_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next())?;
    Some(kilobytes.parse::<f64>().ok()? / 1024.0)
}

pub fn bench_runs(library: Library) -> Result<Value> {
    let mut figures = viewing(&library)?;
    let horde = crowded(&library, HORDE)?;
    let (median, saving) = time_saving(library, horde)?;
    figures["frame_ms"] = median.into();
    figures["saving_frame_ms"] = saving.median().into();
    figures["saving_frame_worst_ms"] = saving.percentile(100).into();
    Ok(figures)
}

fn viewing(library: &Library) -> Result<Value> {
    let sets = ["Player.max_hp=1000000000", "Rules.rounds_to_win=99"]
        .map(String::from)
        .into();
    let mut run = Run::new(
        library,
        &Setup {
            sets,
            ..Setup::new("rat-rumble")
        },
    )?;
    let (mut bot, mut replay) = (run.bot(Skill::Expert), Replay::of(&run));
    while run.ticks() < TICKS && !run.is_over() {
        let command = bot(&run);
        run.tick(command);
        replay.record(command, &run);
    }
    let (play_mb, file) = (resident_megabytes(), replay.encode(&run, false)?);
    drop((run, replay));

    let (mut opening, mut playing, mut seeks) =
        (Timings::default(), Timings::default(), Timings::default());
    let (mut run, playback, mut viewer) = opening.time(|| {
        let (run, playback) = Replay::decode(&file)?.open(library)?;
        let viewer = Viewer::new(&run, playback.clone());
        anyhow::Ok((run, playback, viewer))
    })?;
    playing.time(|| playback.finish(&mut run))?;
    while viewer.is_busy() {
        viewer.work()?;
    }
    let mut random = Random::default();
    for _ in 0..SEEKS {
        viewer.seek_share(random.unit());
        seeks
            .time(|| viewer.work())?
            .context("a seek had to wait")?;
    }
    Ok(json!({
        "ticks": run.ticks(),
        "play_through_ms": playing.median(),
        "open_ms": opening.median(),
        "seek_ms": seeks.median(),
        "seek_worst_ms": seeks.percentile(100),
        "play_mb": play_mb,
        "viewer_mb": resident_megabytes(),
    }))
}
