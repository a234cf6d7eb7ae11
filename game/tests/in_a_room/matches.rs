//! Starting a run is the host's, for everyone, and no machine can go off to another by itself.

use arcade::{
    internals::{app::room::RoomFault, saves::Setting},
    net::{Ending, Refusal},
};

use super::*;

fn at_game_over() -> Friends {
    let mut friends = Friends::playing("starter", 2, NEAR, &["Rules.seconds=2"]);
    let is_over = |rig: &Rig| rig.state().phase == Phase::Over;
    friends.until(|friends| friends.rigs.iter().all(is_over));
    friends.frames(90);
    friends
}

#[test]
fn playing_again_is_the_hosts_and_a_guest_is_told_so() {
    let mut friends = at_game_over();
    friends[GUEST].click(Action::Restart, "", 0);
    friends.frames(30);
    friends[GUEST].assert_shows("Only the host");
    assert_eq!(friends[GUEST].state().phase, Phase::Over);

    friends[HOST].click(Action::Restart, "", 0);
    friends.until(|friends| friends[GUEST].state().phase == Phase::Playing);
    friends.until(|friends| friends[GUEST].listed_runs().len() == 2);
    for record in friends[GUEST].listed_runs() {
        friends[GUEST].assert_verifies(&record);
    }
}

#[test]
fn a_restart_in_mid_run_keeps_the_last_run_up_to_its_last_tick() {
    let mut friends = starter(FAR);
    friends[HOST].down(KeyD);
    friends.frames(100);
    let reached = friends[GUEST].confirmed_tick();
    friends.start();
    friends.until(|friends| friends[GUEST].confirmed_tick() < reached);

    let last = friends[GUEST].listed_runs().pop().unwrap();
    assert!(last.tick >= reached);
    friends[GUEST].assert_verifies(&last);
}

#[test]
fn escape_at_the_end_does_not_end_the_room() {
    let mut friends = at_game_over();
    friends[HOST].strike_key(Escape);
    friends.frames(30);
    assert!(friends[HOST].arcade.menus.top().is_some());
    assert_eq!(friends[GUEST].room().members.len(), 2);
}

#[test]
fn once_the_host_has_left_the_run_goes_on_and_a_guest_can_start_the_next() {
    let mut friends = starter(NEAR);
    friends.rigs.remove(HOST).leave_room();
    friends.until(|friends| friends[0].room().is_host && seats_in_play(friends) == [2]);

    let reached = friends[0].confirmed_tick();
    friends.start();
    assert!(friends[0].confirmed_tick() < reached + 30);
    assert_eq!(seats_in_play(&friends), [2]);
}

#[test]
fn a_guest_who_is_removed_is_told_why_and_keeps_the_run() {
    let mut friends = starter(NEAR);
    let guest = friends[HOST].room().members[GUEST].id;
    let arcade = &mut friends[HOST].arcade;
    room::remove(guest, &mut arcade.runs, &mut arcade.services);
    friends.frames(30);

    let fault = RoomFault::Net(Ending::Refused(Refusal::Removed));
    assert_eq!(friends[GUEST].arcade.services.rooms.fault, Some(fault));
    assert_eq!(friends[GUEST].state().phase, Phase::Paused);
    assert_eq!(seats_in_play(&friends), [1]);
}

#[test]
fn a_replay_a_link_and_a_designers_save_leave_a_rooms_run_alone() {
    let mut friends = starter(NEAR);
    let (replay, _) = support::record(support::library(), &support::setup("starter", 1, 1, &[]), 5);
    let guest = &mut friends[GUEST];
    guest.arcade.open_file("old.replay", Ok(replay));
    guest
        .arcade
        .open_url("https://example.org/?game=crowd-dash");
    guest.frames(1);
    guest.assert_shows("cannot be done in a room");

    guest
        .arcade
        .reload(support::load_playable(support::files()));
    guest.frames(1);
    guest.assert_shows("when the host next starts");
    assert_eq!(friends.assert_agree().game, "starter");
}

#[test]
fn a_lowered_speed_does_not_slow_a_room_and_the_player_is_told() {
    let mut friends = Friends::playing("starter", 1, NEAR, &[]);
    let mut slow = newcomer();
    let saves = &mut slow.arcade.services.saves;
    saves.change_profile(|profile| profile.options.set(Setting::Speed, 50));
    friends.join(slow, false);
    friends.until_playing();
    friends[GUEST].assert_shows("full speed");

    let before = friends[GUEST].state().tick;
    friends.frames(60);
    assert!(friends[GUEST].state().tick >= before + 55);
}

#[test]
fn versus_does_not_start_for_a_host_who_is_alone() {
    let mut friends = Friends::on_lines_of(NEAR);
    friends.host(newcomer());
    friends.choose("rat-rumble", None, true);
    let arcade = &mut friends[HOST].arcade;
    room::start(&mut arcade.runs, &mut arcade.services).unwrap();
    friends.frames(30);
    friends[HOST].assert_shows("More players");
    assert!(!friends[HOST].arcade.runs.is_shared());
}
