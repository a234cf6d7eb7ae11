//! A further scene with a game's rules is a level.

use arcade::{DataFiles, Launch, Library, Phase, Run, Setup, Skill, internals::ui::Action};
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
    Setup { level: Some(name.into()), ..Setup::new("rat-rumble") }
}

#[test]
fn a_second_arena_is_listed_chosen_by_name_and_replayed_without_its_file() {
    let library = support::load(with_pit()).unwrap();
    assert_eq!(
        (library.levels("rat-rumble").unwrap(), library.warnings()),
        (vec!["arena".to_owned(), "The Pit".into()], vec![])
    );
    let radius =
        |name| Run::new(&library, &in_level(name)).map(|run| support::field(&run, "Rules.arena_radius"));
    assert!(radius("the-pit").unwrap() == "5" && radius("ARENA").unwrap() != "5");
    assert!(radius("pot").unwrap_err().to_string().contains("the levels of rat-rumble are arena, The Pit"));
    support::assert_replay_travels(&library, &in_level("The Pit"), 900);
}

#[test]
fn it_has_its_own_card_best_replay_and_saved_run() {
    let storage = Memory::default();
    let mut rig = Rig::open(with_pit(), storage.clone(), Launch::default());
    if !rig.shows("The Pit") {
        rig.click(Action::MoreLevels, "", 0);
    }
    rig.click(Action::Play, "", crate::support::games().len());
    rig.arcade.runs.session.as_mut().unwrap().bot =
        Some((game::rat_rumble::GAME.rules.bot)(Skill::Expert, 1));
    rig.until(5000, |rig| rig.state().wave == 3);
    rig.tap(KeyCode::Escape);
    rig.click(Action::Exit, "", 0);
    let level = |name| arcade::internals::sim::Level::named(&rig.arcade.services.library, "rat-rumble", name).unwrap();
    assert_eq!(rig.history().best(&level(Some("The Pit"))).wave, 3);
    assert_eq!(rig.history().best(&level(None)).score, 0);
    assert!(rig.newest_run().has_replay());
    assert!(rig.button(Action::Continue, "", 0).is_none());

    let rig =
        Rig::open(with_pit(), storage.clone(), Launch { level: Some("the pit".into()), ..Launch::default() });
    assert_eq!((rig.state().wave, rig.state().phase), (3, Phase::Paused));
    let saved = storage.files.lock().clone();
    let rig = Rig::launcher(&storage);
    assert!(rig.button(Action::Continue, "", 0).is_none() && *storage.files.lock() == saved);
}

#[test]
fn a_broken_level_stops_itself_alone_and_keeps_its_place_among_the_levels() {
    let mut files = with_pit();
    let arena = files.get(ARENA).unwrap().to_vec();
    files.insert("data/rat_rumble/cut.rgs", &arena[..arena.len() / 2]);
    let library = support::load_playable(files.clone()).unwrap();
    assert!(
        Run::new(&library, &in_level("cut"))
            .err()
            .unwrap()
            .to_string()
            .contains("cut.rgs: the file is damaged")
    );
    assert!(
        Run::new(&library, &in_level("The Pit")).is_ok()
            && Run::new(&library, &Setup::new("rat-rumble")).is_ok()
    );

    let mut rig = Rig::open(files, Memory::default(), Launch::default());
    assert!(rig.button(Action::Play, "", 4).is_none());
    rig.click(Action::MoreLevels, "", 0);
    assert!(rig.button(Action::Play, "", 4).is_some());
}
