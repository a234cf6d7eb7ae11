//! Cards, which show only once they are confirmed, and which nobody can hold the others up with.

use super::*;
use crate::support::seat;

/// A room in which the second player, who never chooses, is offered cards.
fn with_cards_for_a_dawdler() -> Room {
    let mut room = Room::open(GOOD_LINE, &[1, 1]);
    room.machines[1].held = Some(Command::default());
    room.begin(&setup("survivors", 2));
    room.until(|room| chooser(room) == Some(seat(2)));
    room
}

fn chooser(room: &Room) -> Option<Seat> {
    room.machines[0].peer.confirmed()?.rules().chooser()
}

/// The confirmed ticks in which the second player chose, with each choice.
fn second_players_choices(room: &Room) -> Vec<(u64, u8)> {
    let mut choices = Vec::new();
    for (tick, commands) in &room.machines[0].confirmed {
        choices.push((*tick, commands.of(seat(2)).choice()));
    }
    choices.retain(|(_, choice)| *choice != 0);
    choices
}

#[test]
fn a_slow_players_card_is_chosen_once_the_hosts_patience_is_over() {
    let mut room = with_cards_for_a_dawdler();
    room.play(30);
    let host = &room.machines[0];
    let due = host.tick() + u64::from(host.peer.patience_left().unwrap()) + 1;
    // One who comes in the midst of the wait must count to the same tick.
    room.join(guest("watcher", 0));

    room.until(|room| chooser(room).is_none());
    assert_eq!(second_players_choices(&room), [(due, 1)]);
    assert!(due > PATIENCE.into());
    room.assert_all_agree();
}

#[test]
fn an_away_players_card_is_chosen_at_once() {
    let mut room = with_cards_for_a_dawdler();
    let offered_at = room.machines[0].tick();
    let own = room.machines[1].peer.seats();
    room.machines[1].peer.set_away(own);

    room.until(|room| chooser(room).is_none());
    assert!(room.machines[0].tick() < offered_at + 30);
    assert_eq!(second_players_choices(&room).len(), 1);
    room.assert_all_agree();
}

#[test]
fn a_choice_that_is_repeated_while_it_travels_is_made_once() {
    let mut room = with_cards_for_a_dawdler();
    room.machines[1].held = Some(Command::default().choosing(2));
    room.play(60);
    let choices = second_players_choices(&room);
    assert_eq!(choices.len(), 1, "{choices:?}");
    assert_eq!(choices[0].1, 2);
}

#[test]
fn someone_who_plays_alone_may_take_their_time() {
    let mut room = Room::open(GOOD_LINE, &[1]);
    room.machines[0].held = Some(Command::default());
    room.begin(&setup("survivors", 1));
    room.until(|room| chooser(room).is_some());

    room.play(2 * u64::from(PATIENCE));
    assert_eq!(chooser(&room), Some(seat(1)));
}

#[test]
fn cards_that_are_dealt_in_play_are_taken_on_a_bad_line() {
    let quick_to_grow = Setup {
        sets: vec!["Rules.xp_base=1".into()],
        ..setup("survivors", 2)
    };
    let mut room = Room::playing(&quick_to_grow, BAD_LINE);
    room.until(|room| second_players_choices(room).len() >= 2);
    room.assert_all_agree();
}
