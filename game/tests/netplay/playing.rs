//! Peers who are all there from the start.

use proptest::{prelude::*, test_runner::TestRunner};

use super::*;
use crate::support::seat;

#[test]
fn two_peers_on_a_bad_line_come_to_one_state_in_every_game() {
    for game in support::all_games() {
        let mut room = Room::playing(&setup(game, 2), BAD_LINE);
        room.play(150);
        room.assert_all_agree();
        assert_eq!(room.machines[0].run().seats().taken().len(), 2, "{game}");
    }
}

#[test]
fn so_do_three_and_four() {
    for (game, players) in [("rat-rumble", 3), ("crowd-dash", 4), ("survivors", 4)] {
        let mut room = Room::playing(&setup(game, players), GOOD_LINE);
        room.play(120);
        room.assert_all_agree();
    }
}

#[test]
fn everyone_plays_from_the_first_tick_however_long_they_load() {
    let mut room = Room::open(GOOD_LINE, &[1, 1]);
    room.machines[1].is_frozen = true;
    room.begin(&setup("rat-rumble", 2));
    room.wait(3);
    assert_eq!(room.machines[0].peer.activity(), Activity::Waiting);

    room.machines[1].is_frozen = false;
    room.play(120);
    for (tick, commands) in &room.machines[0].confirmed {
        assert_eq!(commands.seats().len(), 2, "at tick {tick}");
    }
}

#[test]
fn versus_is_played_to_one_end_which_no_peer_shows_on_a_guess() {
    let versus = Setup {
        versus: true,
        unhurt_for: 0,
        ..setup("rat-rumble", 2)
    };
    let mut room = Room::playing(&versus, BAD_LINE);
    room.machines[1].held = Some(Command::default());
    room.until(|room| room.machines.iter().all(|it| it.run().is_over()));

    room.assert_all_agree();
    for machine in &room.machines {
        let shown = machine.shown.as_ref().unwrap();
        assert_eq!(shown.state().winner, Some(seat(1)));
    }
}

#[test]
fn a_command_of_all_zeros_is_a_player_who_stands_still() {
    let mut room = Room::open(GOOD_LINE, &[1, 1, 1]);
    room.machines[2].held = Some(Command::default());
    room.begin(&setup("rat-rumble", 3));
    room.play(180);

    room.assert_all_agree();
    for (_, commands) in &room.machines[0].confirmed {
        assert!(commands.seats().has(seat(3)));
        assert_eq!(commands.of(seat(3)).to_bytes(), [0; 6]);
    }
}

#[test]
fn seats_can_share_a_machine_and_be_away_one_at_a_time() {
    let mut room = Room::open(GOOD_LINE, &[2, 2]);
    room.begin(&setup("rat-rumble", 4));
    room.play(60);
    assert_eq!(room.machines[0].run().seats().taken().len(), 4);

    let unplugged = SeatSet::from_iter([seat(3)]);
    room.machines[1].peer.set_away(unplugged);
    room.play(30);
    assert_eq!(room.machines[0].peer.away_seats(), unplugged);
    assert_eq!(room.machines[0].run().seats().taken().len(), 3);

    room.machines[1].peer.set_away(SeatSet::default());
    room.assert_all_agree();
    assert_eq!(room.machines[0].run().seats().taken().len(), 4);
}

fn place_on_screen(machine: &Machine, player: usize) -> [f32; 2] {
    machine.shown.as_ref().unwrap().state().players[player]
        .actor
        .pos
}

#[test]
fn a_players_own_move_shows_at_once_and_the_others_see_it_later() {
    let slow = Conditions {
        round_trip: Duration::from_millis(150),
        ..GOOD_LINE
    };
    let mut room = Room::open(slow, &[1, 1]);
    for machine in &mut room.machines {
        machine.held = Some(Command::default());
    }
    room.begin(&setup("starter", 2));
    room.play(120);
    let before = place_on_screen(&room.machines[0], 0);
    let tick = room.machines[0].shown.as_ref().unwrap().ticks();

    room.machines[0].held = Some(Command::default().walking(Vec2::y()));
    room.until(|room| room.machines[0].shown.as_ref().unwrap().ticks() > tick);
    assert_ne!(place_on_screen(&room.machines[0], 0), before);
    assert_eq!(place_on_screen(&room.machines[1], 0), before);

    room.wait(1);
    assert_ne!(place_on_screen(&room.machines[1], 0), before);
}

