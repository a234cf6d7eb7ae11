//! Whole save folders of earlier releases, and the samples of today's formats.

use arcade::{
    Phase,
    internals::saves::{Party, RunKind, Storage},
};
use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Value, json};

use super::{Memory, Rig, continued, day, import, level, played_back, support};

const PROFILE: &str = r#"{
    "version": 1,
    "bests": {"crowd-dash": {"score": 9000, "wave": 1, "seconds": 400}, "rat-rumble+caves+Pit": {"score": 7}},
    "furthest": {"rat-rumble": 60},
    "found": {"other-game": ["Witch"]},
    "daily": {"2026-03-01": {"survivors": 31}, "2026-03-02": {"survivors": 12}},
    "streak": {"last": "2026-03-02", "days": 5}
}"#;

fn old_folder() -> Memory {
    let storage = Memory::holding("profile.json", PROFILE);
    for (name, sample) in [
        ("run.json", "run-v1.json"),
        ("runs/a.json", "run-v2.json"),
        ("runs/a.run", "run-v2.run"),
        ("rat-rumble-best.replay", "rat-rumble-v1.replay"),
        ("rat-rumble-last.replay", "rat-rumble-v1.replay"),
        ("crowd-dash-last.replay", "crowd-dash-v1.replay"),
        ("replays/survivors-last-1.replay", "survivors-v1.replay"),
    ] {
        storage.write(name, &support::sample(sample)).unwrap();
    }
    storage
}

#[test]
fn an_old_folder_opens_whole_and_is_left_as_it_was() {
    let storage = old_folder();
    let before = storage.files.lock().clone();
    Rig::launcher(&storage).frames(1);
    for (name, bytes) in &before {
        assert_eq!(storage.file(name).as_ref(), Some(bytes));
    }

    // The history now has it all, without the old files.
    storage
        .files
        .lock()
        .retain(|name, _| !before.contains_key(name));
    let rig = Rig::launcher(&storage);
    let history = rig.history();
    assert_eq!(history.best(&level("crowd-dash"), Party::ALONE).score, 9000);
    assert_eq!(
        history.best(&level("crowd-dash"), Party::ALONE).seconds,
        400
    );
    assert_eq!(history.best(&level("rat-rumble"), Party::ALONE).wave, 60);
    assert_eq!(history.found("other-game"), ["Witch"]);
    assert_eq!(
        history.daily_best(day("2026-03-01"), &level("survivors")),
        Some(31)
    );
    assert_eq!(history.streak(day("2026-03-03")), 5);
    assert!(
        history
            .all()
            .any(|run| run.level.as_deref() == Some("caves/Pit"))
    );
    assert_eq!(history.current(&level("rat-rumble")).unwrap().wave, 12);
    assert_eq!(history.current(&level("survivors")).unwrap().tick, 2000);

    // Two unfinished runs and three different replays have files. Two bests and two days do not.
    let (with_replay, summaries): (Vec<_>, Vec<_>) =
        history.runs().into_iter().partition(|run| run.has_replay());
    assert_eq!(with_replay.len(), 5);
    assert_eq!(summaries.len(), 4);
    for record in with_replay {
        let run = played_back(record, &storage);
        assert_eq!(run.ticks(), record.tick);
        assert_eq!(run.progress().score, record.score);
    }
    let last = history
        .runs()
        .into_iter()
        .find(|run| run.game == "crowd-dash" && run.has_replay());
    assert_eq!(last.unwrap().purpose.kind, RunKind::Unknown);
}

#[test]
fn a_friends_replay_among_the_saved_files_does_not_join_the_history() {
    let replay = support::sample("crowd-dash-v1.replay");
    let storage = Memory::holding("replays/from-anna.replay", replay);
    assert!(Rig::launcher(&storage).history().runs().is_empty());
}

#[test]
fn a_second_start_converts_nothing_again() {
    let storage = old_folder();
    Rig::launcher(&storage).frames(1);
    let converted = storage.files.lock().clone();
    Rig::launcher(&storage).frames(1);
    assert!(*storage.files.lock() == converted);
}

#[test]
fn a_saved_run_in_an_earlier_releases_exported_save_continues() {
    let summary: Value = serde_json::from_slice(&support::sample("run-v2.json")).unwrap();
    let file = BASE64_STANDARD.encode(support::sample("run-v2.run"));
    let mut save: Value = serde_json::from_slice(&support::sample("save-v1.json")).unwrap();
    save["saved_runs"] = json!([[summary, file]]);

    let mut rig = Rig::launcher(&Memory::default());
    import(&mut rig, save.to_string().as_bytes());
    let mut later = Rig::ranked("survivors", &rig.storage);
    later.settle();
    assert_eq!(later.state().tick, 2000);
    assert_eq!(later.state().score, 145);
}

#[test]
fn the_samples_of_the_history_and_of_an_exported_save_open() {
    let folder = Memory::holding("history/sample.json", support::sample("history-v1.json"));
    let name = Rig::launcher(&folder).newest_run().file_name();
    folder.write(&name, &support::sample("run-v3.run")).unwrap();
    let mut imported = Rig::launcher(&Memory::default());
    import(&mut imported, &support::sample("save-v2.json"));

    for storage in [folder, imported.storage] {
        let race = Rig::launcher(&storage).newest_run();
        assert!(race.is_starred());
        let rig = continued(&race, &storage);
        assert_eq!(rig.state().tick, 120);
        assert_eq!(rig.state().phase, Phase::Paused);
        assert!(rig.state().ghost.is_some());
    }
}
