//! Writing off the frame, starting anew, and taking a save elsewhere.

use arcade::{
    Launch,
    internals::{saves::Party, sim::TICK_SECONDS, ui::Action},
};
use fyrox::keyboard::KeyCode::*;

use super::{
    menus::veteran,
    support::{self, Memory, Rig},
};

/// The start of the id in `witch.rgs.meta`.
const WITCH_ID: &str = "69073b9e";

#[test]
fn waves_pauses_and_frames_go_on_while_the_disk_does_not_answer() {
    let launch = Launch {
        game: Some("rat-rumble".into()),
        bot: Some(arcade::Skill::Expert),
        ..Launch::default()
    };
    let mut rig = Rig::open(support::files(), Memory::default(), launch);
    rig.arcade.runs.session.as_mut().unwrap().purpose =
        arcade::internals::saves::Purpose::default();
    let files = rig.storage.files.clone();
    let stuck = files.lock();
    while rig.state().wave < 3 {
        rig.arcade.advance(TICK_SECONDS);
        rig.arcade.services.saves.flush();
    }
    rig.down(Escape);
    rig.arcade.services.saves.flush();
    assert!(stuck.is_empty());
    drop(stuck);
    rig.frames(1);
    let later = Rig::launcher(&rig.storage);
    assert_eq!(later.newest_run().wave, 3);
    assert!(!later.newest_replay().is_empty());
}

#[test]
fn a_damaged_profile_gets_plain_words_and_starting_anew_keeps_it() {
    const DAMAGED: &str = "{\"version\": 1,\n\"skin\": \"Re";
    let mut rig = Rig::launcher(&Memory::holding("profile.json", DAMAGED));
    rig.assert_shows("it is damaged, near line 2.");
    rig.assert_shows("Start anew");
    rig.click(Action::Open, "options", 0);
    rig.click(Action::StartAnew, "", 0);
    rig.tap(KeyM);
    assert_eq!(
        rig.storage.file("profile-old-1.json").unwrap(),
        DAMAGED.as_bytes()
    );
    assert!(rig.button(Action::StartAnew, "", 0).is_none());
    assert!(
        Rig::launcher(&rig.storage)
            .arcade
            .services
            .saves
            .profile
            .muted
    );
}

#[test]
fn an_exported_save_is_imported_whole_and_costs_no_best() {
    let mut old = Rig::launcher(&veteran());
    old.arcade.services.viewport.is_browser = true;
    old.click(Action::Open, "options", 0);
    old.click(Action::ExportSave, "", 0);
    let exported = old
        .storage
        .file("replays/rat-rumble-arcade-save.json")
        .unwrap();
    let own = r#"{"version": 1, "bests": {"elsewhere": {"score": 5}}, "found": {"survivors": ["Witch"]}}"#;
    for file in [exported, support::sample("save-v1.json")] {
        let mut new = Rig::launcher(&Memory::holding("profile.json", own));
        new.arcade.open_file("Save.JSON", Ok(file));
        new.frames(1);
        let merged = Rig::launcher(&new.storage);
        let level = old.arcade.menus.level(0);
        assert_eq!(merged.history().current(level).unwrap().wave, 12);
        assert_eq!(
            merged.arcade.services.saves.profile.controls,
            old.arcade.services.saves.profile.controls
        );
        assert_eq!(merged.history().best(level, Party::ALONE).score, 9120);
        assert!(
            merged
                .history()
                .all()
                .any(|run| run.game == "elsewhere" && run.score == 5)
        );
        assert_eq!(merged.history().found("survivors"), [WITCH_ID]);
    }
}

#[test]
fn another_json_file_is_refused_and_changes_nothing() {
    let mut rig = Rig::launcher(&veteran());
    rig.arcade
        .open_file("package.json", Ok(br#"{"version": 1}"#.into()));
    rig.frames(1);
    rig.assert_shows("Cannot import package.json");
    assert_eq!(
        rig.storage.file("profile.json").unwrap(),
        support::sample("profile-v1.json")
    );
}

#[test]
fn an_exported_save_carries_the_runs_in_progress() {
    let mut old = Rig::ranked("survivors", &Memory::default());
    old.play(200);
    old.tap(Escape);
    arcade::internals::saves::transfer::export(&mut old.arcade.services.saves).unwrap();
    let mut new = Rig::launcher(&Memory::default());
    for _ in 0..2 {
        new.arcade.open_file(
            "save.json",
            Ok(old
                .storage
                .file("replays/rat-rumble-arcade-save.json")
                .unwrap()),
        );
        new.frames(1);
    }
    assert_eq!(new.history().runs().len(), 1);
    assert_eq!(Rig::ranked("survivors", &new.storage).state(), old.state());
}

#[test]
fn a_later_start_clears_what_a_kill_in_mid_write_left() {
    let folder = tempfile::tempdir().unwrap();
    for inner in ["records", "history", "replays"] {
        std::fs::create_dir(folder.path().join(inner)).unwrap();
    }
    let names = [
        ".profile.json.Ab3xYz",
        "records/.0123-60.run.qqqqqq",
        "history/.0123.json.qqqqqq",
        "replays/.rat-rumble-arcade-save-1.json.qqqqqq",
        ".notes.txt.backup",
        "profile.json.backup",
    ];
    names
        .iter()
        .for_each(|name| std::fs::write(folder.path().join(name), "{").unwrap());
    arcade::internals::saves::Saves::open(std::sync::Arc::new(
        arcade::internals::saves::folder::Folder(folder.path().into()),
    ))
    .finish();
    assert_eq!(
        names.map(|name| folder.path().join(name).exists()),
        [false, false, false, false, true, true]
    );
}
