//! Keys, pads and fingers, from the input to what the player's actor does.

use arcade::{
    Phase,
    internals::{input::Input, ui::Action},
    rules::*,
};
use fyrox::keyboard::KeyCode::{self, *};
use game::rat_rumble::rules::player::{Player, PlayerState};

use super::support::Rig;

fn arena() -> Rig {
    Rig::playing(
        "rat-rumble",
        1,
        &[
            "Waves.first_speed=0",
            "Player.speed=6",
            "Player.acceleration=9999",
            "Player.braking=9999",
        ],
    )
}

pub fn player(rig: &Rig) -> PlayerState {
    rig.graph().only::<Player>().unwrap().state
}

fn velocity(rig: &mut Rig) -> Vec2 {
    rig.frames(2);
    player(rig).body.velocity
}

fn tilt(rig: &mut Rig, x: f32, y: f32) {
    rig.arcade
        .input(Input::Sticks(0, [Vec2::new(x, y), Vec2::zeros()]));
}

#[test]
fn losing_the_focus_pauses_and_lets_go_of_everything() {
    let mut rig = arena();
    rig.down(KeyW);
    rig.frames(5);
    rig.arcade.input(Input::FocusLost);
    assert_eq!(rig.state().phase, Phase::Paused);
    rig.tap(KeyP);
    assert_eq!(velocity(&mut rig), Vec2::zeros());
    assert_eq!(rig.state().phase, Phase::Playing);
}

#[test]
fn releasing_w_while_shift_is_down_still_stops_the_rat() {
    let mut rig = arena();
    rig.down(KeyW);
    rig.down(ShiftLeft);
    rig.up(KeyW);
    rig.up(ShiftLeft);
    rig.frames(30);
    assert_eq!(velocity(&mut rig), Vec2::zeros());
}

#[test]
fn two_directions_are_no_faster_and_opposites_cancel() {
    let held = |keys: &[KeyCode]| {
        let mut rig = arena();
        keys.iter().for_each(|key| rig.down(*key));
        velocity(&mut rig)
    };
    assert!((held(&[KeyW, KeyD]) - Vec2::repeat(6.0 / 2_f32.sqrt())).norm() < 1e-3);
    assert_eq!(held(&[KeyA, KeyD]), Vec2::zeros());
}

#[test]
fn the_dead_zone_is_round_and_the_rest_of_the_travel_starts_from_zero() {
    let mut rig = arena();
    for (x, y, speed) in [
        (0.15, 0.0, 0.0),
        (0.15, 0.15, 0.0),
        (0.27, 0.0, 0.16),
        (0.375, 0.5, 3.0),
        (1.0, 1.0, 6.0),
    ] {
        tilt(&mut rig, x, y);
        assert!((velocity(&mut rig).norm() - speed).abs() < 0.05, "{x} {y}");
    }
}

#[test]
fn unplugging_a_pad_stops_the_rat_and_pauses_and_a_new_pad_works() {
    let mut rig = arena();
    tilt(&mut rig, 1.0, 0.0);
    rig.arcade.input(Input::PadUnplugged(0));
    assert_eq!(rig.state().phase, Phase::Paused);
    rig.tap_pad("Select");
    assert_eq!(velocity(&mut rig), Vec2::zeros());
    tilt(&mut rig, 0.0, 1.0);
    assert_eq!(velocity(&mut rig), Vec2::new(0.0, 6.0));
}

#[test]
fn the_pads_buttons_bite_and_dash_and_start_restarts_only_while_paused() {
    for (button, bites, dashes) in [("A", true, false), ("X", true, false), ("B", false, true)] {
        let mut rig = arena();
        rig.tap_pad(button);
        assert_eq!(player(&rig).bite.cooldown > 0, bites);
        assert_eq!(player(&rig).dash.cooldown > 0, dashes);
    }
    let mut rig = arena();
    rig.frames(50);
    rig.tap_pad("Start");
    assert_eq!(rig.state().tick, 51);
    rig.tap_pad("Select");
    rig.tap_pad("Start");
    assert!(rig.state().tick <= 1);
    assert_eq!(rig.state().phase, Phase::Playing);
}

#[test]
fn after_a_click_on_a_button_space_bites_and_clicks_nothing() {
    let mut rig = arena();
    rig.click(Action::Skin, "", 1);
    rig.tap(Digit3);
    let skin = rig.arcade.report().skin;
    rig.tap(Space);
    assert!(player(&rig).bite.cooldown > 0);
    assert!(rig.arcade.report().skin.as_str() == skin);
}

#[test]
fn the_key_that_resumes_does_not_bite() {
    let mut rig = arena();
    rig.tap(Escape);
    rig.down(Space);
    rig.frames(3);
    assert_eq!(rig.state().phase, Phase::Playing);
    assert_eq!(player(&rig).bite.cooldown, 0);
}

#[test]
fn mashing_as_the_match_ends_chooses_nothing_until_the_keys_rest() {
    let mut rig = Rig::playing(
        "rat-rumble",
        1,
        &[
            "Player.max_hp=1",
            "Rules.rounds_to_win=1",
            "Poster.input_guard=0.4",
        ],
    );
    rig.until(2000, |rig| rig.state().phase == Phase::Over);
    for _ in 0..30 {
        rig.tap(Space);
        rig.tap_pad("A");
        rig.frames(10);
    }
    assert_eq!(rig.state().phase, Phase::Over);
    rig.frames(45);
    rig.tap(Space);
    assert_eq!(rig.state().phase, Phase::Playing);
}

#[test]
fn touch_controls_show_after_a_touch_inside_the_safe_area_and_two_fingers_work_at_once() {
    let mut rig = arena();
    rig.arcade.services.viewport.insets = [0.0, 0.0, 200.0, 100.0];
    assert_eq!(rig.button(Action::Hold, "bite", 0), None);
    rig.arcade
        .input(Input::TouchBegan(1, Vec2::new(200.0, 400.0)));
    rig.arcade
        .input(Input::TouchMoved(1, Vec2::new(200.0, 100.0)));
    assert_eq!(velocity(&mut rig), Vec2::new(0.0, 6.0));
    let bite = rig.button(Action::Hold, "bite", 0).unwrap();
    assert!(bite.x < 1080.0 - 50.0);
    assert!(bite.y < 620.0 - 50.0);
    rig.arcade.input(Input::TouchBegan(2, bite));
    assert!(velocity(&mut rig).y > 0.0);
    assert!(player(&rig).bite.cooldown > 0);
    rig.arcade.input(Input::TouchEnded(1));
    assert_eq!(velocity(&mut rig), Vec2::zeros());
}
