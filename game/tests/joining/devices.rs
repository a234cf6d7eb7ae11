//! Pads, halves of the keyboard and fingers: joining, unplugging, bindings and rumble.

use arcade::{
    Phase,
    internals::{app::Request, input::Controller},
    view::Rumble,
};

use super::*;

#[test]
fn every_device_drives_the_first_seat_and_none_joins_but_by_its_button() {
    let mut rig = starter();
    for pad in [1, 2] {
        rig.press_on(pad, "A");
        assert_eq!(rig.driven_by_pad(pad), [1]);
    }
    assert_eq!(rig.driven_by_key(ArrowUp), [1]);
    assert_eq!(rig.seat_numbers(), [1]);
}

#[test]
fn a_pad_joins_in_mid_run_by_the_button_on_screen_and_from_then_on_each_device_has_one_seat() {
    let mut rig = starter();
    rig.assert_shows("Friends join: J or pad RB");
    rig.press_on(5, "RB");

    assert_eq!(rig.seat_numbers(), [1, 2]);
    assert_eq!(rig.driven_by_key(KeyW), [1]);
    assert_eq!(rig.driven_by_pad(5), [2]);
    assert!(rig.driven_by_pad(6).is_empty());
}

#[test]
fn the_first_player_keeps_the_pad_that_they_were_playing_with_and_cannot_join_themselves() {
    let mut rig = Rig::playing("starter", 1, &[]);
    rig.driven_by_pad(3);
    rig.press_on(3, "RB");
    assert_eq!(rig.seat_numbers(), [1]);

    // The friend tries their pad out first, and for longer.
    rig.tilt_on(4, Vec2::x());
    rig.frames(30);
    rig.tilt_on(4, Vec2::zeros());
    rig.press_on(4, "RB");
    rig.tap(KeyJ);
    assert_eq!(rig.driven_by_pad(3), [1]);
    assert_eq!(rig.driven_by_pad(4), [2]);
    assert_eq!(rig.driven_by_key(KeyW), [3]);
}

#[test]
fn a_fifth_device_gets_no_seat_and_the_hint_goes() {
    let mut rig = with_pads(starter(), 4);
    assert_eq!(rig.seat_numbers(), [1, 2, 3, 4]);
    assert!(rig.driven_by_pad(4).is_empty());
    rig.assert_hides("Friends join");
}

#[test]
fn two_share_the_keyboard_and_a_key_that_is_held_as_it_is_halved_goes_to_its_own_half() {
    let mut rig = starter();
    rig.down(ArrowUp);
    rig.tap(KeyJ);
    assert_eq!(rig.driven(), [2]);
    rig.up(ArrowUp);

    assert_eq!(rig.driven_by_key(KeyW), [1]);
    rig.assert_shows("Player 1: WASD move");
    rig.assert_shows("Player 2: Arrows move");
    rig.assert_shows("Friends join: pad RB");
    rig.tap(KeyJ);
    assert_eq!(rig.seat_numbers(), [1, 2]);
}

#[test]
fn each_half_has_a_key_for_each_of_the_games_buttons_and_each_shift_is_its_own() {
    let mut rig = Rig::playing("rat-rumble", 1, &["Waves.first_speed=0"]);
    rig.tap(KeyJ);
    rig.assert_shows("Arrows move • Enter bite • Right Shift dash");

    let buttons = rig.run().level.game.vocabulary.buttons;
    for (keys, number) in [([Space, ShiftLeft], 1), ([Enter, ShiftRight], 2)] {
        for (key, button) in keys.into_iter().zip(buttons) {
            assert_eq!(rig.driven_by_key(key), [number], "{key:?}");
            let command = rig.run().seats().command(seat(number));
            assert_eq!(command, Command::default().holding(*button, true));
        }
    }
}

#[test]
fn a_player_who_has_bound_the_join_key_keeps_it_and_the_screen_names_another() {
    let profile = r#"{"version": 1, "controls": {"starter": {"keys": {"Up": "J"}}}}"#;
    let mut rig = Rig::ranked("starter", &Memory::holding("profile.json", profile));
    assert_eq!(rig.driven_by_key(KeyJ), [1]);
    rig.assert_shows("Friends join: U or");
    rig.tap(KeyU);
    assert_eq!(rig.seat_numbers(), [1, 2]);
}

#[test]
fn unplugging_pauses_and_shifts_nobody_and_a_press_on_any_free_pad_claims_the_seat() {
    let mut rig = with_pads(starter(), 2);
    rig.send([Input::PadUnplugged(1)]);
    assert_eq!(rig.state().phase, Phase::Paused);
    rig.assert_shows("Player 2's pad is unplugged");

    // Neither a pad with a seat nor a stick claims it, and the press that does resumes nothing.
    rig.press_on(2, "X");
    rig.tilt_on(7, Vec2::x() * 0.3);
    assert_eq!(rig.occupant(2), Some(Occupant::Unplugged));
    rig.press_on(7, "A");
    assert_eq!(rig.state().phase, Phase::Paused);

    rig.press_on(7, "A");
    assert_eq!(rig.seat_numbers(), [1, 2, 3]);
    assert_eq!(rig.driven_by_pad(7), [2]);
    assert_eq!(rig.driven_by_pad(2), [3]);
}

