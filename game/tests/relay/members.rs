//! Joining, seats, the host, and coming back.

use super::*;

#[test]
fn seats_go_to_whoever_asks_first_and_the_rest_watch() {
    let mut party = Party::of(1);
    let pair = party.join(introduction("Pair", 2));
    let late = party.join(introduction("Late", 2));
    let last = party.join(introduction("Last", 1));
    assert_eq!(party[pair].client.seats(), [1, 2]);
    assert_eq!(party[late].client.seats(), [3]);
    assert!(party[last].client.seats().is_empty());

    party[pair].client.free_seat(1);
    party[last].client.want_seats(1);
    party.settle();
    assert_eq!(party[pair].client.seats(), [2]);
    assert_eq!(party[last].client.seats(), [1]);
}

#[test]
fn a_late_joiner_learns_what_is_played_and_gets_rows_from_before_it_came() {
    let mut party = Party::playing(1);
    party[0].client.describe(b"the pit".to_vec());
    party.run(ms(10_000));
    let joined_at = party[0].next_tick();
    let watcher = party.join(introduction("Watcher", 0));

    assert_eq!(party[watcher].client.roster().about, b"the pit");
    assert_eq!(
        party[watcher].events,
        [Event::Begun {
            match_number: 1,
            by: party[0].id()
        }]
    );
    assert!(party[watcher].rows[0].0 < joined_at - 60);
}

#[test]
fn only_the_host_begins_describes_and_removes() {
    let mut party = Party::of(3);
    let third = party[2].id();
    party[1].client.begin();
    party[1].client.describe(vec![1]);
    party[1].client.remove(third);
    party.settle();

    assert_eq!(party[0].client.match_number(), 0);
    assert!(party[0].client.roster().about.is_empty());
    assert_eq!(party[0].client.roster().members.len(), 3);
}

#[test]
fn a_removed_member_loses_its_seat_and_its_ticket_stays_out() {
    let mut party = Party::playing(2);
    let second = party[1].id();
    party[0].client.remove(second);
    party.settle();
    assert_eq!(*party[1].client.status(), refused(Refusal::Removed));
    assert_eq!(party[0].last_row()[1], SeatInRow::Empty);

    let again = party.join(Introduction {
        ticket: party[1].client.ticket(),
        ..introduction("P1", 1)
    });
    assert_eq!(*party[again].client.status(), refused(Refusal::Removed));
}

#[test]
fn when_the_host_leaves_the_match_goes_on_under_whoever_joined_next() {
    let mut party = Party::playing(3);
    party[0].client.leave();
    party.settle();
    assert!(party[1].client.is_host());
    assert_eq!(
        party[2].last_row()[..3],
        [SeatInRow::Empty, walking(1), walking(2)]
    );
}

#[test]
fn a_member_that_is_cut_off_for_thirty_seconds_stalls_nobody_and_comes_back_with_every_row() {
    let mut party = Party::playing(2);
    party[0].line.cut();
    party.run(ms(30_000));
    assert_eq!(*party[0].client.status(), Status::Reconnecting);
    assert!(party[1].next_tick() > 30 * 60);
    assert_eq!(party[1].last_row()[0], SeatInRow::Away);
    assert!(party[1].client.is_host());

    party[0].line.mend();
    party.run(ms(1000));
    assert_eq!(party[0].rows, party[1].rows);
    assert_eq!(party[1].last_row()[0], walking(0));
}

#[test]
fn a_frozen_member_is_shown_as_away_and_plays_on_when_it_thaws() {
    let mut party = Party::playing(2);
    party[1].is_frozen = true;
    party.run(ms(30_000));
    assert!(party[0].client.roster().members[1].is_away);

    party[1].is_frozen = false;
    party.run(ms(1200));
    assert!(!party[0].client.roster().members[1].is_away);
    assert_eq!(party[0].last_row()[1], walking(1));
}

#[test]
fn a_ticket_replaces_a_connection_that_still_looks_open() {
    let mut party = Party::of(2);
    let new = party.join(Introduction {
        ticket: party[1].client.ticket(),
        ..introduction("New", 1)
    });
    assert_eq!(party[new].id(), party[1].id());
    assert_eq!(*party[1].client.status(), refused(Refusal::Replaced));
}

#[test]
fn a_name_takes_over_a_lost_members_seat_but_never_a_connected_ones() {
    let mut party = Party::playing(2);
    let namesake = party.join(introduction("P1", 1));
    assert_eq!(party[namesake].client.seats(), [2]);

    drop(party.machines.remove(1));
    let watcher = party.join(introduction("P1", 0));
    let back = party.join(introduction("P1", 1));
    assert!(party[watcher].client.seats().is_empty());
    assert_eq!(party[back].client.seats(), [1]);
}

#[test]
fn a_room_closes_once_its_lost_members_have_expired() {
    let mut party = Party::of(1);
    let invitation = party[0].client.invitation().unwrap();
    party.machines.clear();
    party.run(limits::MEMBER_KEPT - ms(5000));
    party.join_at(&invitation, introduction("P0", 1));
    assert_eq!(*party[0].client.status(), Status::Connected);

    party.machines.clear();
    party.run(limits::MEMBER_KEPT + ms(2000));
    party.join_at(&invitation, introduction("P0", 1));
    party.run(limits::WRONG_CODE_DELAY);
    assert_eq!(*party[0].client.status(), refused(Refusal::NoSuchRoom));
}

#[test]
fn the_hosts_hashes_reach_everyone_and_the_others_reach_the_host_alone() {
    let mut party = Party::playing(3);
    let stamp = Stamp {
        match_number: 1,
        tick: 5,
    };
    for place in 0..3 {
        party[place].events.clear();
        party[place].client.send_hash(stamp, place as u64);
    }
    party.settle();

    let from = |place: usize| Event::Hash {
        member: party[place].id(),
        stamp,
        hash: place as u64,
    };
    assert_eq!(party[0].events, [from(1), from(2)]);
    assert_eq!(party[2].events, [from(0)]);
}

#[test]
fn a_relay_that_stops_says_so_and_one_that_is_killed_is_given_up_in_the_end() {
    let mut party = Party::of(1);
    party.network.stop_relay();
    party.settle();
    assert_eq!(*party[0].client.status(), refused(Refusal::Stopping));

    let mut party = Party::of(1);
    party.network.kill_relay();
    party.settle();
    assert_eq!(*party[0].client.status(), Status::Reconnecting);
    party.run(limits::REDIAL_PATIENCE);
    assert_eq!(*party[0].client.status(), Status::Ended(Ending::Lost));
}
