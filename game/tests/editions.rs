//! Data that holds one game alone.

use arcade::{DataFiles, Launch, Phase, internals::ui::Action};
use fyrox::keyboard::KeyCode::*;

use super::support::{self, Memory, Rig};

#[test]
fn a_game_that_ships_alone_has_its_own_title_no_launcher_and_no_other_games_files() {
    let mut files = support::files();
    files.keep_only("Survivors");
    let library = support::load(files).unwrap();
    assert_eq!(library.cover().title.as_str(), "Survivors");
    assert_eq!(library.warnings(), Vec::<String>::new());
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
    assert_eq!(rig.state().game, "survivors");
    assert_eq!(rig.state().phase, Phase::Menu);
    rig.tap(Enter);
    rig.tap(Escape);
    assert_eq!(rig.button(Action::Exit, "", 0), None);
    rig.tap_pad("B");
    rig.autoplay(arcade::Skill::Idle, |rig| rig.state().phase == Phase::Over);
    rig.frames(120);
    rig.tap(Escape);
    assert_eq!(rig.state().game, "survivors");
    assert_eq!(rig.state().phase, Phase::Menu);
}
