//! Peers who come late, go missing and come back, and a relay that goes.

use arcade::net::{Ending, Refusal, Status};

use super::*;
use crate::support::seat;

const GAME: &str = "rat-rumble";

fn seats_in_play(room: &Room) -> usize {
    room.machines[0].run().seats().taken().len()
}

#[test]
fn a_late_joiner_takes_a_seat_and_has_the_replay_from_the_first_tick() {
    for game in support::games() {
        let mut room = Room::playing(&setup(game, 1), GOOD_LINE);
        room.play(240);
        room.join(guest("late", 1));
        room.until(|room| seats_in_play(room) == 2);

        room.assert_all_agree();
        assert!(room.machines[1].confirmed[0].0 > 300);
        assert!(room.machines[1].replay_file() == room.machines[0].replay_file());
    }
}

#[test]
fn a_watcher_follows_the_run_and_is_never_asked_for_a_command() {
    let mut room = Room::playing(&setup(GAME, 2), BAD_LINE);
    room.join(guest("watcher", 0));
    room.until_all_play();

    room.assert_all_agree();
    assert_eq!(seats_in_play(&room), 2);
    assert_eq!(room.machines[2].asked_at, None);
}

/// Lets 30 seconds pass with the second player gone, and fails unless the first has played through them.
#[track_caller]
fn assert_half_a_minute_stalls_nobody(room: &mut Room) {
    room.machines[0].peer.start_measuring();
    room.wait(30);
    let statistics = room.machines[0].peer.statistics().unwrap();
    assert!(statistics.confirmed_ticks >= 1795, "{statistics:?}");
    assert!(statistics.shown_at_once >= 1795, "{statistics:?}");
    assert_eq!(seats_in_play(room), 1);
    assert!(room.machines[0].peer.away_seats().has(seat(2)));
}

#[track_caller]
fn assert_second_player_comes_back(room: &mut Room) {
    room.until(|room| seats_in_play(room) == 2);
    room.assert_all_agree();
    assert_eq!(room.machines[1].peer.seats(), SeatSet::from_iter([seat(2)]));
    assert_eq!(seats_in_play(room), 2);
}

#[test]
fn a_frozen_peer_stalls_nobody_and_catches_up_on_every_tick() {
    let mut room = Room::playing(&setup(GAME, 2), GOOD_LINE);
    room.machines[1].is_frozen = true;
    assert_half_a_minute_stalls_nobody(&mut room);

    room.machines[1].is_frozen = false;
    assert_second_player_comes_back(&mut room);
    assert_eq!(room.machines[1].confirmed, room.machines[0].confirmed);
}

#[test]
fn catching_up_is_spread_over_frames() {
    let mut room = Room::playing(&setup("survivors", 2), GOOD_LINE);
    room.machines[1].is_frozen = true;
    room.wait(40);

    room.machines[1].is_frozen = false;
    room.frame();
    assert_eq!(room.machines[1].peer.activity(), Activity::CatchingUp);
    assert_second_player_comes_back(&mut room);
}

#[test]
fn a_peer_that_is_cut_off_guesses_for_a_second_and_later_rejoins() {
    let mut room = Room::playing(&setup(GAME, 2), GOOD_LINE);
    room.machines[1].line.cut();
    assert_half_a_minute_stalls_nobody(&mut room);
    let cut_off = &room.machines[1];
    assert_eq!(cut_off.shown.as_ref().unwrap().ticks(), cut_off.tick() + 60);

    cut_off.line.mend();
    assert_second_player_comes_back(&mut room);
}

#[test]
fn a_peer_that_has_missed_more_rows_than_the_relay_keeps_leaps_to_the_present() {
    let mut room = Room::playing(&setup(GAME, 2), GOOD_LINE);
    room.machines[1].line.cut();
    room.wait(55);

    room.machines[1].line.mend();
    assert_second_player_comes_back(&mut room);
    assert_eq!(room.machines[1].jumps, 1);
}

#[test]
fn a_killed_peer_gets_its_seat_back_by_its_name() {
    let mut room = Room::playing(&setup(GAME, 2), GOOD_LINE);
    room.machines.pop();
    assert_half_a_minute_stalls_nobody(&mut room);

    room.join(guest("guest 1", 1));
    assert_second_player_comes_back(&mut room);
}

#[test]
fn the_run_goes_on_when_its_host_leaves_and_can_still_be_joined() {
    let mut room = Room::playing(&setup(GAME, 3), GOOD_LINE);
    room.machines.remove(0).peer.client_mut().leave();
    room.until(|room| seats_in_play(room) == 2);
    assert!(room.machines[0].peer.client().is_host());

    room.join(guest("late", 1));
    room.until(|room| seats_in_play(room) == 3);
    room.assert_all_agree();
}

#[test]
fn a_run_stands_still_while_its_only_player_is_away() {
    let mut room = Room::playing(&setup(GAME, 1), BAD_LINE);
    room.machines[0].peer.set_away(SeatSet::ALONE);
    room.wait(2);
    let tick = room.machines[0].tick();
    room.wait(10);
    assert_eq!(room.machines[0].tick(), tick);
    assert_eq!(room.machines[0].shown.as_ref().unwrap().ticks(), tick);

    room.machines[0].peer.set_away(SeatSet::default());
    room.wait(2);
    assert!((tick + 90..=tick + 120).contains(&room.machines[0].tick()));
}

#[test]
fn a_killed_relay_leaves_everyone_a_run_to_continue() {
    let mut room = Room::playing(&setup(GAME, 2), BAD_LINE);
    room.network.kill_relay();
    let is_lost = |it: &Machine| *it.peer.client().status() == Status::Ended(Ending::Lost);
    room.until(|room| room.machines.iter().all(is_lost));

    for machine in room.machines {
        let (mut run, mut replay) = machine.peer.into_run().unwrap();
        let mut bots = Bots::everywhere(&run, Skill::Expert);
        for _ in 0..60 {
            let commands = bots.commands(&run);
            run.tick(commands);
            replay.record(commands, &run);
        }
        let replayed = played_back(&replay.encode(&run, false).unwrap()).unwrap();
        assert!(replayed.ticks() >= 120);
    }
}

#[test]
fn a_joiner_is_told_when_nobody_has_the_run() {
    let mut room = Room::playing(&setup(GAME, 1), GOOD_LINE);
    room.machines.clear();
    room.join(guest("late", 1));
    room.until(|room| room.machines[0].peer.activity() == Activity::Stranded);
}

#[test]
fn another_version_is_refused_with_both_named() {
    let mut room = Room::playing(&setup(GAME, 1), GOOD_LINE);
    let version = arcade::netplay::code_version(&game::REGISTRY);
    assert!(version.starts_with(concat!(env!("CARGO_PKG_VERSION"), "+")));
    room.join(Introduction {
        version: version.clone(),
        ..guest("stranger", 1)
    });
    room.wait(2);

    let refusal = Refusal::OtherVersion {
        theirs: "1".into(),
        yours: version,
    };
    let stranger = &room.machines[1].peer;
    assert_eq!(
        *stranger.client().status(),
        Status::Ended(Ending::Refused(refusal))
    );
    assert!(stranger.confirmed().is_none());
}
