//! Each machine drives its own seats, sees them move at once, and agrees with the others.

use arcade::{
    RoomLaunch,
    internals::{app::Request, ui::focus},
    net::Loopback,
};

use super::*;

#[test]
fn bots_on_two_machines_play_each_game_to_one_state_over_a_poor_line() {
    for game in support::games() {
        let mut friends = Friends::playing(game, 2, FAR, &[]);
        for rig in &mut friends.rigs {
            rig.hand_to_bot(Skill::Expert);
        }
        friends.frames(240);
        let state = friends.assert_agree();
        assert_eq!(state.players.len(), 2, "{game}");
        friends[GUEST].assert_hides("disagreed");
    }
}

#[test]
fn an_own_move_shows_on_the_next_frame_and_reaches_the_other_later() {
    let mut friends = starter(FAR);
    friends.frames(120);
    let before = across(&friends[GUEST], 2);
    friends[GUEST].down(KeyD);
    friends.frames(1);
    assert!(across(&friends[GUEST], 2) > before);
    assert_eq!(across(&friends[HOST], 2), before);

    friends.until(|friends| across(&friends[HOST], 2) > before);
    assert_eq!(driven(&friends), [2]);
}

#[test]
fn a_second_player_at_a_machine_joins_and_the_first_leaves_in_mid_run() {
    let mut friends = starter(FAR);
    friends[GUEST].down(KeyD);
    friends.frames(5);
    friends[GUEST].up(KeyD);
    friends[GUEST].strike(Key::pad("RB").on(1));
    friends.until(|friends| seats_in_play(friends) == [1, 2, 3]);

    let tilt = Input::Sticks(1, [Vec2::x(), Vec2::zeros()]);
    friends[GUEST].arcade.input(tilt);
    friends.until(|friends| driven(friends) == [3]);

    friends[GUEST].arcade.services.seating.leave(seat(2));
    friends.until(|friends| seats_in_play(friends) == [1, 3]);
    friends.frames(60);
    assert_eq!(friends[GUEST].own_seats(), [3]);
    assert_eq!(driven(&friends), [3]);
}

#[test]
fn two_machines_that_ask_for_the_same_seat_each_get_one() {
    let mut friends = starter(FAR);
    friends[HOST].strike_key(KeyJ);
    friends[GUEST].strike_key(KeyJ);
    friends.until(|friends| seats_in_play(friends).len() == 4);

    friends[GUEST].down(ArrowRight);
    friends.until(|friends| driven(friends).len() == 1);
    assert_eq!(driven(&friends)[0], friends[GUEST].own_seats()[1]);
}

#[test]
fn a_late_joiner_gets_a_seat_and_a_watcher_drives_nothing_until_they_ask_for_one() {
    let mut friends = starter(NEAR);
    friends[HOST].down(KeyW);
    friends.frames(100);
    friends[HOST].up(KeyW);
    let watcher = friends.join(newcomer(), true);
    friends.join(newcomer(), false);
    friends.until_playing();

    friends[watcher].down(KeyD);
    friends.frames(30);
    assert_eq!(seats_in_play(&friends), [1, 2, 3]);
    assert_eq!(driven(&friends), [0_u8; 0]);
    friends.assert_agree();

    let arcade = &mut friends[watcher].arcade;
    room::set_watching(false, &mut arcade.runs, &mut arcade.services);
    friends.until(|friends| driven(friends) == [4]);

    let arcade = &mut friends[watcher].arcade;
    room::set_watching(true, &mut arcade.runs, &mut arcade.services);
    friends.frames(60);
    assert_eq!(seats_in_play(&friends), [1, 2, 3]);
    assert!(friends[watcher].room().is_watching);
}

