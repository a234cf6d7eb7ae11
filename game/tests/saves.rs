//! The profile and the saves: the released samples, damaged files, a full disk and a second window.

use std::sync::{Arc, atomic::Ordering::Relaxed};

use arcade::{
    Launch, Phase, Replay, Skill,
    internals::saves::{
        Best, Entry, Party, Profile, Record, Saves, Setting, folder::Folder, transfer,
    },
};
use fyrox::keyboard::KeyCode::*;
use proptest::prelude::*;

use super::support::{self, Memory, Rig, mutations, seeded};

fn ranked(storage: &Memory) -> Rig {
    Rig::open(
        support::files(),
        storage.clone(),
        Launch {
            game: Some("rat-rumble".into()),
            ..Launch::default()
        },
    )
}

fn add_best(saves: &mut Saves, game: String, score: u64) {
    saves.keep(Entry::summary(Record {
        id: Record::new_id(),
        game: game.clone(),
        score,
        ..Record::default()
    }));
    saves.change_profile(move |profile| {
        profile.characters.insert(game.clone(), "Knight".into());
    });
    saves.flush();
}

#[test]
fn the_sample_profiles_open_whole() {
    let profile = Profile::decode(&support::sample("profile-v1.json")).unwrap();
    assert_eq!(profile.skin.as_str(), "Red");
    assert!(profile.muted);
    assert_eq!(profile.options.percent(Setting::Music), 60);
    assert_eq!(profile.controls["rat-rumble"].keys["Dash"], "Q");
    let rig = ranked(&Memory::holding(
        "profile.json",
        support::sample("profile-v1.json"),
    ));
    assert_eq!(
        rig.history().best(&rig.run().level, Party::ALONE),
        Best {
            score: 9120,
            wave: 104,
            seconds: 1500,
            slowed: true
        }
    );
    let rig = ranked(&Memory::holding(
        "profile.json",
        "\u{feff}{\r\n \"version\": 1, \"skin\": \"gray\", \"muted\": true }\r\n",
    ));
    assert_eq!(rig.arcade.report().skin.as_str(), "Gray");
    assert!(rig.arcade.services.jukebox.is_muted);
}

#[test]
fn a_damaged_empty_or_newer_file_is_reported_and_never_overwritten() {
    for (content, cause) in [
        ("", "it is empty"),
        (r#"{"version": 1, "skin": "Re"#, "it is damaged"),
        ("[]", "it is damaged"),
        (r#"{"version": 2}"#, "it is from a newer version"),
    ] {
        for name in ["profile.json", "run.json"] {
            let mut rig = ranked(&Memory::holding(name, content));
            rig.assert_shows(&format!("Cannot use {name}: {cause}"));
            rig.tap(Digit2);
            rig.until(3000, |rig| rig.state().report.extra["match"][1] == 1);
            rig.frames(100);
            assert_eq!(rig.arcade.report().skin.as_str(), "Gray");
            assert_eq!(rig.storage.file(name).unwrap(), Vec::from(content));
        }
    }
}

#[test]
fn a_saved_wave_that_makes_no_sense_is_reported_and_kept() {
    for (old, new) in [
        ("\"hp\": 73", "\"hp\": 0"),
        ("\"wave\": 12", "\"wave\": 4000000000"),
    ] {
        let content = String::from_utf8(support::sample("run-v1.json"))
            .unwrap()
            .replace(old, new);
        let mut rig = ranked(&Memory::holding("run.json", &content));
        rig.tap(KeyR);
        rig.assert_shows("Cannot use run.json: the saved wave is damaged");
        assert_eq!(rig.state().phase, Phase::Playing);
        assert_eq!(rig.storage.file("run.json").unwrap(), content.as_bytes());
    }
}

#[test]
fn a_full_disk_is_reported_play_goes_on_and_the_change_is_saved_once_there_is_room() {
    let storage = Memory::holding("profile.json", support::sample("profile-v1.json"));
    let mut rig = ranked(&storage);
    storage.is_full.store(true, Relaxed);
    rig.tap(Digit2);
    rig.assert_shows("Saving is off: no space left");
    assert_eq!(rig.state().phase, Phase::Playing);
    assert!(rig.arcade.report().skin.as_str() == "Gray");
    storage.is_full.store(false, Relaxed);
    rig.tap(KeyM);
    assert_eq!(ranked(&storage).arcade.report().skin, "Gray");
}

#[test]
fn two_windows_saving_at_once_lose_no_best() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Saves::open(Arc::new(Folder(folder.path().into())));
    std::thread::scope(|scope| {
        for window in 0..2 {
            scope.spawn(move || {
                let mut saves = open();
                (0..30).for_each(|game| add_best(&mut saves, format!("{window}-{game}"), 1));
                add_best(&mut saves, "shared".into(), 100 + window);
                saves.finish();
            });
        }
    });
    let saves = open();
    assert_eq!(saves.history.runs().len(), 62);
    assert_eq!(saves.profile.characters.len(), 61);
}

#[test]
fn a_best_is_marked_slowed_until_a_fair_run_matches_it() {
    let result = |score, slowed| Best {
        score,
        wave: 1,
        seconds: 1,
        slowed,
    };
    assert_eq!(
        Best::of([result(9, true), result(5, false)]),
        result(9, true)
    );
    assert_eq!(
        Best::of([result(5, true), result(9, false)]),
        result(9, false)
    );
    assert_eq!(
        Best::of([result(9, true), result(9, false)]),
        result(9, false)
    );
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn no_mutated_save_panics(profile in mutations(support::sample("profile-v1.json")), shelf in mutations(support::sample("run-v1.json"))) {
        if let Ok(profile) = Profile::decode(&profile) {
            prop_assert!((50..=100).contains(&profile.options.percent(Setting::Speed)));
        }
        let storage = Memory::holding("run.json", shelf);
        for entry in transfer::read_storage(&storage, support::library()).unwrap().entries {
            let replay = Replay::decode(&entry.file.unwrap()).unwrap();
            let (mut run, _) = replay.open(support::library()).unwrap();
            let end = run.ticks() + 60;
            support::play(&mut run, Skill::Novice, |run| run.ticks() == end);
            prop_assert!(run.state().report.player.pos.iter().all(|part| part.abs() < 200.0));
        }
    }
}
