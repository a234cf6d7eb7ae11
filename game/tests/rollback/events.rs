//! Which events of a tick that is played again are the same as before.

use arcade::{Run, Setup, rules::*};
use game::rat_rumble::rules::{Event, player::BITE};

use super::{idle, in_a_room, start};
use crate::support::seat;

const TICKS: u64 = 40;

/// The commands of a tick, if the second rat bites in these ticks.
fn biting_at(bites: &[u64], tick: u64) -> Commands {
    let command = Command::default().holding(BITE, bites.contains(&tick));
    idle(&[1]).with(seat(2), command)
}

/// The tick and the seat of each snap that the view gets.
fn snaps(run: &mut Run) -> Vec<(u64, Option<Seat>)> {
    let events = run.take_events().into_iter();
    let snaps = events.filter(|it| matches!(it.event(), Some(Event::Snapped { .. })));
    snaps.map(|it| (it.tick, it.seat)).collect()
}

fn both_runs() -> (Run, Run) {
    let confirmed = start(&in_a_room(Setup::new("rat-rumble"), 2));
    (confirmed.duplicate(), confirmed)
}

/// The ticks of the snaps that are heard, if the bites are first guessed and then turn out otherwise.
fn heard(guessed: &[u64], real: &[u64]) -> Vec<u64> {
    let (mut predicted, mut confirmed) = both_runs();
    for bites in [guessed, real] {
        predicted.copy_from(&confirmed).unwrap();
        for tick in 1..=TICKS {
            predicted.predict(biting_at(bites, tick));
        }
    }
    for tick in 1..=TICKS {
        confirmed.tick(biting_at(real, tick));
        predicted.confirm(&confirmed);
    }
    let snaps = snaps(&mut predicted).into_iter();
    snaps.map(|(tick, _)| tick).collect()
}

#[test]
fn an_event_has_its_tick_and_its_seat() {
    let (mut run, _) = both_runs();
    run.tick(biting_at(&[], 1));
    run.tick(biting_at(&[2], 2));
    assert_eq!(snaps(&mut run), [(2, Some(seat(2)))]);
    assert_eq!(snaps(&mut run), []);
}

#[test]
fn a_bite_that_turns_out_a_little_earlier_or_later_is_heard_once() {
    assert_eq!(heard(&[10], &[10]), [10]);
    assert_eq!(heard(&[10], &[4]), [10]);
    assert_eq!(heard(&[10], &[18]), [10]);
}

#[test]
fn two_bites_are_heard_twice_though_one_guess_lies_near_both() {
    assert_eq!(heard(&[15], &[5, 25]), [15, 25]);
}

#[test]
fn a_bite_long_after_a_false_one_is_another() {
    assert_eq!(heard(&[2], &[35]), [2, 35]);
}

#[test]
fn a_bite_that_only_the_confirmed_run_has_played_is_heard() {
    let (mut predicted, mut confirmed) = both_runs();
    predicted.predict(biting_at(&[], 1));
    confirmed.tick(biting_at(&[1], 1));
    predicted.confirm(&confirmed);
    predicted.copy_from(&confirmed).unwrap();
    assert_eq!(snaps(&mut predicted), [(1, Some(seat(2)))]);
}

#[test]
fn the_bite_of_a_dropped_prediction_is_heard_only_once_it_is_confirmed() {
    let (mut predicted, mut confirmed) = both_runs();
    predicted.predict(biting_at(&[1], 1));
    predicted.drop_last_prediction();
    predicted.copy_from(&confirmed).unwrap();
    assert_eq!(snaps(&mut predicted), []);

    confirmed.tick(biting_at(&[1], 1));
    predicted.confirm(&confirmed);
    assert_eq!(snaps(&mut predicted).len(), 1);
}

#[test]
fn catching_up_after_a_long_gap_gives_only_the_last_second() {
    let (mut predicted, mut confirmed) = both_runs();
    for tick in 1..=120 {
        confirmed.tick(biting_at(&[10, 100], tick));
        predicted.confirm(&confirmed);
    }
    assert_eq!(snaps(&mut predicted), [(100, Some(seat(2)))]);
}

#[test]
fn a_run_of_another_game_is_not_copied() {
    let (mut run, _) = both_runs();
    let other = start(&Setup::new("crowd-dash"));
    crate::support::assert_refused(run.copy_from(&other), "another game");
}
