//! The relay's clock, and what it puts in each row.

use arcade::Command;

use super::*;

#[test]
fn the_relay_reads_a_commands_choice_and_buttons_where_they_are() {
    let mut bytes = [0; 6];
    bytes[ONCE_BYTE] = 3;
    assert_eq!(Command::from_bytes(bytes), Command::default().choosing(3));

    let moving = Command::default()
        .walking([1.0, 1.0].into())
        .aiming([1.0, 1.0].into());
    assert_eq!(moving.to_bytes()[BUTTONS_BYTE], 0);
}

#[test]
fn everyone_gets_the_same_sixty_rows_a_second_with_only_their_own_seats_commands() {
    let mut party = Party::playing(3);
    let before = party[0].rows.len();
    party.run(ms(10_000));

    assert!((599..=602).contains(&(party[0].rows.len() - before)));
    assert!(party[0].has_every_row());
    assert_eq!(party[1].rows, party[0].rows);
    assert_eq!(
        party[2].last_row(),
        [walking(0), walking(1), walking(2), SeatInRow::Empty]
    );
}

#[test]
fn a_player_in_a_full_room_needs_under_ten_kilobytes_a_second() {
    let mut party = Party::playing(4);
    let before = party[1].client.traffic();
    party.run(ms(10_000));
    assert!(party[1].client.traffic() - before < 10 * 10_000);
}

#[test]
fn a_match_waits_for_its_players_so_that_all_are_in_its_first_row() {
    let mut party = Party::of(2);
    party[0].client.begin();
    party[0].holds = Some(walk(0));
    party.run(ms(5000));
    assert!(party[0].rows.is_empty());

    party[1].holds = Some(walk(1));
    party.settle();
    assert_eq!(party[0].rows[0].1[..2], [walking(0), walking(1)]);
}

#[test]
fn a_match_starts_without_a_player_who_never_loads_it() {
    let mut party = Party::of(2);
    party[0].client.begin();
    party[0].holds = Some(walk(0));
    party.run(limits::START_PATIENCE + ms(200));
    assert_eq!(party[0].last_row()[..2], [walking(0), SeatInRow::Away]);
}

#[test]
fn a_command_that_comes_early_is_used_at_its_own_tick() {
    let mut party = Party::playing(2);
    party[1].holds = None;
    let tick = party[1].next_tick() + 20;
    party[1].send(tick, walk(9));
    party.run(ms(500));

    assert_eq!(party[0].rows[tick as usize - 1].1[1], walking(1));
    assert_eq!(party[0].rows[tick as usize].1[1], walking(9));
}

#[test]
fn a_burst_of_late_commands_keeps_each_tap_and_choice_once_and_is_soon_over() {
    let mut party = Party::playing(2);
    party[1].holds = None;
    let stalled_at = party[1].next_tick();
    party.run(ms(700));
    party[0].rows.clear();
    for step in 0..40 {
        let buttons = u8::from(step == 3 || step == 20);
        let choice = if step == 10 { 2 } else { 0 };
        party[1].send(stalled_at + step, [step as u8, 0, 0, 0, buttons, choice]);
    }
    party.settle();

    let played = party[0].commands_of(1);
    let presses: Vec<_> = played
        .iter()
        .map(|command| (command[4], command[5]))
        .collect();
    assert_eq!(
        presses[..7],
        [(1, 0), (0, 0), (0, 2), (1, 0), (0, 0), (0, 0), (0, 0)]
    );
    assert_eq!(played[0][0], 39, "the stick is the newest at once");
}

#[test]
fn a_silent_seat_repeats_its_command_without_its_choice_and_then_is_away_until_it_speaks() {
    let mut party = Party::playing(2);
    party[1].holds = None;
    party.settle();
    party[0].rows.clear();
    let tick = party[1].next_tick();
    party[1].send(tick, [7, 0, 0, 0, 1, 3]);
    party.run(ms(2000));

    let mut expected = vec![[7, 0, 0, 0, 1, 0]; 1 + limits::SILENT_TICKS as usize];
    expected[0][ONCE_BYTE] = 3;
    assert_eq!(party[0].commands_of(1), expected);
    assert_eq!(party[0].last_row()[1], SeatInRow::Away);

    party[1].holds = Some(walk(1));
    party.settle();
    assert_eq!(party[0].last_row()[1], walking(1));
}

#[test]
fn one_seat_of_a_machine_can_be_away_alone() {
    let mut party = Party::playing(1);
    party[0].client.want_seats(2);
    party[0].client.set_absence(Absence {
        machine: false,
        seats: [true, false, false, false],
    });
    party.settle();
    assert_eq!(party[0].last_row()[..2], [SeatInRow::Away, walking(0)]);
}

#[test]
fn the_clock_stands_while_nobody_plays_and_goes_on_with_a_command_for_a_later_tick() {
    let mut party = Party::playing(1);
    party[0].holds = None;
    party[0].client.set_absence(Absence {
        machine: true,
        ..Absence::default()
    });
    party.settle();
    let stood_at = party[0].next_tick();
    party.run(ms(5000));
    assert_eq!(party[0].next_tick(), stood_at);
    assert!(!party[0].clock.is_running);

    party[0].client.set_absence(Absence::default());
    party[0].send(stood_at + 5, [9, 0, 0, 0, 0, 1]);
    party.settle();
    let choices = party[0]
        .commands_of(0)
        .into_iter()
        .map(|command| command[ONCE_BYTE]);
    assert!(
        choices
            .skip(stood_at as usize)
            .take(7)
            .eq([0, 0, 0, 0, 0, 1, 0])
    );
}

#[test]
fn a_pong_says_how_early_the_commands_come_and_the_roster_gives_the_delay() {
    let mut party = Party::of(2);
    party[1].line.set_conditions(Conditions {
        round_trip: ms(200),
        ..Conditions::default()
    });
    party[0].client.begin();
    party[0].holds = Some(walk(0));
    party[1].holds = Some(walk(1));
    party.run(ms(6000));

    // It stamps each command with the row after the last that it has, so each is a round trip late.
    assert!((-14..=-11).contains(&party[1].clock.spare_ticks.unwrap()));
    assert!((195..=225).contains(&party[0].client.roster().members[1].delay_ms));
}

#[test]
fn another_match_starts_from_tick_zero_and_takes_no_command_of_the_last() {
    let mut party = Party::playing(1);
    party[0].holds = None;
    party[0].client.begin();
    party[0].send(0, walk(9));
    party.settle();
    assert!(party[0].rows.is_empty());

    party[0].send(0, walk(0));
    party.settle();
    assert_eq!(party[0].client.match_number(), 2);
    assert_eq!(party[0].rows[0].0, 0);
}
