//! A machine that stops playing is away, and the run goes on for the others.

use game::{
    crowd_dash::rules::DashRules, rat_rumble::rules::player::change_player,
    survivors::rules::world::World,
};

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

/// A round of versus that is held open, since the guest has paused.
fn waiting_for_the_rival() -> Friends {
    let mut friends = Friends::on_lines_of(NEAR);
    friends.host(newcomer());
    friends.choose("rat-rumble", None, true);
    friends.join(newcomer(), false);
    friends.start();
    friends.until(|friends| friends[HOST].state().phase == Phase::Playing);
    friends.frames(30);
    friends[GUEST].strike_key(Escape);
    friends.frames(120);
    assert!(friends[HOST].run().awaited().has(seat(2)));
    friends
}

#[test]
fn a_rival_who_pauses_is_told_that_the_round_waits() {
    let friends = waiting_for_the_rival();
    friends[GUEST].assert_shows("The round waits for");
    friends[GUEST].assert_hides("The run goes on");
}

#[test]
fn nobody_waits_for_a_rival_who_has_left_for_good() {
    let mut friends = waiting_for_the_rival();
    friends.rigs.remove(GUEST).leave_room();
    friends.frames(30);
    assert_eq!(friends[HOST].run().progress().rounds_ended, 1);
    friends.assert_agree();
}

#[test]
fn someone_who_goes_on_alone_while_down_gets_up_in_the_others_place() {
    let mut friends = Friends::playing("rat-rumble", 2, NEAR, &["Waves.first_speed=0"]);
    friends.until(|friends| friends[HOST].state().phase == Phase::Playing);
    friends.frames(30);
    let guest = friends[HOST].room().members[GUEST].id;
    let arcade = &mut friends[HOST].arcade;
    room::remove(guest, &mut arcade.runs, &mut arcade.services);
    friends.frames(30);

    let rig = &mut friends[GUEST];
    change_player(rig.graph_mut(), seat(2), |rat| {
        rat.state.hp = 0;
        rat.state.is_down = true;
    });
    rig.arcade.runs.set_paused(false, &mut rig.arcade.services);
    rig.until(600, |rig| !rig.run().seats().taken().has(seat(1)));
    assert_eq!(rig.run().rules().stand_in(), Some(seat(2)));
}

#[test]
fn a_stand_in_is_told_why_they_are_up() {
    let mut friends = Friends::playing("crowd-dash", 2, NEAR, &["Rules.hitbox_share=1"]);
    friends[GUEST].hand_to_bot(Skill::Expert);
    let is_host_down = |friends: &Friends| {
        let rules = friends[HOST].graph().only::<DashRules>().unwrap();
        rules.state.team[seat(1)].is_down()
    };
    friends.until(is_host_down);
    friends.frames(10);

    let session = friends[GUEST].arcade.runs.session.as_mut();
    session.unwrap().autopilot = None;
    friends[GUEST].arcade.set_hidden(true);
    friends.until(|friends| !is_host_down(friends));
    friends.frames(2);
    friends[HOST].assert_shows("You are up until your friend is back");
}

#[test]
fn a_pause_card_shows_the_players_own_hero_although_it_is_away_or_the_room_has_closed() {
    let mut friends = Friends::playing("survivors", 2, NEAR, &["Rules.free_cards=1"]);
    friends.until(|friends| friends[GUEST].state().phase == Phase::Choosing);
    friends[GUEST].arcade.runs.session.as_mut().unwrap().choice = 2;
    friends.until(|friends| friends[GUEST].state().phase == Phase::Playing);
    let world = World::of(friends[GUEST].graph()).unwrap();
    let hero = world.seen_from(seat(2)).unwrap().hero_name().to_owned();
    assert_ne!(hero, world.hero_name());

    friends[GUEST].strike_key(Escape);
    friends.until(|friends| seats_in_play(friends) == [1]);
    friends.frames(20);
    friends[GUEST].assert_shows(&format!("{hero}: damage dealt"));

    friends.network.stop_relay();
    friends.until(|friends| friends[GUEST].arcade.runs.room.is_none());
    friends.frames(20);
    friends[GUEST].assert_shows(&format!("{hero}: damage dealt"));
}

#[test]
fn a_player_keeps_their_marker_while_their_only_friend_is_away() {
    let mut friends = Friends::playing("rat-rumble", 2, NEAR, &[]);

    friends[GUEST].strike_key(Escape);
    friends.until(|friends| seats_in_play(friends) == [1]);
    friends.frames(20);

    let session = friends[HOST].arcade.runs.session.as_ref().unwrap();
    assert!(session.run.seats().is_alone());
    assert!(session.screens.players.is_shown);
}
