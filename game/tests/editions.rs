//! Data that holds one game alone, and a page that loads one game first.

use fyrox::{core::futures::executor::block_on, keyboard::KeyCode::*};

use super::support::{self, Memory, Rig};
use crate::{DataFiles, Launch, Library, Phase, app, ui::Action};

#[test]
fn a_game_that_ships_alone_has_its_own_title_no_launcher_and_no_other_games_files() {
    let mut files = support::files();
    files.keep_only("Survivors");
    let library = Library::load(files).unwrap();
    assert_eq!(
        (library.cover().title.as_str(), library.warnings()),
        ("Survivors", vec![])
    );
    assert!(
        library
            .used_files()
            .iter()
            .all(|(path, _)| !path.starts_with("rat_rumble") && !path.starts_with("crowd"))
    );

    let mut rig = Rig::open(
        DataFiles::from_entries(library.used_files()),
        Memory::default(),
        Launch::default(),
    );
    assert_eq!(
        (rig.state().game, rig.state().phase),
        ("survivors", Phase::Menu)
    );
    rig.tap(Enter);
    rig.tap(Escape);
    assert_eq!(rig.button(Action::Exit, "", 0), None);
    rig.tap_pad("B");
    rig.autoplay(crate::Skill::Idle, |rig| rig.state().phase == Phase::Over);
    rig.frames(120);
    rig.tap(Escape);
    assert_eq!(
        (rig.state().game, rig.state().phase),
        ("survivors", Phase::Menu)
    );
}

#[test]
fn the_other_games_join_a_run_that_began_without_them() {
    let mut rig = Rig::ranked("crowd-dash", &Memory::default());
    let first = block_on(app::load_first(
        support::files(),
        Some("crowd-dash"),
        &crate::REGISTRY,
    ))
    .unwrap();
    rig.arcade.take_all_games(first).unwrap();
    rig.frames(10);
    rig.tap(Escape);
    rig.click(Action::Exit, "", 0);
    assert!(!rig.arcade.advance(1.0) && !rig.shows("Survivors"));
    rig.arcade
        .take_all_games(Library::load(support::files()).unwrap())
        .unwrap();
    rig.frames(1);
    assert!(rig.shows("Survivors") && rig.shows("Continue"));
}
