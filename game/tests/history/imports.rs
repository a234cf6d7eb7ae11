//! Importing a save takes nothing away, and puts nothing back.

use arcade::internals::app::runs::starting;
use std::sync::Arc;

use arcade::{
    Phase,
    internals::saves::{Saves, Setting, Storage},
};
use base64::{Engine, prelude::BASE64_STANDARD};
use fyrox::keyboard::KeyCode::*;
use serde_json::json;

use super::{Memory, Rig, exported, go_on, import, level, lose, played, support, ticks_of_runs};

#[test]
fn six_runs_of_an_earlier_releases_save_arrive_in_their_order() {
    let ticks = [422, 376, 111, 134, 174, 201];
    let mut saved_runs = Vec::new();
    for (place, tick) in ticks.into_iter().enumerate() {
        let file = played("rat-rumble", tick, &Memory::default()).newest_replay();
        let summary = json!({
            "game": "rat-rumble", "level": null, "kind": "ranked", "wave": 1, "score": 0,
            "tick": tick, "replaced": place < 5, "saved_at": 1000 + place,
        });
        saved_runs.push(json!([summary, BASE64_STANDARD.encode(file)]));
    }
    let save = json!({"version": 1, "profile": {}, "runs": {}, "saved_runs": saved_runs});

    let mut rig = Rig::launcher(&Memory::default());
    for _ in 0..2 {
        import(&mut rig, save.to_string().as_bytes());
        assert_eq!(ticks_of_runs(&rig), [201, 174, 134, 111, 376, 422]);
    }
    assert_eq!(Rig::ranked("rat-rumble", &rig.storage).state().tick, 201);
}

#[test]
fn an_older_save_costs_neither_the_run_in_play_nor_a_setting() {
    let mut rig = played("rat-rumble", 30, &Memory::default());
    rig.arcade.services.saves.change_profile(|profile| {
        profile.muted = true;
        profile.options.set(Setting::Music, 60);
    });
    let older = exported(&mut rig);

    rig.arcade.services.saves.change_profile(|profile| {
        profile.muted = false;
        profile.options.set(Setting::Music, 20);
        let rebinds = profile.controls.entry("rat-rumble".into()).or_default();
        rebinds.keys.insert("Dash".into(), "E".into());
    });
    rig.tap(Enter);
    rig.play(40);
    rig.tap(Escape);
    let state = rig.state();
    import(&mut rig, &older);
    import(&mut rig, &support::sample("save-v1.json"));

    assert_eq!(rig.state(), state);
    let later = Rig::ranked("rat-rumble", &rig.storage);
    assert_eq!(later.state(), state);
    let profile = &later.arcade.services.saves.profile;
    assert!(!profile.muted);
    assert_eq!(profile.options.percent(Setting::Music), 20);
    assert_eq!(profile.controls["rat-rumble"].keys["Dash"], "E");
}

#[test]
fn an_older_save_puts_back_no_run_that_has_since_ended_or_been_replaced() {
    for is_lost in [true, false] {
        let mut first = played("crowd-dash", 30, &Memory::default());
        let older = exported(&mut first);

        let mut rig = Rig::ranked("crowd-dash", &first.storage);
        go_on(&mut rig, 10);
        if !is_lost {
            starting::restart(&mut rig.arcade.runs, &mut rig.arcade.services).unwrap();
        }
        lose(&mut rig);
        let ticks = ticks_of_runs(&rig);

        import(&mut rig, &older);
        assert_eq!(ticks_of_runs(&rig), ticks);
        assert_eq!(rig.history().current(&level("crowd-dash")), None);
    }
}

#[test]
fn a_save_that_is_dropped_on_a_race_leaves_it_running() {
    let mut rig = Rig::by_url("?game=rat-rumble&seed=4&beat=10", &Memory::default());
    go_on(&mut rig, 30);
    let race = rig.purpose();

    import(&mut rig, &support::sample("save-v1.json"));
    rig.assert_shows("Imported");
    assert_eq!(rig.state().tick, 31);
    assert_eq!(rig.purpose(), race);
}

#[test]
fn an_import_restores_a_damaged_profile_and_keeps_the_damaged_file() {
    const DAMAGED: &str = "{\"version\": 1, \"skin\": \"Re";
    let mut rig = Rig::launcher(&Memory::holding("profile.json", DAMAGED));
    import(&mut rig, &support::sample("save-v1.json"));

    let later = Rig::launcher(&rig.storage);
    let profile = &later.arcade.services.saves.profile;
    assert_eq!(profile.skin, "Red");
    assert!(profile.muted);
    later.assert_shows("Best: wave 104 • 9120");
    assert_eq!(
        rig.storage.file("profile-old-1.json").unwrap(),
        DAMAGED.as_bytes()
    );
}