#[test]
fn on_a_bad_line_the_run_keeps_real_time_and_few_own_moves_come_late() {
    let mut room = Room::playing(&setup("starter", 2), BAD_LINE);
    room.wait(5);
    room.machines[0].peer.start_measuring();
    room.wait(20);

    let statistics = room.machines[0].peer.statistics().unwrap();
    assert!(statistics.confirmed_ticks >= 1176, "{statistics:?}");
    assert!(statistics.shown_at_once >= 1176, "{statistics:?}");
    assert!(statistics.others.times > 20, "{statistics:?}");
    assert!(statistics.own.times < 20, "{statistics:?}");
    assert!(statistics.late_ticks < 24, "{statistics:?}");
}

#[test]
fn a_good_line_needs_only_a_short_guess() {
    let mut room = Room::playing(&setup("starter", 2), GOOD_LINE);
    room.wait(3);
    room.machines[0].peer.start_measuring();
    room.wait(5);

    let statistics = room.machines[0].peer.statistics().unwrap();
    assert!(
        (1..=6).contains(&statistics.longest_rollback),
        "{statistics:?}"
    );
    assert_eq!(statistics.own.times, 0);
}

#[test]
fn the_host_can_begin_another_match_in_another_game() {
    let mut room = Room::playing(&setup("rat-rumble", 2), BAD_LINE);
    room.begin(&setup("crowd-dash", 2));
    room.play(60);

    room.assert_all_agree();
    for machine in &room.machines {
        assert_eq!(machine.run().game(), "crowd-dash");
        assert_eq!(machine.ended[0].game(), "rat-rumble");
    }
}

#[test]
fn a_match_can_begin_with_a_run_that_is_under_way() {
    let library = support::library();
    let (run, replay) = Run::with_head_start(library, &setup("survivors", 2), 10).unwrap();
    let mut room = Room::open(GOOD_LINE, &[1, 1]);
    room.begin_with(&run, &replay, None);

    room.assert_all_agree();
    assert_eq!(room.machines[1].confirmed[0].0, 601);
}

/// What happens to one machine, for some tenths of a second.
#[derive(Clone, Copy, Debug)]
enum Mishap {
    Frozen,
    CutOff,
    Paused,
}

fn befall(machine: &mut Machine, mishap: Mishap, is_on: bool) {
    match (mishap, is_on) {
        (Mishap::Frozen, _) => machine.is_frozen = is_on,
        (Mishap::CutOff, true) => machine.line.cut(),
        (Mishap::CutOff, false) => machine.line.mend(),
        (Mishap::Paused, true) => machine.peer.set_away(machine.peer.seats()),
        (Mishap::Paused, false) => machine.peer.set_away(SeatSet::default()),
    }
}

#[test]
fn peers_agree_whatever_the_delays_and_drops() {
    let lines = (0..400_u64, 0..60_u64, 0.0..0.1).prop_map(|(trip, jitter, loss)| Conditions {
        round_trip: Duration::from_millis(trip),
        jitter: Duration::from_millis(jitter),
        loss,
        bytes_a_second: None,
    });
    let kinds = prop::sample::select(&[Mishap::Frozen, Mishap::CutOff, Mishap::Paused][..]);
    let mishaps = prop::collection::vec((0..3_usize, kinds, 1..70_u32), 1..4);
    let games = prop::sample::select(&["starter", "rat-rumble", "crowd-dash"][..]);
    let cases = (any::<u64>(), games, 2..=3_usize, lines, mishaps);

    let outcome = TestRunner::new(support::seeded(12)).run(&cases, |case| {
        let (seed, game, players, conditions, mishaps) = case;
        let mut room = Room::on(Loopback::new(seed), conditions, &vec![1; players]);
        room.begin(&setup(game, players));
        for (place, mishap, tenths) in mishaps {
            befall(&mut room.machines[place % players], mishap, true);
            for _ in 0..tenths * 6 {
                room.frame();
            }
            befall(&mut room.machines[place % players], mishap, false);
            room.wait(1);
        }
        room.until_all_play();
        room.until(|room| room.machines[0].run().seats().taken().len() == players);
        room.assert_all_agree();
        Ok(())
    });
    outcome.unwrap();
}