#[test]
fn two_pads_that_come_back_with_each_others_ids_get_the_seats_in_the_order_of_their_presses() {
    let mut rig = with_pads(starter(), 2);
    rig.send([Input::PadUnplugged(1), Input::PadUnplugged(2)]);
    rig.tap(Enter);
    assert!(rig.driven_by_pad(1).is_empty());

    rig.press_on(2, "A");
    rig.assert_shows("Player 3's pad");
    rig.press_on(1, "A");
    assert_eq!(rig.driven_by_pad(2), [2]);
    assert_eq!(rig.driven_by_pad(1), [3]);
}

#[test]
fn the_keyboard_takes_an_unplugged_seat_only_by_the_join_key() {
    let mut rig = Rig::playing("starter", 1, &[]);
    rig.driven_by_pad(0);
    rig.press_on(1, "RB");
    rig.send([Input::PadUnplugged(1)]);
    rig.tap(Escape);
    assert!(rig.driven_by_key(KeyW).is_empty());

    rig.tap(KeyJ);
    assert_eq!(rig.driven_by_key(KeyW), [2]);
}

#[test]
fn unplugging_a_pad_that_has_no_seat_stops_nobody() {
    let mut rig = with_pads(starter(), 1);
    rig.down(KeyW);
    rig.send([Input::PadUnplugged(9)]);
    assert_eq!(rig.state().phase, Phase::Playing);
    assert_eq!(rig.driven(), [1]);
}

#[test]
fn a_finger_has_a_seat_of_its_own_and_keeps_its_controls_while_others_press_keys() {
    let mut rig = starter();
    rig.open_players_page();
    rig.touch_at(Vec2::repeat(5.0));
    rig.touch_at(rig.place_of(Action::JoinByTouch, "", 0));
    rig.tap(Escape);
    rig.tap(Escape);
    assert_eq!(rig.occupant(2), Some(Occupant::Person(Controller::Touch)));
    assert_eq!(rig.driven_by_key(KeyW), [1]);
    assert!(rig.arcade.services.viewport.is_touch);

    rig.send([
        Input::TouchBegan(1, Vec2::new(200.0, 400.0)),
        Input::TouchMoved(1, Vec2::new(200.0, 300.0)),
    ]);
    assert_eq!(rig.driven(), [2]);
}

#[test]
fn each_seat_and_each_half_has_bindings_of_its_own_which_the_profile_keeps() {
    let mut rig = with_pads(Rig::playing("crowd-dash", 1, &[]), 2);
    rig.tap(KeyJ);
    rig.open_players_page();
    rig.click(Action::SeatControls, "", 1);
    rig.assert_shows("Player 2");
    rig.click(Action::BindPad, "", 0);
    rig.press_on(1, "Y");
    rig.tap(Escape);
    rig.click(Action::SeatControls, "", 3);
    rig.assert_shows("Right of the keyboard");
    rig.click(Action::BindKey, "", 0);
    rig.tap(KeyD);
    rig.assert_shows("Conflict: Left");
    rig.click(Action::BindKey, "", 0);
    rig.tap(KeyT);
    for _ in 0..3 {
        rig.tap(Escape);
    }

    rig.press_on(1, "Y");
    assert_eq!(rig.driven(), [2]);
    rig.press_on(2, "Y");
    assert!(rig.driven().is_empty());
    assert_eq!(rig.driven_by_key(KeyT), [4]);
    assert!(rig.driven_by_key(ArrowLeft).is_empty());

    let reopened = Rig::launcher(&rig.storage);
    let stored = reopened.arcade.services.saves.profile.controls.keys();
    assert_eq!(Vec::from_iter(stored), ["crowd-dash/2", "crowd-dash/right"]);
}

/// The pads that are asked to rumble when the view rumbles this seat. `None` stands for all of them.
fn rumbled(rig: &mut Rig, number: u8) -> Vec<Option<PadId>> {
    let services = &mut rig.arcade.services;
    services.requests.clear();
    services
        .feedback
        .rumble_seat(seat(number), &Rumble::default());
    rig.frames(1);

    let pad_of = |request: &Request| match request {
        Request::Rumble { pad, .. } => Some(*pad),
        _ => None,
    };
    rig.arcade
        .services
        .requests
        .iter()
        .filter_map(pad_of)
        .collect()
}

#[test]
fn a_seats_rumble_reaches_only_its_own_pad() {
    let mut rig = starter();
    assert_eq!(rumbled(&mut rig, 1), [None]);

    let mut rig = with_pads(rig, 2);
    assert_eq!(rumbled(&mut rig, 1), []);
    assert_eq!(rumbled(&mut rig, 3), [Some(2)]);
}
