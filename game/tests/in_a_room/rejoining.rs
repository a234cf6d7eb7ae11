//! A machine that was cut off, killed or put wrong comes back to its seat, with one record of the run.

use arcade::internals::saves::transfer;

use super::*;

const KEYS: &str = "rooms.txt";

/// A match in which both have played long enough to have saved it.
fn under_way() -> Friends {
    let mut friends = starter(NEAR);
    friends[GUEST].down(KeyD);
    friends.until(|friends| !friends[GUEST].listed_runs().is_empty());
    friends[GUEST].up(KeyD);
    friends.frames(5);
    friends
}

#[track_caller]
fn assert_is_back_with_one_record(friends: &mut Friends, place: usize) {
    friends.until(|friends| friends[place].is_playing_in_room());
    friends.until(|friends| seats_in_play(friends) == [1, 2]);
    assert_eq!(friends[place].own_seats(), [2]);
    friends.assert_agree();

    friends[place].leave_room();
    let runs = friends[place].listed_runs();
    assert_eq!(runs.len(), 1);
    friends[place].assert_verifies(&runs[0]);
}

#[test]
fn a_guest_who_is_cut_off_for_thirty_seconds_stalls_nobody() {
    let mut friends = under_way();
    let before = friends[HOST].confirmed_tick();
    friends.lines[GUEST].cut();
    friends.frames(30 * 60);
    assert!(friends[HOST].confirmed_tick() > before + 29 * 60);
    assert_eq!(seats_in_play(&friends), [1]);

    friends.lines[GUEST].mend();
    assert_is_back_with_one_record(&mut friends, GUEST);
}

#[test]
fn a_killed_game_finds_its_ticket_even_while_its_old_line_looks_open() {
    let mut friends = under_way();
    friends.lines[GUEST].cut();
    let storage = friends.rigs.remove(GUEST).storage.copy();
    let mut again = Rig::launcher(&storage);
    again.click(Action::Open, "online", 0);
    again.assert_shows("relay.test");

    let calendar = &mut again.arcade.services.saves.calendar;
    calendar.fixed = Some(calendar.now() + 60_000);
    friends.join_as("Guest 1", again, false);
    assert_is_back_with_one_record(&mut friends, GUEST);
    assert_eq!(storage.file(KEYS), None);
}

#[test]
fn a_reloaded_page_comes_back_by_its_key() {
    let mut friends = under_way();
    let key = friends[GUEST].arcade.rejoin_key().unwrap();
    let storage = friends.rigs.remove(GUEST).storage;
    friends.plug_in(Rig::launcher(&storage));
    friends[GUEST].arcade.rejoin(&key);
    assert_is_back_with_one_record(&mut friends, GUEST);
}

#[test]
fn a_second_window_on_the_same_saves_is_a_second_player() {
    let mut friends = under_way();
    let second = Rig::launcher(&friends[GUEST].storage);
    let second = friends.join_as("Guest 1", second, false);
    friends.until_playing();
    assert_eq!(friends[GUEST].own_seats(), [2]);
    assert_eq!(friends[second].own_seats(), [3]);
}

#[test]
fn an_exported_save_holds_no_ticket() {
    let mut friends = under_way();
    let key = friends[GUEST].arcade.rejoin_key().unwrap();
    let ticket = key.split('\t').nth(3).unwrap();
    let kept = friends[GUEST].storage.file(KEYS).unwrap();
    assert!(String::from_utf8_lossy(&kept).contains(ticket));

    let exported = transfer::export(&mut friends[GUEST].arcade.services.saves).unwrap();
    let export = friends[GUEST].storage.file(&exported.place).unwrap();
    assert!(!String::from_utf8_lossy(&export).contains(ticket));
}

#[test]
fn a_difference_is_said_aloud_and_mended_and_leaves_both_replays() {
    let mut friends = under_way();
    let membership = friends[GUEST].arcade.runs.room.as_mut().unwrap();
    let graph = &mut membership.peer_mut().confirmed_mut().unwrap().scene.graph;
    support::script::<game::starter::rules::StarterRules>(graph)
        .state
        .score += 1;

    friends.until(|friends| friends.rigs.iter().all(|rig| rig.shows("disagreed")));
    friends.frames(120);
    friends.assert_agree();
    friends[GUEST].leave_room();
    let runs = friends[GUEST].listed_runs();
    assert_eq!(runs.len(), 2);
    friends[GUEST].assert_verifies(&runs[0]);
    assert!(runs[1].has_replay());
}
