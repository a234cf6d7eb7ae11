//! `bench runs`: what saving adds to a frame, and how the viewer copes with seven hours of replay.

use arcade::{
    Replay, Run, Setup, Skill,
    bench::{Timings, Viewer, time_saving_and_opening},
    rules::*,
};
use serde_json::{Value, json};

use super::horde::crowded;

/// The enemies in the run that is saved.
const HORDE: u32 = 5000;
/// The length of the replay: seven hours.
const TICKS: u64 = 7 * 60 * 60 * 60;
const SEEKS: usize = 200;

/// The memory that this process holds. Only Linux tells us.
fn resident_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmRSS:"))?;
    let kilobytes: f64 = line.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / 1024.0)
}

/// Times seeking with no window, and then saving and opening in one.
pub fn bench_runs(library: Library) -> Result<Value> {
    let (mut figures, file) = time_viewing(&library)?;

    let horde = crowded(&library, HORDE)?;
    let frames = time_saving_and_opening(library, horde, &file)?;
    figures["open_ms"] = frames.opening.median().into();
    figures["frame_ms"] = frames.plain.median().into();
    figures["saving_frame_ms"] = frames.saving.median().into();
    figures["saving_frame_worst_ms"] = frames.saving.worst().into();
    Ok(figures)
}

/// Has the expert play Rat Rumble for seven hours, with too much health to die.
fn play_long_run(library: &Library) -> Result<(Run, Replay)> {
    let mut setup = Setup::new("rat-rumble");
    setup.sets = vec![
        "Player.max_hp=1000000000".into(),
        "Rules.rounds_to_win=99".into(),
    ];

    let mut run = Run::new(library, &setup)?;
    let mut bot = run.bot(Skill::Expert);
    let mut replay = Replay::of(&run);
    while run.ticks() < TICKS && !run.is_over() {
        let command = bot(&run);
        run.tick(command);
        replay.record(command, &run);
    }
    Ok((run, replay))
}

/// Gives the figures, and the replay's file.
fn time_viewing(library: &Library) -> Result<(Value, Vec<u8>)> {
    let (run, replay) = play_long_run(library)?;
    let play_megabytes = resident_megabytes();
    let file = replay.encode(&run, false)?;
    // These must not count towards the viewer's memory.
    drop(run);
    drop(replay);

    let (mut run, playback) = Replay::decode(&file)?.open(library)?;
    let mut viewer = Viewer::new(&run, playback.clone());

    // Playing through from the start is the baseline: it is what a seek would cost with no snapshots.
    let mut playing = Timings::default();
    playing.time(|| playback.finish(&mut run))?;
    let seeks = time_seeks(&mut viewer)?;

    let figures = json!({
        "ticks": run.ticks(),
        "play_through_ms": playing.median(),
        "seek_ms": seeks.median(),
        "seek_worst_ms": seeks.worst(),
        "play_mb": play_megabytes,
        "viewer_mb": resident_megabytes(),
    });
    Ok((figures, file))
}

/// Lets the viewer read the whole replay, and then seeks to random places in it.
fn time_seeks(viewer: &mut Viewer) -> Result<Timings> {
    while viewer.is_busy() {
        viewer.work()?;
    }

    let mut random = Random::default();
    let mut seeks = Timings::default();
    for _ in 0..SEEKS {
        viewer.seek_share(random.unit());
        let arrival = seeks.time(|| viewer.work())?;
        ensure!(arrival.is_some(), "a seek had to wait");
    }
    Ok(seeks)
}
