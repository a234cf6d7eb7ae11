//! Input past each limit of `docs/limits.md` is refused by name, by a program that has only 2 GB.

use std::{
    fs,
    io::Write,
    path::Path,
    process::{Command, Output},
};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde_json::{Value, json};

use crate::{
    crowded_scene::with_more_nodes,
    support::{executor_path, succeeds, workplace},
};

const ARENA: &str = "data/rat_rumble/arena.rgs";
const HUD: &str = "data/rat_rumble/hud.ui";
const ONE_TICK: &str = "simulate --bot idle --ticks 1 --game";

/// Runs the executor with 2,000,000 KiB of address space.
fn capped(folder: &Path, arguments: &str) -> Output {
    Command::new("sh")
        .args(["-c", "ulimit -v 2000000 && exec \"$@\"", "sh"])
        .arg(executor_path())
        .args(arguments.split_whitespace())
        .args(["--data", "data"])
        .current_dir(folder)
        .output()
        .unwrap()
}

/// An exit code tells a refusal from a panic, which has 101, and from an abort, which has none.
#[track_caller]
fn assert_refused(folder: &Path, arguments: &str, cause: &str) {
    let output = capped(folder, arguments);
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(message.contains(cause), "{arguments}: {message:.600}");
    assert!(matches!(output.status.code(), Some(1 | 2)), "{arguments}");
}

#[track_caller]
fn assert_plays(folder: &Path, game: &str) {
    let output = capped(folder, &format!("{ONE_TICK} {game}"));
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{game}: {message:.600}");
}

fn edit(file: &Path, change: impl FnOnce(&str) -> String) {
    let text = fs::read_to_string(file).unwrap();
    fs::write(file, change(&text)).unwrap();
}

/// A file of zeros that takes no room on the disk.
fn sparse_file(path: &Path, mebibytes: u64) {
    let file = fs::File::create(path).unwrap();
    file.set_len(mebibytes << 20).unwrap();
}

#[test]
fn a_scene_plays_up_to_its_limit_of_nodes_and_past_it_stops_only_its_own_game() {
    let folder = workplace();
    let folder = folder.path();
    let stock = fs::read_to_string(folder.join(ARENA)).unwrap();

    fs::write(folder.join(ARENA), with_more_nodes(&stock, 49_900).unwrap()).unwrap();
    assert_plays(folder, "rat-rumble");

    fs::write(folder.join(ARENA), with_more_nodes(&stock, 50_000).unwrap()).unwrap();
    assert_refused(folder, "check", "nodes, and the limit is 50000");
    assert_plays(folder, "crowd-dash");
}

#[test]
fn too_many_pixels_are_refused_and_cost_a_run_with_no_window_nothing() {
    let folder = workplace();
    let folder = folder.path();
    let icons = folder.join("data/survivors/icons");
    let huge = folder.join("huge.png");
    image::GrayImage::new(8192, 8192).save(&huge).unwrap();
    for entry in fs::read_dir(&icons).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|ending| ending == "png") {
            fs::copy(&huge, path).unwrap();
        }
    }

    assert_refused(folder, "check", "pixels in all, and the limit is 134217728");
    assert_plays(folder, "crowd-dash");
    assert_plays(folder, "survivors");
}

#[test]
fn a_file_of_the_data_that_is_too_large_too_deep_or_too_long_is_refused() {
    let nested = format!("{}{}", "A[]{".repeat(100_000), "}".repeat(100_000));
    let long_list = format!("List[]{{{}}}", "A[]{}".repeat(50_001));
    let many_lists = format!("List[]{{{}}}", "A[]{}".repeat(40_000)).repeat(51);
    for (file, inserted, cause) in [
        (ARENA, &nested, "it nests more than 200 deep"),
        (HUD, &nested, "it nests more than 200 deep"),
        (ARENA, &long_list, "more than 50000 items"),
        (ARENA, &many_lists, "and the limit is 2000000"),
        (HUD, &many_lists, "and the limit is 2000000"),
    ] {
        let folder = workplace();
        edit(&folder.path().join(file), |text| {
            text.replacen('{', &format!("{{{inserted}"), 1)
        });
        assert_refused(folder.path(), "check", cause);
    }

    let folder = workplace();
    sparse_file(&folder.path().join(ARENA), 4096);
    assert_refused(folder.path(), "check", "larger than 256 MiB");

    let folder = workplace();
    sparse_file(&folder.path().join("data/rat_rumble/poster.png"), 257);
    assert_refused(
        folder.path(),
        "check",
        "poster.png: it is larger than 256 MiB; make it smaller",
    );
}

