//! A machine that stops playing is away, and the run goes on for the others.

use super::*;

/// Fails unless the guest's seat leaves the run, while both machines go on confirming it.
#[track_caller]
fn assert_guest_is_away(friends: &mut Friends) {
    friends.frames(20);
    assert_eq!(seats_in_play(friends), [1]);
    let before = friends[GUEST].confirmed_tick();
    friends.frames(60);
    assert!(friends[GUEST].confirmed_tick() >= before + 55);
}

#[track_caller]
fn assert_guest_is_back(friends: &mut Friends) {
    friends.frames(40);
    assert_eq!(seats_in_play(friends), [1, 2]);
}

#[test]
fn a_pause_a_menu_an_unplugged_pad_and_a_hidden_window_are_each_away() {
    let mut friends = starter(NEAR);
    friends[GUEST].strike_key(Escape);
    assert_guest_is_away(&mut friends);
    friends[GUEST].click(Action::Open, "seats", 0);
    friends.frames(12 * 60);
    assert_guest_is_away(&mut friends);
    assert!(!friends[GUEST].arcade.is_moving());
    assert!(friends[HOST].room().members[GUEST].is_connected);
    friends[GUEST].strike_key(Escape);
    friends[GUEST].strike_key(Escape);
    assert_guest_is_back(&mut friends);

    friends[GUEST].arcade.input(Input::PadUnplugged(0));
    assert_guest_is_away(&mut friends);
    friends[GUEST].strike_key(Escape);
    assert_guest_is_back(&mut friends);

    friends[GUEST].arcade.set_hidden(true);
    assert_guest_is_away(&mut friends);
    friends[GUEST].arcade.set_hidden(false);
    assert_guest_is_back(&mut friends);
    friends.assert_agree();
}

#[test]
fn losing_the_focus_only_lets_go_of_the_keys() {
    let mut friends = starter(NEAR);
    friends[GUEST].down(KeyD);
    friends.until(|friends| driven(friends) == [2]);
    friends[GUEST].arcade.input(Input::FocusLost);
    assert_guest_is_back(&mut friends);
    assert_eq!(driven(&friends), [0_u8; 0]);
}

#[test]
fn of_two_at_a_machine_only_the_one_whose_pad_has_gone_stays_away() {
    let mut friends = starter(NEAR);
    friends[GUEST].strike(Key::pad("RB").on(1));
    friends.until(|friends| seats_in_play(friends) == [1, 2, 3]);
    friends[GUEST].arcade.input(Input::PadUnplugged(1));
    assert_guest_is_away(&mut friends);

    friends[GUEST].strike_key(Escape);
    assert_guest_is_back(&mut friends);
    friends[GUEST].strike(Key::pad("A").on(2));
    friends.until(|friends| seats_in_play(friends) == [1, 2, 3]);
}

#[test]
fn with_everyone_paused_the_run_stands_still_and_nothing_is_drawn() {
    let mut friends = starter(NEAR);
    for rig in &mut friends.rigs {
        rig.strike_key(Escape);
    }
    friends.frames(90);
    let paused_at = friends[HOST].confirmed_tick();
    friends.frames(60);
    assert_eq!(friends[HOST].confirmed_tick(), paused_at);
    assert!(!friends[HOST].arcade.is_moving());

    friends[GUEST].strike_key(Escape);
    friends.until(|friends| seats_in_play(friends) == [2]);
}
