//! The history of runs: how records merge, what is kept, and what a run is for.

mod imports;
mod merging;
mod old_saves;
mod purposes;
mod results;
mod storing;
mod three_windows;

use arcade::internals::app::runs::{continuing, starting};
use arcade::{
    Day, Phase, Replay, Run,
    internals::{
        saves::{Record, transfer},
        sim::Level,
    },
};
use fyrox::keyboard::KeyCode;

use super::support::{self, Memory, Rig};

const EXPORTED: &str = "replays/rat-rumble-arcade-save.json";

fn level(game: &str) -> Level {
    Level::named(support::library(), game, None).unwrap()
}

fn day(text: &str) -> Day {
    text.parse().unwrap()
}

/// Plays a ranked run for this many ticks, and leaves it paused.
fn played(game: &str, ticks: u32, storage: &Memory) -> Rig {
    let mut rig = Rig::launcher(storage);
    let arcade = &mut rig.arcade;
    starting::play(&mut arcade.runs, &level(game), &mut arcade.services).unwrap();
    rig.frames(1);
    rig.play(ticks - 1);
    rig.tap(KeyCode::Escape);
    rig
}

/// Leaves the controls alone until the game-over card takes keys.
fn lose(rig: &mut Rig) {
    // A level-up card waits for a choice, so the first is taken.
    while rig.state().phase != Phase::Over {
        if rig.state().phase == Phase::Choosing {
            rig.frames(60);
            rig.tap(KeyCode::Digit1);
        }
        rig.until(60_000, |rig| {
            matches!(rig.state().phase, Phase::Choosing | Phase::Over)
        });
    }
    rig.frames(60);
}

/// Opens a record's run as the History page's Continue does.
fn continued(record: &Record, storage: &Memory) -> Rig {
    let mut rig = Rig::launcher(storage);
    assert!(continuing::reopen(
        &mut rig.arcade.runs,
        record,
        &mut rig.arcade.services
    ));
    rig.settle();
    rig
}

/// Leaves the title or the pause card that a run waits behind, and steers it for this many ticks.
fn go_on(rig: &mut Rig, ticks: u64) {
    let last_tick = rig.state().tick + ticks;
    rig.tap(KeyCode::Enter);
    rig.down(KeyCode::KeyD);
    rig.until(1000, |rig| rig.state().tick == last_tick);
    rig.up(KeyCode::KeyD);
}

fn exported(rig: &mut Rig) -> Vec<u8> {
    transfer::export(&mut rig.arcade.services.saves).unwrap();
    rig.storage.files.lock().remove(EXPORTED).unwrap()
}

fn import(rig: &mut Rig, file: &[u8]) {
    rig.arcade.open_file("save.json", Ok(file.into()));
    rig.frames(1);
}

/// The run at the end of a record's stored replay, which must verify.
fn played_back(record: &Record, storage: &Memory) -> Run {
    let file = storage.file(&record.file_name()).expect("its file is gone");
    let replay = Replay::decode(&file).unwrap();
    let (mut run, playback) = replay.open(support::library()).unwrap();
    playback.finish(&mut run).unwrap();
    run
}

fn ticks_of_runs(rig: &Rig) -> Vec<u64> {
    let runs = rig.history().runs();
    runs.iter().map(|run| run.tick).collect()
}