#[test]
fn a_flag_past_its_limit_is_refused() {
    let folder = workplace();
    let rumble = format!("{ONE_TICK} rat-rumble");
    for (arguments, cause) in [
        (
            format!("{rumble} --set Waves.boosts.len=257"),
            "a list holds at most 256 items",
        ),
        (
            format!("{rumble} --set Rules.arena_radius=201"),
            "above the maximum, 200",
        ),
        (
            format!("{ONE_TICK} survivors --wave 1000"),
            "waves go from 1 to 999",
        ),
        (
            "balance --game crowd-dash --out report --runs 10001".into(),
            "10000",
        ),
        (
            format!("shot {ARENA} --out shot.png --size 4097x10"),
            "4096",
        ),
        (
            format!("shot {ARENA} --out shot.png --seconds 3601"),
            "3600",
        ),
    ] {
        assert_refused(folder.path(), &arguments, cause);
    }
}

#[test]
fn an_inputs_file_past_its_limit_is_refused() {
    let folder = workplace();
    let arguments = "simulate --game crowd-dash --inputs inputs.json";
    sparse_file(&folder.path().join("inputs.json"), 4096);
    assert_refused(folder.path(), arguments, "larger than the 64 MiB");
}

/// A replay with another header, and no ticks after it.
fn with_header(replay: &[u8], change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let (start, packed) = replay.split_at(12);
    let mut body = Vec::new();
    std::io::copy(&mut GzDecoder::new(packed), &mut body).unwrap();
    let mut values = serde_json::Deserializer::from_slice(&body[4..]).into_iter();
    let mut header: Value = values.next().unwrap().unwrap();
    change(&mut header);

    let header = header.to_string();
    let mut file = GzEncoder::new(start.to_vec(), Compression::fast());
    file.write_all(&(header.len() as u32).to_le_bytes())
        .unwrap();
    file.write_all(header.as_bytes()).unwrap();
    file.finish().unwrap()
}

#[test]
fn a_replay_past_any_of_its_limits_is_refused() {
    let folder = workplace();
    let folder = folder.path();
    succeeds(
        folder,
        &format!("{ONE_TICK} rat-rumble --record good.replay"),
    );
    let good = fs::read(folder.join("good.replay")).unwrap();

    let script = json!({ "script": "Waves", "name": "", "tuning": [] });
    let many_values = json!([{ "script": "Waves", "tuning": vec!["Waves.count=1"; 400_001] }]);
    for (field, value, cause) in [
        ("/ticks", json!(48 * 60 * 60 * 60 + 1), "the 48 hours"),
        ("/survey", json!("x".repeat(16 << 20)), "the 16 MiB"),
        ("/setup/game", json!("x".repeat(301)), "300 bytes"),
        ("/setup/sets", json!(vec![""; 4001]), "4000 entries"),
        ("/prefabs", json!(vec![&script; 601]), "600 prefabs"),
        ("/placed", json!(vec![&script; 12_001]), "12000 placed"),
        ("/placed", many_values, "400000 fields"),
    ] {
        let bad = with_header(&good, |header| *header.pointer_mut(field).unwrap() = value);
        fs::write(folder.join("bad.replay"), bad).unwrap();
        assert_refused(folder, "replay bad.replay --verify", cause);
    }

    sparse_file(&folder.join("bad.replay"), 4096);
    assert_refused(folder, "replay bad.replay --verify", "the 64 MiB");
}

#[test]
fn no_command_writes_its_files_into_the_data_folder() {
    let folder = workplace();
    let folder = folder.path();
    std::os::unix::fs::symlink("data/rat_rumble", folder.join("shortcut")).unwrap();
    for command in [
        "pack --out",
        "audio --out",
        "balance --game crowd-dash --out",
        "export --desktop",
        "export --web",
    ] {
        for out in ["data", "data/new", "new/../data/new", "shortcut/new"] {
            let arguments = format!("{command} {out}");
            assert_refused(folder, &arguments, "is inside the data folder");
        }
    }
    assert!(!folder.join("data/new").exists());
    succeeds(folder, "pack --data data --out data/../database");
}

#[test]
fn what_a_pack_that_was_cut_off_left_is_cleared_by_the_next() {
    let folder = workplace();
    let folder = folder.path();
    // The system kills a program that writes a file larger than this.
    let killed = Command::new("sh")
        .args(["-c", "ulimit -c 0 && ulimit -f 200 && exec \"$@\"", "sh"])
        .arg(executor_path())
        .args(["pack", "--data", "data", "--out", "out"])
        .current_dir(folder)
        .status()
        .unwrap();
    assert_eq!(killed.code(), None);
    assert!(folder.join("out/crowd_dash").exists());
    assert!(!folder.join("out/resources.registry").exists());

    succeeds(folder, "pack --data data --out out");
    succeeds(folder, "check --data out");
    assert!(!folder.join("out/.unfinished-pack").exists());
}