#[test]
fn anothers_cards_show_with_no_cursor_and_only_their_owner_can_take_one() {
    let mut friends = Friends::playing("survivors", 1, NEAR, &["Rules.xp_base=1000"]);
    friends.join(newcomer(), false);
    let is_choosing = |rig: &Rig| rig.state().phase == Phase::Choosing;
    friends.until(|friends| friends.rigs.iter().all(is_choosing));
    friends.frames(60);
    assert_eq!(friends[HOST].run().rules().chooser(), Some(seat(2)));
    assert!(focus::focused(friends[HOST].front_screen()).is_none());

    friends[HOST].click(Action::Choose, "", 0);
    friends[HOST].strike_key(Digit1);
    friends.frames(30);
    assert!(is_choosing(&friends[GUEST]));

    friends[GUEST].strike_key(Enter);
    friends.frames(30);
    assert_eq!(friends[HOST].state().phase, Phase::Playing);
}

#[test]
fn a_choice_that_was_meant_for_one_hand_never_lands_on_the_next() {
    let mut friends = Friends::playing("survivors", 1, FAR, &["Rules.xp_base=1000"]);
    friends.join(newcomer(), false);
    friends.until(|friends| friends[GUEST].state().phase == Phase::Choosing);
    friends.frames(60);
    let first_hand = friends[GUEST].texts();

    // This asks for more heroes, and the second press comes while the first is on its way.
    friends[GUEST].strike_key(KeyR);
    friends.frames(2);
    friends[GUEST].strike_key(Digit1);
    friends.frames(180);
    assert_eq!(friends[GUEST].state().phase, Phase::Choosing);
    assert_ne!(friends[GUEST].texts(), first_hand);
}

#[test]
fn each_bite_is_heard_once_on_both_machines_however_often_it_is_played_again() {
    let mut friends = Friends::playing("rat-rumble", 2, FAR, &["Waves.first_speed=0"]);
    for rig in &mut friends.rigs {
        rig.listen();
    }
    for bite in 0..6 {
        // The guest's swerving makes the host roll back over its own bites, and the other way round.
        let swerve = [KeyA, KeyD][bite % 2];
        friends[GUEST].down(swerve);
        friends[bite % 2].strike_key(Space);
        friends.frames(5);
        friends[GUEST].up(swerve);
        friends.frames(55);
    }
    assert_eq!(friends[HOST].times_played("bite"), 6);
    assert_eq!(friends[GUEST].times_played("bite"), 6);
}

#[test]
fn a_pad_rumbles_only_for_its_own_player() {
    let mut friends = Friends::playing("rat-rumble", 1, NEAR, &[]);
    let watcher = friends.join(newcomer(), true);
    let has_rumbled = |rig: &Rig| {
        let mut requests = rig.arcade.services.requests.iter();
        requests.any(|request| matches!(request, Request::Rumble { .. }))
    };
    friends.until(|friends| has_rumbled(&friends[HOST]));
    friends.frames(30);
    assert!(friends[watcher].run().progress().damage_taken > 0);
    assert!(!has_rumbled(&friends[watcher]));
}

#[test]
fn a_host_from_the_command_line_starts_versus_once_its_players_have_come() {
    let mut friends = Friends::on_lines_of(NEAR);
    let launch = Launch {
        versus: true,
        players: Some(3),
        bot: Some(Skill::Expert),
        ..Launch::default()
    };
    let hosting = RoomLaunch::Host(Some(Loopback::ADDRESS.into()));
    friends.launch(support::files(), hosting, launch);
    let invitation = friends[HOST].room().invitation.clone().unwrap();

    for _ in 0..2 {
        assert!(!friends[HOST].arcade.runs.is_shared());
        let launch = Launch {
            bot: Some(Skill::Novice),
            ..Launch::default()
        };
        friends.launch(
            support::files(),
            RoomLaunch::Join(invitation.to_string()),
            launch,
        );
    }
    friends.until_playing();
    friends.until(|friends| driven(friends) == [1, 2, 3]);
    assert!(friends[GUEST].run().setup.versus);
    friends.assert_agree();
}
