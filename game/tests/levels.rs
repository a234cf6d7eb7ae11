//! A further scene with a game's rules is a level.

use arcade::{
    DataFiles, Launch, Phase, Run, Setup, Skill,
    internals::{saves::Party, sim::Level, ui::Action},
};
use fyrox::keyboard::KeyCode;

use super::support::{self, Memory, Rig, copy_scene, set_all};

const ARENA: &str = "data/rat_rumble/arena.rgs";

fn with_pit() -> DataFiles {
    let mut files = support::files();
    copy_scene(&mut files, ARENA, "data/rat_rumble/The Pit.rgs", |graph| {
        set_all(graph, &["Rules.arena_radius=5", "Poster.title=The Pit"]);
    });
    files
}

fn in_level(name: &str) -> Setup {
    Setup {
        level: Some(name.into()),
        ..Setup::new("rat-rumble")
    }
}

#[test]
fn a_second_arena_is_listed_chosen_by_name_and_replayed_without_its_file() {
    let library = support::load(with_pit()).unwrap();
    let levels = library.levels("rat-rumble").unwrap();
    assert_eq!(levels[..2], ["arena", "The Pit"]);
    assert_eq!(library.warnings(), [""; 0]);

    let radius_of = |name| {
        let run = Run::new(&library, &in_level(name)).unwrap();
        support::field(&run, "Rules.arena_radius")
    };
    assert_eq!(radius_of("the-pit"), "5");
    assert_ne!(radius_of("ARENA"), "5");
    let unknown = Run::new(&library, &in_level("pot"));
    support::assert_refused(unknown, "the levels of rat-rumble are arena, The Pit");
    support::assert_replay_travels(&library, &in_level("The Pit"), 900);
}

/// The data with one more example, whose folder has one prefab.
fn with_example() -> DataFiles {
    let mut files = with_pit();
    let enemy = "data/rat_rumble/enemy.rgs";
    let own_enemy = "data/rat_rumble/examples/a-moat/enemy.rgs";
    copy_scene(&mut files, enemy, own_enemy, |_| {});
    let level = "data/rat_rumble/examples/a-moat.rgs";
    copy_scene(&mut files, ARENA, level, |graph| {
        set_all(graph, &["Poster.title=A Moat"]);
    });
    files
}

#[test]
fn an_example_is_listed_after_the_levels_and_plays_by_either_name() {
    let library = support::load(with_example()).unwrap();
    let levels = library.levels("rat-rumble").unwrap();
    assert_eq!(levels[..3], ["arena", "The Pit", "examples/a-moat"]);

    for name in ["examples/a-moat", "a-moat"] {
        let run = Run::new(&library, &in_level(name)).unwrap();
        assert_eq!(run.level.name(), "examples/a-moat");
    }
}

#[test]
fn the_launcher_offers_no_example() {
    let mut rig = Rig::open(with_example(), Memory::default(), Launch::default());
    if !rig.shows("The Pit") {
        rig.click(Action::MoreLevels, "", 0);
    }
    assert!(rig.shows("The Pit"));
    assert!(!rig.shows("A Moat"));
}

#[test]
fn a_level_that_is_merely_saved_among_the_examples_is_no_example() {
    let mut files = support::files();
    let mine = "data/rat_rumble/examples/mine.rgs";
    copy_scene(&mut files, ARENA, mine, |_| {});
    let library = support::load(files).unwrap();
    let level = Level::named(&library, "rat-rumble", Some("mine")).unwrap();
    assert!(!level.is_example());
}

#[test]
fn it_has_its_own_card_best_replay_and_saved_run() {
    let storage = Memory::default();
    let files = with_pit();
    let mut rig = Rig::open(files.clone(), storage.clone(), Launch::default());
    if !rig.shows("The Pit") {
        rig.click(Action::MoreLevels, "", 0);
    }
    rig.click(Action::Play, "", support::games().len());
    rig.autoplay(Skill::Expert, |rig| rig.state().wave == 3);
    rig.tap(KeyCode::Escape);
    rig.click(Action::Exit, "", 0);

    let level = |name| Level::named(&rig.arcade.services.library, "rat-rumble", name).unwrap();
    assert_eq!(
        rig.history()
            .best(&level(Some("The Pit")), Party::ALONE)
            .wave,
        3
    );
    assert_eq!(rig.history().best(&level(None), Party::ALONE).score, 0);
    assert!(rig.newest_run().has_replay());
    assert_eq!(rig.button(Action::Continue, "", 0), None);

    let into_the_pit = Launch {
        level: Some("the pit".into()),
        ..Launch::default()
    };
    let rig = Rig::open(files, storage.clone(), into_the_pit);
    assert_eq!(rig.state().wave, 3);
    assert_eq!(rig.state().phase, Phase::Paused);

    // Data that lacks the level leaves its run alone.
    let saved = storage.files.lock().clone();
    let rig = Rig::launcher(&storage);
    assert_eq!(rig.button(Action::Continue, "", 0), None);
    assert!(*storage.files.lock() == saved);
}

#[test]
fn a_broken_level_stops_itself_alone_and_keeps_its_place_among_the_levels() {
    let mut files = with_pit();
    let arena = files.get(ARENA).unwrap().to_vec();
    files.insert("data/rat_rumble/cut.rgs", &arena[..arena.len() / 2]);
    let library = support::load_playable(files.clone()).unwrap();
    let broken = Run::new(&library, &in_level("cut"));
    support::assert_refused(broken, "cut.rgs: the file is damaged");
    assert!(Run::new(&library, &in_level("The Pit")).is_ok());
    assert!(Run::new(&library, &Setup::new("rat-rumble")).is_ok());

    let mut rig = Rig::open(files, Memory::default(), Launch::default());
    assert!(rig.button(Action::Play, "", 4).is_none());
    rig.click(Action::MoreLevels, "", 0);
    assert!(rig.button(Action::Play, "", 4).is_some());
}
