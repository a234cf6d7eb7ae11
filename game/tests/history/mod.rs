//! The history of runs: how records merge, what is kept, and what a run is for.

mod imports;
mod merging;
mod old_saves;
mod purposes;
mod results;
mod storing;
mod three_windows;

use arcade::internals::app::runs::starting;
use arcade::{
    Day, Launch, Phase, Replay, Run,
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

fn by_link(link: &str, storage: &Memory) -> Rig {
    let launch = Launch {
        link: Some(link.into()),
        ..Launch::default()
    };
    Rig::open(support::files(), storage.clone(), launch)
}

/// Plays a ranked run for this many ticks, and leaves it paused.
fn played(game: &str, ticks: u32, storage: &Memory) -> Rig {
    let mut rig = Rig::launcher(storage);
    let Rig { arcade, .. } = &mut rig;
    starting::play(&mut arcade.runs, &level(game), &mut arcade.services).unwrap();
    rig.frames(1);
    rig.play(ticks - 1);
    rig.tap(KeyCode::Escape);
    rig
}

/// Leaves the controls alone until the game-over card takes keys.
fn lose(rig: &mut Rig) {
    rig.until(60_000, |rig| rig.state().phase == Phase::Over);
    rig.frames(60);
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