#[test]
fn a_file_is_known_by_its_content() {
    let save = support::sample("save-v1.json");
    let neither = "it is neither a save nor a replay of this game";
    for (name, bytes, words) in [
        ("save.json.txt", &save[..], "Imported save.json.txt"),
        ("cut.json", &save[..200], "it is damaged"),
        ("photo.jpg", b"\xff\xd8\xff\xe0", neither),
        ("package.json", br#"{"version": "1.0.0"}"#, neither),
        ("empty.replay", b"", neither),
    ] {
        let mut rig = Rig::launcher(&Memory::default());
        rig.arcade.open_file(name, Ok(bytes.into()));
        rig.frames(1);
        assert!(rig.shows(words), "{name}: {:?}", rig.texts());
    }

    let mut rig = Rig::launcher(&Memory::default());
    let replay = support::sample("crowd-dash-v1.replay");
    rig.arcade.open_file("replay.json", Ok(replay));
    assert_eq!(rig.state().game, "crowd-dash");
}

#[test]
fn a_save_whose_id_would_lead_out_of_the_folder_is_refused() {
    let mut rig = played("rat-rumble", 30, &Memory::default());
    let save = String::from_utf8(exported(&mut rig)).unwrap();
    let mut other = Rig::launcher(&Memory::default());
    import(
        &mut other,
        save.replace(&rig.newest_run().id, "../up").as_bytes(),
    );
    other.assert_shows("a run in it is damaged");
    assert!(other.storage.files.lock().is_empty());
}

#[test]
fn another_storage_is_merged_and_only_read() {
    let other = Memory::holding("profile.json", support::sample("profile-v1.json"));
    let state = played("survivors", 60, &other).state();
    other
        .write("run.json", &support::sample("run-v1.json"))
        .unwrap();
    let before = other.files.lock().clone();

    let mut rig = Rig::launcher(&Memory::default());
    for _ in 0..2 {
        rig.arcade.import_saves("the earlier saves", &other);
        rig.frames(1);
        assert_eq!(rig.history().runs().len(), 3);
    }
    assert!(*other.files.lock() == before);
    assert_eq!(Rig::ranked("survivors", &rig.storage).state(), state);
    assert_eq!(
        Rig::ranked("rat-rumble", &rig.storage).state().phase,
        Phase::Paused
    );
}

#[test]
fn settings_that_cannot_be_taken_from_another_storage_are_reported() {
    let other = Memory::holding("profile.json", r#"{"version": 1, "muted": "very"}"#);
    let mut rig = Rig::launcher(&Memory::default());
    rig.arcade.import_saves("the earlier saves", &other);
    rig.frames(1);
    assert!(rig.shows("Cannot import profile.json"));
}

#[test]
fn renamed_finds_stay_renamed_when_the_old_names_are_met_again() {
    let profile = r#"{"version": 1, "found": {"game": ["Old"]}, "heroes": {"game": "Old"}}"#;
    let storage = Memory::holding("profile.json", profile);
    Rig::launcher(&storage).frames(1);

    let mut saves = Saves::open(Arc::new(storage.clone()));
    saves.replace_names("game", &|_| None, &|name| {
        (name == "Old").then(|| "new".into())
    });
    saves.finish();

    let later = Rig::launcher(&storage);
    assert_eq!(later.history().found("game"), ["new"]);
    assert_eq!(
        later.arcade.services.saves.profile.characters["game"],
        "new"
    );
}

#[test]
fn a_run_of_two_sittings_that_arrives_without_its_replay_is_listed_once() {
    let storage = Memory::default();
    played("crowd-dash", 30, &storage);
    let mut second_sitting = Rig::ranked("crowd-dash", &storage);
    go_on(&mut second_sitting, 10);
    second_sitting.tap(Escape);
    let mut save: serde_json::Value =
        serde_json::from_slice(&exported(&mut second_sitting)).unwrap();
    save["replays"] = json!({});

    let mut elsewhere = Rig::launcher(&Memory::default());
    import(&mut elsewhere, save.to_string().as_bytes());
    assert_eq!(ticks_of_runs(&elsewhere), [40]);
}

#[test]
fn an_import_restores_a_replay_whose_file_is_gone_or_damaged() {
    for is_gone in [true, false] {
        let mut first = played("crowd-dash", 30, &Memory::default());
        let backup = exported(&mut first);
        let name = first.newest_run().file_name();
        if is_gone {
            first.storage.remove(&name).unwrap();
        } else {
            let file = first.newest_replay();
            first.storage.write(&name, &file[..20]).unwrap();
        }

        import(&mut Rig::launcher(&first.storage), &backup);
        assert_eq!(
            Rig::ranked("crowd-dash", &first.storage).state(),
            first.state()
        );
    }
}
