//! The history's files: room, full disks, kills and damage.

use std::sync::{Arc, atomic::Ordering::Relaxed};

use arcade::internals::app::runs::continuing;
use arcade::internals::saves::{Entry, Party, Record, ReplayState, Saves, Storage};
use arcade::internals::ui::Action;
use fyrox::keyboard::KeyCode::*;

use super::{Memory, Rig, exported, import, level, played, played_back, ticks_of_runs};

/// A finished run of Rat Rumble whose replay takes 100 bytes.
fn made_up(id: &str, order: u64, tick: u64, score: u64) -> Record {
    Record {
        id: id.into(),
        game: "rat-rumble".into(),
        order,
        tick,
        score,
        finished: true,
        ..Record::default()
    }
}

fn with_replays(saves: &Saves) -> Vec<&str> {
    let records = saves.history.all().filter(|record| record.has_replay());
    records.map(|record| record.id.as_str()).collect()
}

#[test]
fn room_is_made_from_the_shortest_and_oldest_and_never_from_what_is_precious() {
    let storage = Memory::default();
    let mut saves = Saves::open(Arc::new(storage.clone()));
    saves.set_room(800);
    let unfinished = Record {
        finished: false,
        ..made_up("unfinished", 3, 1, 0)
    };
    let unlocking = Record {
        finds: vec!["Witch".into()],
        ..made_up("oldshort", 5, 100, 1)
    };
    for record in [
        made_up("bestscore", 1, 2, 99),
        made_up("starred", 2, 1, 0),
        unfinished,
        made_up("besttime", 4, 9000, 1),
        unlocking,
        made_up("oldlong", 6, 5000, 1),
        made_up("middle", 7, 100, 1),
        made_up("newshort", 8, 100, 1),
    ] {
        saves.keep(Entry::with_file(record, vec![0; 100]));
    }
    saves.set_starred("starred", true);
    saves.finish();
    assert_eq!(with_replays(&saves).len(), 8);

    saves.set_room(600);
    saves.set_starred("bestscore", false);
    saves.keep(Entry::summary(made_up("nudge", 0, 1, 0)));
    saves.finish();
    assert_eq!(
        with_replays(&saves),
        [
            "bestscore",
            "besttime",
            "newshort",
            "oldlong",
            "starred",
            "unfinished"
        ]
    );

    saves.set_room(0);
    saves.keep(Entry::summary(made_up("nudge", 0, 2, 0)));
    saves.finish();
    let saves = Saves::open(Arc::new(storage.clone()));
    assert_eq!(
        with_replays(&saves),
        ["bestscore", "besttime", "starred", "unfinished"]
    );
    assert_eq!(storage.list("records").len(), 4);
    assert_eq!(
        saves.history.get("oldshort").unwrap().replay,
        ReplayState::Freed
    );
    assert_eq!(saves.history.found("rat-rumble"), ["Witch"]);
}

#[test]
fn deleting_keeps_a_marked_summary_and_its_best_and_an_import_does_not_undo_it() {
    let mut rig = played("crowd-dash", 90, &Memory::default());
    let before = exported(&mut rig);
    let run = rig.newest_run();
    rig.arcade.services.saves.delete(&run.id);
    rig.frames(1);

    let mut later = Rig::launcher(&rig.storage);
    import(&mut later, &before);
    assert_eq!(later.newest_run().replay, ReplayState::Deleted);
    assert_eq!(
        later
            .history()
            .best(&level("crowd-dash"), Party::ALONE)
            .score,
        run.score
    );
    assert!(later.storage.list("records").is_empty());
}

#[test]
fn an_import_does_not_bring_back_a_freed_replay_and_an_export_frees_none_elsewhere() {
    let storage = Memory::default();
    let short = played("crowd-dash", 30, &storage).newest_run();
    played("crowd-dash", 60, &storage);
    let mut rig = played("crowd-dash", 90, &storage);
    let with_every_replay = exported(&mut rig);

    // Room is made at the next change.
    rig.arcade.services.saves.set_room(0);
    let newest = rig.newest_run();
    rig.arcade.services.saves.set_starred(&newest.id, true);
    rig.frames(1);
    let after_freeing = exported(&mut rig);

    let mut later = Rig::launcher(&storage);
    import(&mut later, &with_every_replay);
    let freed = later.history().get(&short.id).unwrap();
    assert_eq!(freed.replay, ReplayState::Freed);
    assert_eq!(storage.file(&short.file_name()), None);

    let mut elsewhere = Rig::launcher(&Memory::default());
    import(&mut elsewhere, &with_every_replay);
    import(&mut elsewhere, &after_freeing);
    assert_eq!(played_back(&short, &elsewhere.storage).ticks(), 30);
}

