//! Writing off the frame, starting anew, and taking a save elsewhere.

use fyrox::keyboard::KeyCode::*;

use super::{
    menus::veteran,
    support::{self, Memory, Rig},
};
use crate::{Launch, sim::TICK_SECONDS, ui::Action};

#[test]
fn waves_pauses_and_frames_go_on_while_the_disk_does_not_answer() {
    let launch = Launch {
        game: Some("rat-rumble".into()),
        bot: Some(crate::Skill::Expert),
        ..Launch::default()
    };
    let mut rig = Rig::open(support::files(), Memory::default(), launch);
    rig.arcade.runs.session.as_mut().unwrap().kind = crate::saves::RunKind::Ranked;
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
    assert_eq!(
        Rig::launcher(&rig.storage).arcade.services.saves.runs.list[0].wave,
        3
    );
    assert!(rig.storage.file("rat-rumble-last.replay").is_some());
}

#[test]
fn a_damaged_profile_gets_plain_words_and_starting_anew_keeps_it() {
    const DAMAGED: &str = "{\"version\": 1,\n\"skin\": \"Re";
    let mut rig = Rig::launcher(&Memory::holding("profile.json", DAMAGED));
    assert!(
        rig.shows("it is damaged, near line 2.") && rig.shows("Start anew"),
        "{:?}",
        rig.texts()
    );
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
        let (theirs, merged) = (
            &old.arcade.services.saves,
            &Rig::launcher(&new.storage).arcade.services.saves,
        );
        assert_eq!(
            (&merged.runs.list, &merged.profile.controls),
            (&theirs.runs.list, &theirs.profile.controls)
        );
        assert_eq!(
            ["rat-rumble", "elsewhere"].map(|level| merged.profile.bests[level].score),
            [9120, 5]
        );
        assert_eq!(merged.profile.found("survivors"), ["Witch"]);
    }
}

#[test]
fn another_json_file_is_refused_and_changes_nothing() {
    let mut rig = Rig::launcher(&veteran());
    rig.arcade
        .open_file("package.json", Ok(br#"{"version": 1}"#.into()));
    rig.frames(1);
    assert!(rig.shows("Cannot import package.json"));
    assert_eq!(
        rig.storage.file("profile.json").unwrap(),
        support::sample("profile-v1.json")
    );
}

#[test]
fn an_exported_save_carries_the_runs_in_progress() {
    let mut old = Rig::ranked("survivors", &Memory::default());
    old.frames(200);
    old.tap(Escape);
    crate::saves::transfer::export(&mut old.arcade.services.saves).unwrap();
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
    assert_eq!(new.arcade.services.saves.runs.list.len(), 1);
    assert_eq!(Rig::ranked("survivors", &new.storage).state(), old.state());
}

#[test]
fn a_later_start_clears_what_a_kill_in_mid_write_left() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("runs")).unwrap();
    let names = [
        ".profile.json.Ab3xYz",
        "runs/.0123.run.qqqqqq",
        ".notes.txt.backup",
        "profile.json.backup",
    ];
    names
        .iter()
        .for_each(|name| std::fs::write(folder.path().join(name), "{").unwrap());
    crate::saves::Saves::open(std::sync::Arc::new(crate::saves::folder::Folder(
        folder.path().into(),
    )));
    assert_eq!(
        names.map(|name| folder.path().join(name).exists()),
        [false, false, true, true]
    );
}
