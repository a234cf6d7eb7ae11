//! `bench jump`: the first seek in a long run from the history, against playing that run through.
//!
//! A bot plays the run, which is recorded and saved as a player's is. Each jump's time runs from reading the
//! run's file to having the run on screen at the wanted tick, with its HUD filled in. No window draws it.

use std::{path::Path, sync::Arc};

use serde_json::{Value, json};

use super::{Timings, unattended::Nothing};
use crate::{
    app::{Arcade, Launch, Platform, recorder::Recorder, records},
    prelude::*,
    saves::{Purpose, Record, Saves, folder::Folder},
    sim::{Replay, Run, Setup, Skill, TICK_SECONDS, Tape},
};

const MINUTE: u64 = 60 * 60;
/// Nothing hurts the expert for this long. A novice then plays on until the run ends, or the longest is reached.
const UNHURT_TICKS: u64 = 20 * MINUTE;
const LONGEST_TICKS: u64 = 25 * MINUTE;
/// A run in play is saved every five seconds.
const TICKS_BETWEEN_SAVES: u64 = 300;
const JUMPS: usize = 5;

/// Times jumps to the end of twenty minutes of this game, and to the slowest place, in a temporary folder.
pub fn bench_jump(library: &Library, game: &str) -> Result<Value> {
    let folder = std::env::temp_dir().join(format!("arcade-bench-{}", Record::new_id()));
    std::fs::create_dir_all(&folder)?;
    let figures = measure(library, game, &folder);
    std::fs::remove_dir_all(&folder)?;
    figures
}

fn measure(library: &Library, game: &str, folder: &Path) -> Result<Value> {
    let (record, file) = play_and_save(library, game, folder)?;

    let mut playing = Timings::default();
    let played = playing.time(|| {
        let (mut run, playback) = Replay::decode(&file)?.open(library)?;
        playback.finish(&mut run)?;
        Result::<_>::Ok(run)
    })?;

    let mut jumps = Timings::default();
    for _ in 0..JUMPS {
        let mut arcade = open_launcher(library, folder)?;
        let checksum = jumps.time(|| jump(&mut arcade, &record, played.ticks()))?;
        let is_true = checksum == played.state().checksum;
        ensure!(is_true, "the jump did not come to the run's end");
    }

    // The last tick before a snapshot is the furthest from the one before.
    let snapshots = Tape::attachments(&file)?.snapshots(&played);
    let mut between = Timings::default();
    for snapshot in &snapshots {
        let mut arcade = open_launcher(library, folder)?;
        between.time(|| jump(&mut arcade, &record, snapshot.tick - 1))?;
    }

    Ok(json!({
        "game": game,
        "ticks": played.ticks(),
        "finished": record.finished,
        "play_through_ms": playing.median(),
        "jump_ms": jumps.median(),
        "slowest_jump_ms": between.percentile(100),
        "snapshots": snapshots.len(),
        "file_bytes": file.len(),
        "bytes_without_snapshots": Tape::without_snapshots(&file)?.len(),
    }))
}

/// Gives the run's record, and its file.
fn play_and_save(library: &Library, game: &str, folder: &Path) -> Result<(Record, Vec<u8>)> {
    let setup = Setup {
        unhurt_for: UNHURT_TICKS as u32,
        ..Setup::new(game)
    };
    let mut run = Run::new(library, &setup)?;
    let mut expert = run.bot(Skill::Expert);
    let mut novice = run.bot(Skill::Novice);
    let mut recorder = Recorder::new(Replay::of(&run), &run, None)?;
    let mut saves = Saves::open(Arc::new(Folder(folder.into())));

    while !run.is_over() && run.ticks() < LONGEST_TICKS {
        let command = if run.ticks() < UNHURT_TICKS {
            expert(&run)
        } else {
            novice(&run)
        };
        run.tick(command);
        recorder.record(command, &run);
        if run.is_over() || run.ticks().is_multiple_of(TICKS_BETWEEN_SAVES) {
            let result = Record::of(&run, Purpose::default(), false);
            recorder.save(&run, result, &[], &mut saves)?;
        }
    }
    saves.finish();

    let record = recorder.record_id().and_then(|id| saves.history.get(id));
    let record = record.context("the run was not saved")?.clone();
    let file = saves.read_file(&record)?;
    Ok((record, file))
}

fn open_launcher(library: &Library, folder: &Path) -> Result<Arcade> {
    let platform = Platform::desktop(Box::new(Nothing), Arc::new(Folder(folder.into())));
    Arcade::new(library.clone(), platform, Launch::default())
}

/// Watches the run, and seeks this tick. Gives the checksum of the run on screen there.
fn jump(arcade: &mut Arcade, record: &Record, tick: u64) -> Result<u64> {
    records::watch(record, &mut arcade.runs, &mut arcade.services)?;
    let mut has_asked = false;
    loop {
        let session = arcade.runs.session.as_mut();
        let viewer = session.and_then(|session| session.viewer());
        let (viewer, run) = viewer.context("the replay did not open")?;
        if !has_asked {
            viewer.seek(tick);
            has_asked = true;
        }
        if viewer.target.is_none() {
            return Ok(run.state().checksum);
        }
        arcade.advance(TICK_SECONDS);
    }
}