#[test]
fn deleting_a_run_makes_room_even_on_a_full_disk() {
    let mut rig = played("crowd-dash", 90, &Memory::default());
    rig.storage.is_full.store(true, Relaxed);
    let id = rig.newest_run().id;
    rig.arcade.services.saves.delete(&id);
    rig.frames(1);
    assert!(rig.storage.list("records").is_empty());
}

#[test]
fn what_a_full_disk_refused_is_written_as_soon_as_there_is_room() {
    let mut rig = played("rat-rumble", 30, &Memory::default());
    rig.storage.is_full.store(true, Relaxed);
    rig.tap(Enter);
    rig.play(20);
    rig.tap(Escape);
    let paused = rig.state();

    // The window itself can go on with the run that the disk has not taken.
    rig.arcade.runs.leave(&mut rig.arcade.services);
    let arcade = &mut rig.arcade;
    assert!(continuing::continue_saved(
        &mut arcade.runs,
        &level("rat-rumble"),
        &mut arcade.services
    ));
    assert_eq!(rig.state(), paused);
    assert_eq!(ticks_of_runs(&Rig::launcher(&rig.storage.copy())), [30]);

    // Nothing more is played, and nothing asks for a save.
    rig.storage.is_full.store(false, Relaxed);
    let saves = &mut rig.arcade.services.saves;
    saves.pass_time(1.0);
    saves.flush();
    saves.set_room(u64::MAX);
    assert_eq!(Rig::ranked("rat-rumble", &rig.storage).state(), paused);
}

#[test]
fn files_that_are_locked_for_a_moment_cost_no_run_and_no_setting() {
    let storage = Memory::holding("profile.json", r#"{"version": 1, "skin": "Red"}"#);
    let mut rig = Rig::ranked("crowd-dash", &storage);
    storage.is_locked.store(true, Relaxed);
    rig.play(60);
    rig.tap(KeyM);
    rig.tap(Escape);
    storage.is_locked.store(false, Relaxed);
    rig.arcade.save();

    let later = Rig::launcher(&storage);
    assert_eq!(
        later
            .history()
            .best(&level("crowd-dash"), Party::ALONE)
            .score,
        rig.state().score
    );
    assert!(later.arcade.services.saves.profile.muted);
    assert_eq!(later.arcade.services.saves.profile.skin, "Red");
}

#[test]
fn continue_begins_no_new_run_while_the_saved_one_is_locked() {
    let storage = Memory::default();
    let saved = played("crowd-dash", 60, &storage).state();
    let mut rig = Rig::launcher(&storage);
    rig.frames(1);

    storage.is_locked.store(true, Relaxed);
    rig.click(Action::Continue, "", 1);
    assert!(rig.arcade.runs.session.is_none());
    rig.assert_shows("it is locked");

    storage.is_locked.store(false, Relaxed);
    rig.arcade.services.notices.clear();
    rig.frames(1);
    rig.click(Action::Continue, "", 1);
    assert_eq!(rig.state(), saved);
}

#[test]
fn a_kill_at_any_step_of_a_save_loses_nothing_and_the_next_start_clears_up() {
    let mut rig = played("rat-rumble", 30, &Memory::default());
    let before = rig.storage.files.lock().clone();
    rig.tap(Enter);
    rig.play(20);
    rig.tap(Escape);
    let after = rig.storage.files.lock().clone();

    // A save writes the replay, then the page, and then deletes the old two.
    for written in [&["records"][..], &["records", "history"]] {
        let killed = Memory::default();
        killed.files.lock().extend(before.clone());
        for (name, bytes) in &after {
            if written.iter().any(|folder| name.starts_with(folder)) {
                killed.write(name, bytes).unwrap();
            }
        }
        assert_eq!(Rig::ranked("rat-rumble", &killed).state(), rig.state());
        assert_eq!(killed.list("records"), [rig.newest_run().file_name()]);
    }
}

#[test]
fn a_damaged_page_is_reported_and_kept_and_its_runs_come_back_from_their_own_files() {
    let storage = Memory::default();
    let run = played("rat-rumble", 30, &storage).newest_run();
    let page = storage.list("history").remove(0);
    storage.write(&page, b"{\"version\": 1, \"reco").unwrap();

    let mut rig = Rig::launcher(&storage);
    rig.frames(1);
    rig.assert_shows(&format!("Cannot use {page}: it is damaged"));
    assert_eq!(rig.newest_run(), run);
    assert_eq!(played_back(&run, &storage).ticks(), 30);
    assert_eq!(storage.file(&page).unwrap(), b"{\"version\": 1, \"reco");
}

#[test]
fn many_sittings_leave_few_pages() {
    let storage = Memory::default();
    for sitting in 0..100 {
        let mut saves = Saves::open(Arc::new(storage.clone()));
        let record = made_up(&format!("run{sitting}"), sitting, 1, 1);
        saves.keep(Entry::summary(record));
        saves.finish();
        assert!(storage.list("history").len() <= 25);
    }
    assert_eq!(Saves::open(Arc::new(storage)).history.runs().len(), 100);
}
