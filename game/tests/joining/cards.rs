//! Cards on offer are one player's, and an end card is everyone's.

use arcade::{Phase, internals::ui::focus};

use super::*;

/// Survivors, where a second player has just joined by `join`, and is offered their heroes.
fn at_second_players_cards(join: impl FnOnce(&mut Rig)) -> Rig {
    let mut rig = Rig::playing("survivors", 1, &[]);
    rig.play(2);
    join(&mut rig);
    rig.until(10, |rig| rig.state().phase == Phase::Choosing);
    assert_eq!(rig.run().rules().chooser(), Some(seat(2)));
    rig.frames(60);
    rig
}

fn focused_card(rig: &Rig) -> usize {
    focus::focused(rig.front_screen()).unwrap().row
}

#[test]
fn nobody_moves_the_cursor_on_anothers_cards_or_takes_one() {
    let mut rig = at_second_players_cards(|rig| rig.press_on(1, "RB"));
    let waiting = rig.state();
    let second_card = rig.place_of(Action::Choose, "", 1);

    for key in [KeyD, ArrowRight, Enter, Space, Digit1, Numpad2, KeyR, KeyX] {
        rig.tap(key);
    }
    rig.tilt_on(2, Vec2::x());
    rig.press_on(2, "A");
    rig.click_at(second_card);
    rig.touch_at(second_card);
    assert_eq!(rig.state(), waiting);
    assert_eq!(focused_card(&rig), 0);
}

#[test]
fn a_held_stick_and_mashing_by_others_do_not_hold_the_chooser_up() {
    let mut rig = at_second_players_cards(|rig| rig.press_on(1, "RB"));
    rig.tilt_on(2, Vec2::x());
    rig.tilt_on(1, Vec2::x());
    assert_eq!(focused_card(&rig), 1);

    rig.tap(Space);
    rig.press_on(1, "A");
    assert_eq!(rig.state().phase, Phase::Playing);
}

#[test]
fn each_half_of_the_keyboard_chooses_only_its_own_cards() {
    let mut rig = at_second_players_cards(|rig| rig.tap(KeyJ));
    for key in [KeyD, Space, Digit1] {
        rig.tap(key);
    }
    assert_eq!(rig.state().phase, Phase::Choosing);
    assert_eq!(focused_card(&rig), 0);

    rig.tap(ArrowRight);
    assert_eq!(focused_card(&rig), 1);
    rig.tap(Enter);
    assert_eq!(rig.state().phase, Phase::Playing);
}

#[test]
fn a_chooser_whose_pad_has_gone_can_be_sent_away_and_the_run_goes_on() {
    let mut rig = at_second_players_cards(|rig| rig.press_on(1, "RB"));
    rig.send([Input::PadUnplugged(1)]);
    assert_eq!(rig.state().phase, Phase::Paused);

    rig.click(Action::Open, "seats", 0);
    rig.click(Action::LeaveSeat, "", 1);
    rig.tap(Escape);
    rig.tap(Escape);
    rig.until(10, |rig| rig.state().phase == Phase::Playing);
    assert_eq!(rig.seat_numbers(), [1]);
}

#[test]
fn a_bot_chooses_its_own_cards_before_any_frame_shows_them() {
    let mut rig = Rig::playing("survivors", 1, &[]);
    rig.on_players_page(Action::SeatBot, 1);
    for _ in 0..200 {
        assert_eq!(rig.state().phase, Phase::Playing);
        rig.frames(1);
    }
    assert_eq!(rig.seat_numbers(), [1, 2]);
}

#[test]
fn one_player_who_goes_on_mashing_does_not_keep_the_end_card_from_another() {
    let mut rig = with_pads(Rig::playing("starter", 1, &["Rules.seconds=1"]), 1);
    rig.until(600, |rig| rig.state().phase == Phase::Over);
    for _ in 0..10 {
        rig.tap(KeyW);
        rig.frames(10);
    }
    rig.press_on(1, "A");
    assert_eq!(rig.state().phase, Phase::Playing);
}

#[test]
fn a_friend_who_goes_on_biting_does_not_undo_a_pause() {
    let mut rig = with_pads(Rig::playing("rat-rumble", 1, &["Waves.first_speed=0"]), 1);
    rig.tap(Escape);
    for _ in 0..10 {
        rig.press_on(1, "A");
        rig.frames(10);
    }
    assert_eq!(rig.state().phase, Phase::Paused);

    rig.frames(60);
    rig.press_on(1, "A");
    assert_eq!(rig.state().phase, Phase::Playing);

    // The player who pauses need not wait.
    rig.tap(Escape);
    rig.tap(Space);
    assert_eq!(rig.state().phase, Phase::Playing);
}
