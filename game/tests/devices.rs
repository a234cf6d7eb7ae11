//! Pads and keys that are not the usual ones, and presses that are meant for something else.

use arcade::{
    Phase,
    internals::{
        input::{Input, Key, pad::Pad},
        ui::Action,
    },
    rules::*,
};
use fyrox::keyboard::KeyCode::*;
use gilrs::Axis;

use super::support::{Memory, Rig};

fn arena() -> Rig {
    Rig::playing("rat-rumble", 1, &["Waves.first_speed=0"])
}

fn with_profile(json: &str) -> Rig {
    Rig::launcher(&Memory::holding("profile.json", json))
}

#[test]
fn a_hat_presses_and_releases_the_d_pad() {
    let left = Key::pad("Left");
    let right = Key::pad("Right");
    let mut pad = Pad::new(true);
    let mut hat = |value| pad.move_axis(Axis::DPadX, 16, value).unwrap();

    assert_eq!(hat(1.0), [Input::Down(right.clone())]);
    assert_eq!(hat(-1.0), [Input::Up(right), Input::Down(left.clone())]);
    assert_eq!(hat(0.0), [Input::Up(left)]);
    assert_eq!(hat(0.0), []);
}

#[test]
fn an_axis_of_an_unknown_layout_is_no_aim_and_can_be_bound() {
    let mut rig = arena();
    let mut pad = Pad::new(false);
    rig.send(pad.move_axis(Axis::RightStickX, 3, -1.0).unwrap());
    assert_eq!(pad.sticks[1], Vec2::zeros());
    assert_eq!(rig.state().report.player.facing, Some([0.0, 1.0]));

    rig.tap(Escape);
    rig.click(Action::Open, "options", 0);
    rig.click(Action::Open, "controls", 0);
    rig.click(Action::BindPad, "", 7);
    rig.send(pad.move_axis(Axis::RightStickX, 3, 1.0).unwrap());
    rig.send(pad.move_axis(Axis::RightStickX, 3, -1.0).unwrap());
    rig.assert_shows("Axis 3+");

    // Back out of the controls, the options and the pause card.
    for _ in 0..3 {
        rig.tap(Escape);
    }
    rig.send(pad.move_axis(Axis::RightStickX, 3, 1.0).unwrap());
    assert_eq!(rig.state().report.player.facing, Some([1.0, 0.0]));
}

#[test]
fn a_pad_does_nothing_while_another_window_has_the_focus() {
    let mut rig = Rig::launcher(&Memory::default());
    rig.send([Input::FocusLost]);
    rig.tap_pad("A");
    assert_eq!(rig.state().game, "launcher");
    rig.send([Input::FocusGained]);
    rig.tap_pad("A");
    assert_eq!(rig.state().game, "rat-rumble");
}

#[test]
fn under_ctrl_or_alt_a_key_moves_but_neither_restarts_nor_picks() {
    let mut rig = arena();
    rig.frames(10);
    rig.send([KeyD, KeyR, Digit2, KeyP].map(|key| Input::Chord(Key::keyboard(key))));
    rig.frames(20);
    assert!(rig.state().report.player.pos[0] > 0.5);
    assert_eq!(rig.state().tick, 31);
    assert_eq!(rig.arcade.report().skin, "Blue");
}

#[test]
fn the_number_pad_takes_a_card() {
    let mut rig = Rig::playing("survivors", 1, &["Rules.xp_base=1"]);
    rig.down(KeyD);
    rig.until(3000, |rig| rig.state().phase == Phase::Choosing);
    rig.frames(60);
    let tick = rig.state().tick;
    rig.tap(Numpad1);
    assert!(rig.state().tick > tick);
}

#[test]
fn a_rebound_mute_works_in_the_launcher() {
    let mut rig =
        with_profile(r#"{"version": 1, "controls": {"survivors": {"keys": {"Mute": "N"}}}}"#);
    rig.tap(KeyN);
    assert!(rig.arcade.services.saves.profile.muted);
}

/// A run of this game, played until its end card comes up.
pub fn ended(game: &str) -> Rig {
    let mut rig = match game {
        "rat-rumble" => Rig::playing(game, 100, &["Player.max_hp=1", "Player.bite_damage=0"]),
        "crowd-dash" => Rig::playing(game, 7, &[]),
        _ => Rig::playing(game, 20, &["Player.max_hp=1"]),
    };
    rig.until(20_000, |rig| rig.state().phase == Phase::Over);
    rig
}

#[test]
fn esc_on_an_end_card_leads_to_the_launcher() {
    for game in crate::support::games() {
        let mut rig = ended(game);
        rig.frames(60);
        rig.tap(Escape);
        assert_eq!(rig.state().game, "launcher", "{game}");
    }
}

#[test]
fn swerving_as_the_end_card_comes_up_leaves_space_running_again() {
    let mut rig = ended("crowd-dash");
    for key in [KeyD, KeyA, ArrowRight] {
        rig.frames(20);
        rig.tap(key);
    }
    rig.tap(Space);
    assert_eq!(rig.state().game, "crowd-dash");
    assert_eq!(rig.state().phase, Phase::Playing);
}

#[test]
fn biting_twice_a_second_never_skips_the_end_card() {
    let mut rig = ended("rat-rumble");
    for _ in 0..6 {
        rig.frames(29);
        rig.tap(Space);
        assert_eq!(rig.state().phase, Phase::Over);
    }
    rig.frames(60);
    rig.tap(Space);
    assert_eq!(rig.state().phase, Phase::Playing);
}

#[test]
fn a_page_that_has_lost_the_keys_says_how_to_get_back_in() {
    let mut rig = Rig::launcher(&Memory::default());
    rig.arcade.services.viewport.is_browser = true;

    rig.send([Input::FocusLost]);
    rig.assert_shows("Click the game");

    rig.send([Input::FocusGained]);
    rig.assert_hides("Click the game");
}
