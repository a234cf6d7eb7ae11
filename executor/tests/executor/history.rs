//! `executor history`.

use std::{fs, path::Path};

use serde_json::Value;

use crate::support::{checkout, executor, succeeds, workplace};

/// What `history` prints with these flags.
pub fn runs(folder: &Path, flags: &str) -> Vec<Value> {
    let out = succeeds(folder, &format!("history --data data {flags}"));
    out.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// The state in which the replay of one of those `runs` ends.
pub fn verified(folder: &Path, run: &Value) -> Value {
    let mut command = executor(folder, "replay --verify --data data");
    let output = command
        .arg(run["replay"].as_str().unwrap())
        .output()
        .unwrap();
    assert!(output.status.success(), "{run}");
    serde_json::from_slice(&output.stdout).unwrap()
}

fn copy_sample(sample: &str, to: &Path) {
    fs::create_dir_all(to.parent().unwrap()).unwrap();
    fs::copy(checkout().join("game/tests/samples").join(sample), to).unwrap();
}

#[test]
fn it_lists_an_earlier_releases_runs_newest_first_with_replays_that_verify() {
    let folder = workplace();
    let saves = folder.path().join("saves");
    copy_sample("profile-v1.json", &saves.join("profile.json"));
    copy_sample("run-v2.json", &saves.join("runs/a.json"));
    copy_sample("run-v2.run", &saves.join("runs/a.run"));

    let all = runs(folder.path(), "--save-dir saves");
    let [unfinished, summary] = &all[..] else {
        panic!("{all:?}");
    };
    assert_eq!(unfinished["game"], "survivors");
    assert_eq!(unfinished["level"], "field");
    assert_eq!(unfinished["kind"], "ranked");
    assert_eq!(unfinished["finished"], false);
    assert_eq!(summary["score"], 9120);
    assert_eq!(summary["replay"], Value::Null);

    let end = verified(folder.path(), unfinished);
    assert_eq!(end["tick"], unfinished["tick"]);
    assert_eq!(end["score"], unfinished["score"]);

    let of_one_game = runs(folder.path(), "--save-dir saves --game rat-rumble");
    assert_eq!(of_one_game, all[1..]);
}

#[test]
fn a_folder_with_no_saves_lists_nothing_and_an_unknown_game_is_refused() {
    let folder = workplace();
    assert!(runs(folder.path(), "--save-dir none").is_empty());
    assert!(!folder.path().join("none").exists());

    let mut command = executor(
        folder.path(),
        "history --data data --save-dir none --game chess",
    );
    let refused = command.output().unwrap();
    assert!(!refused.status.success());
    assert!(String::from_utf8_lossy(&refused.stderr).contains("unknown game `chess`"));
}
