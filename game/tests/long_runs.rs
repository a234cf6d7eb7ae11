//! The snapshots that a long run keeps in the history, and seeking from them.

use std::sync::Arc;

use arcade::{
    Replay, Run, Setup, Skill,
    bench::Viewer,
    internals::{
        app::{recorder::Recorder, records},
        saves::{Entry, Purpose, Record, ReplayState, Saves},
        sim::{Snapshot, Tape},
    },
};

use super::support::{self, Memory, Rig};

const MINUTE: u64 = 3600;

/// A history with one run of Rat Rumble, in which a bot is safe for this long and then stands until it falls.
fn history_with_run(safe_ticks: u64) -> Memory {
    let setup = Setup {
        unhurt_for: safe_ticks as u32,
        ..support::setup("rat-rumble", 1, 1, &[])
    };
    let mut run = Run::new(support::library(), &setup).unwrap();
    let mut expert = run.bot(Skill::Expert);
    let mut idle = run.bot(Skill::Idle);
    let mut recorder = Recorder::new(Replay::of(&run), &run, None).unwrap();
    let storage = Memory::default();
    let mut saves = Saves::open(Arc::new(storage.clone()));

    while !run.is_over() {
        let is_safe = run.ticks() < safe_ticks;
        let command = if is_safe { expert(&run) } else { idle(&run) };
        run.tick(command);
        recorder.record(command, &run);
        if run.is_over() || run.ticks().is_multiple_of(300) {
            let result = Record::of(&run, Purpose::default(), false);
            recorder.save(&run, result, &[], &mut saves).unwrap();
        }
    }
    saves.finish();
    storage
}

fn played_to(file: &[u8], tick: u64) -> Snapshot {
    let replay = Replay::decode(file).unwrap();
    let (mut run, mut playback) = replay.open(support::library()).unwrap();
    playback.play_to(&mut run, tick).unwrap();
    run.snapshot().unwrap()
}

fn stored_snapshots(file: &[u8]) -> Vec<Snapshot> {
    let (replay, attachments) = Tape::read(file).unwrap();
    let (run, _) = replay.open(support::library()).unwrap();
    attachments.snapshots(&run)
}

fn seek(viewer: &mut Viewer, tick: u64) -> Snapshot {
    viewer.seek(tick);
    loop {
        if let Some(run) = viewer.work().unwrap() {
            return run.snapshot().unwrap();
        }
    }
}

#[test]
fn a_seek_in_a_long_run_from_the_history_comes_to_the_true_state_with_nothing_read() {
    let mut rig = Rig::launcher(&history_with_run(6 * MINUTE));
    let record = rig.newest_run();
    let file = rig.newest_replay();
    records::watch(&record, &mut rig.arcade.runs, &mut rig.arcade.services).unwrap();
    let (viewer, _) = rig.arcade.runs.session.as_mut().unwrap().viewer().unwrap();

    let end = record.tick;
    for tick in [end, end - 1, end - 2, 4 * MINUTE + 7, 4 * MINUTE + 200] {
        assert!(seek(viewer, tick) == played_to(&file, tick), "at {tick}");
    }
    assert_eq!(viewer.timeline.reach(), 0);
}

#[test]
fn a_finished_run_keeps_snapshots_only_if_it_is_long_and_an_export_has_none() {
    let short = Rig::launcher(&history_with_run(MINUTE)).newest_replay();
    assert_eq!(stored_snapshots(&short).len(), 0);

    let long = Rig::launcher(&history_with_run(12 * MINUTE)).newest_replay();
    let count = stored_snapshots(&long).len();
    assert!((4..=8).contains(&count), "{count}");

    let exported = Tape::without_snapshots(&long).unwrap();
    assert_eq!(stored_snapshots(&exported).len(), 0);
}

#[test]
fn only_starred_runs_and_the_newest_ten_keep_snapshots_and_those_cost_no_replay_its_room() {
    let storage = history_with_run(6 * MINUTE);
    let mut saves = Saves::open(Arc::new(storage));
    let oldest = saves.history.runs()[0].clone();
    let file = saves.read_file(&oldest).unwrap();
    let bare = Tape::without_snapshots(&file).unwrap();
    assert_eq!(oldest.replay, ReplayState::Stored(bare.len() as u64));

    saves.set_room(13 * bare.len() as u64);
    saves.set_starred(&oldest.id, true);
    for later in 1..13 {
        let record = Record {
            id: Record::new_id(),
            order: oldest.order + later,
            ..oldest.clone()
        };
        saves.keep(Entry::with_file(record, file.clone()));
        saves.finish();
    }

    let runs: Vec<_> = saves.history.runs().into_iter().cloned().collect();
    assert_eq!(runs.len(), 13);
    for (age, run) in runs.iter().enumerate() {
        let expected = if age < 10 || age == 12 { &file } else { &bare };
        assert!(saves.read_file(run).unwrap() == *expected, "run {age}");
    }
    assert!(played_to(&bare, oldest.tick) == played_to(&file, oldest.tick));
}

#[test]
fn a_snapshot_of_another_run_is_dropped_and_the_seek_reads_the_replay_instead() {
    let setup = support::setup("rat-rumble", 1, 3, &[]);
    let (file, _) = support::record(support::library(), &setup, 900);
    let replay = Replay::decode(&file).unwrap();
    let (start, playback) = replay.open(support::library()).unwrap();

    // The first is at a tick that has a checksum, and the second is found out at the next that has.
    for wrong_tick in [300, 310] {
        let mut other = start.duplicate();
        support::play(&mut other, Skill::Idle, |run| run.ticks() == wrong_tick);
        let mut viewer = Viewer::new(&start, playback.clone());
        viewer.timeline.offer(vec![other.snapshot().unwrap()]);

        assert!(seek(&mut viewer, 400) == played_to(&file, 400));
        assert_eq!(viewer.timeline.reach(), 400);
    }
}

#[test]
fn the_sample_saved_run_of_format_5_has_earlier_snapshots_and_verifies_without_them() {
    let file = support::sample("run-v5.run");
    let (replay, attachments) = Tape::read(&file).unwrap();
    assert!(!attachments.earlier_snapshots.is_empty());

    let (mut run, playback) = replay.open(support::library()).unwrap();
    playback.finish(&mut run).unwrap();
    assert!(run.is_over());
}
