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

#[test]
fn a_large_icon_is_scaled_down_for_the_window() {
    const ORANGE: [u8; 4] = [255, 165, 0, 255];
    let large = support::assets::png(2048, 2048, ORANGE.repeat(2048 * 2048));
    let mut files = support::files();
    files.insert("data/survivors/icon.png", &large);
    files.keep_only("survivors");

    let cover = support::load_playable(files).unwrap().cover();
    let icon = cover.window_icon().unwrap();
    assert_eq!(icon.dimensions(), (256, 256));
    assert_eq!(icon.get_pixel(128, 128).0, ORANGE);
    assert_eq!(cover.icon, large);
}
