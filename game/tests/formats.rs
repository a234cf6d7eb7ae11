//! Each format that the arcade writes has a sample of the version that it writes today.
//!
//! Whoever raises a version is told here to add a sample, which the next release must then still open.

use arcade::internals::saves::{Storage, transfer};
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use fyrox::keyboard::KeyCode::*;

use super::support::{self, Memory, Rig};

/// A window that has saved a setting and a run.
fn after_some_play() -> Rig {
    let mut rig = Rig::ranked("crowd-dash", &Memory::default());
    rig.play(30);
    rig.tap(KeyM);
    rig.tap(Escape);
    rig
}

fn version_of_json(file: &[u8]) -> u64 {
    let json: serde_json::Value = serde_json::from_slice(file).unwrap();
    json["version"].as_u64().unwrap()
}

/// A replay and a run's file both have it after eight letters.
fn version_of_binary(file: &[u8]) -> u64 {
    u32::from_le_bytes(file[8..12].try_into().unwrap()).into()
}

fn version_of_url(url: &[u8]) -> u64 {
    let url = std::str::from_utf8(url).unwrap();
    let (_, ghost) = url.trim().split_once("#ghost=").unwrap();
    BASE64_URL_SAFE_NO_PAD.decode(ghost).unwrap()[0].into()
}

/// `pattern` is the sample's name, with `#` for the version.
#[track_caller]
fn assert_has_sample(written: &[u8], pattern: &str, version_of: fn(&[u8]) -> u64) {
    let version = version_of(written);
    let name = pattern.replace('#', &version.to_string());
    let path = support::checkout().join("game/tests/samples").join(&name);
    assert!(
        path.exists(),
        "add the sample {name}, and a test that opens it"
    );
    assert_eq!(version_of(&support::sample(&name)), version, "{name}");
}

#[test]
fn the_profile_the_history_and_a_runs_file_have_samples() {
    let rig = after_some_play();
    let profile = rig.storage.file("profile.json").unwrap();
    assert_has_sample(&profile, "profile-v#.json", version_of_json);

    let page = rig.storage.file(&rig.storage.list("history")[0]).unwrap();
    assert_has_sample(&page, "history-v#.json", version_of_json);
    assert_has_sample(&rig.newest_replay(), "run-v#.run", version_of_binary);
}

#[test]
fn an_exported_save_has_a_sample() {
    let mut rig = after_some_play();
    let exported = transfer::export(&mut rig.arcade.services.saves).unwrap();
    let save = rig.storage.file(&exported.place).unwrap();
    assert_has_sample(&save, "save-v#.json", version_of_json);
}

#[test]
fn a_replay_and_a_urls_ghost_have_samples() {
    let library = support::library();
    let (file, _) = support::record(library, &arcade::Setup::new("crowd-dash"), 10);
    assert_has_sample(&file, "crowd-dash-v#.replay", version_of_binary);

    let replay = arcade::Replay::decode(&file).unwrap();
    let ghost = arcade::internals::sim::UrlGhost::encode(&replay, 2000, library);
    let url = format!("#ghost={}", ghost.unwrap().unwrap());
    assert_has_sample(url.as_bytes(), "link-v#.txt", version_of_url);
}
