//! Which keys a menu takes, how keys are bound, and what the help calls them.

use arcade::{
    Phase,
    internals::{
        input::{Device, Input, Key},
        ui::{Action, Viewport},
    },
};
use fyrox::keyboard::KeyCode::*;

use super::support::{self, Memory, Rig, layout};

fn at_level_up() -> Rig {
    let mut rig = Rig::playing("survivors", 1, &["Rules.xp_base=1"]);
    rig.until(3000, |rig| rig.state().phase == Phase::Choosing);
    rig.frames(60);
    rig
}

fn in_controls() -> Rig {
    let mut rig = Rig::launcher(&Memory::default());
    rig.click(Action::Open, "options", 0);
    rig.click(Action::Open, "controls", 0);
    rig
}

fn key_for_walking_up(rig: &Rig) -> Option<&str> {
    let rebinds = rig
        .arcade
        .services
        .saves
        .profile
        .controls
        .get("rat-rumble")?;
    rebinds.keys.get("Up").map(String::as_str)
}

#[test]
fn the_reroll_key_does_not_restart_from_a_paused_level_up() {
    let mut rig = at_level_up();
    rig.tap(Escape);
    let paused = rig.state();
    rig.tap(KeyR);
    assert_eq!(rig.state(), paused);
}

#[test]
fn a_key_that_moves_through_a_card_does_nothing_else_whatever_it_is_bound_to() {
    for game in support::all_games() {
        for control in ["Retry", "Restart", "Pause", "Mute"] {
            let keys = format!(r#"{{"{game}": {{"keys": {{"{control}": "Up"}}}}}}"#);
            let profile = format!(r#"{{"version": 1, "controls": {keys}}}"#);
            let mut rig = Rig::ranked(game, &Memory::holding("profile.json", profile));
            rig.frames(30);
            rig.tap(Escape);

            let paused = rig.state();
            rig.tap(ArrowUp);
            assert_eq!(rig.state(), paused, "{control} in {game}");
            assert!(!rig.arcade.services.saves.profile.muted, "{game}");
        }
    }
}

#[test]
fn a_level_up_card_can_be_paused_by_mouse() {
    let mut rig = at_level_up();
    rig.frames(300);
    rig.click(Action::Pause, "", 0);
    assert_eq!(rig.state().phase, Phase::Paused);
}

#[test]
fn tab_is_refused_in_a_browser_and_bound_on_the_desktop() {
    let mut rig = in_controls();
    rig.arcade.services.viewport.is_browser = true;
    rig.click(Action::BindKey, "", 0);
    rig.tap(Tab);
    assert_eq!(key_for_walking_up(&rig), None);
    rig.assert_shows("The browser keeps Tab");

    rig.tap(KeyI);
    assert_eq!(key_for_walking_up(&rig), Some("I"));

    rig.arcade.services.viewport.is_browser = false;
    rig.click(Action::BindKey, "", 0);
    rig.tap(Tab);
    assert_eq!(key_for_walking_up(&rig), Some("Tab"));
}

#[test]
fn a_double_click_on_a_cell_waits_for_its_key_and_a_click_elsewhere_does_not() {
    let mut rig = in_controls();
    rig.frames(40);
    let cell = rig.place_of(Action::BindKey, "", 0);
    rig.click_at(cell);
    rig.click_at(cell);
    assert_eq!(
        rig.arcade.menus.controls.awaited,
        Some((0, Device::Keyboard))
    );

    rig.click(Action::BindKey, "", 5);
    assert_eq!(rig.arcade.menus.controls.awaited, None);
}

#[test]
fn the_tabs_stay_where_they_are_from_one_game_to_the_next() {
    for (width, height) in layout::SIZES {
        let mut rig = in_controls();
        layout::resize(&mut rig, Viewport::new(width, height));
        let first_tab = rig.place_of(Action::ShowControls, "", 0);
        for game in 1..support::games().len() {
            rig.click(Action::ShowControls, "", game);
            assert_eq!(rig.place_of(Action::ShowControls, "", 0), first_tab);
        }
    }
}

#[test]
fn the_help_names_the_letters_on_the_players_own_keyboard() {
    let mut rig = Rig::ranked("rat-rumble", &Memory::default());
    rig.assert_shows("WASD move");

    let mut forward = Key::keyboard(KeyW);
    forward.typed = Some("z".into());
    rig.send([Input::Down(forward), Input::Up(Key::keyboard(KeyW))]);
    rig.assert_shows("ZQSD move");

    // A Russian keyboard has the US letters printed on it too.
    let mut rig = Rig::launcher(&Memory::default());
    rig.arcade.services.keyboard.learn("KeyW", "ц");
    rig.frames(1);
    rig.assert_shows("WASD move");

    for (code, letter) in [("KeyW", ","), ("KeyS", "o"), ("KeyD", "e")] {
        rig.arcade.services.keyboard.learn(code, letter);
    }
    rig.frames(1);
    rig.assert_shows(",AOE move");
}

#[test]
fn with_a_mouse_no_card_speaks_of_dragging_or_tapping() {
    for row in 0..support::games().len() {
        let mut rig = Rig::launcher(&Memory::default());
        rig.click(Action::Play, "", row);
        rig.assert_hides("drag");
        rig.assert_hides("tap");
    }
    assert!(!super::devices::ended("crowd-dash").shows("tap"));
}
