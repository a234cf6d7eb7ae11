//! Seats: players join and leave by their commands.

use arcade::{Inputs, Run, Setup, rules::*};

use crate::support::{self, seat};

fn starter(players: usize) -> Run {
    let setup = Setup {
        players,
        ..support::setup("starter", 1, 1, &["Rules.seconds=600"])
    };
    Run::new(support::library(), &setup).unwrap()
}

fn seat_numbers(run: &Run) -> Vec<u8> {
    let players = run.state().players;
    players.iter().map(|it| it.seat.number()).collect()
}

#[test]
fn each_player_follows_their_own_command() {
    let mut run = starter(2);
    let before = run.state().players;
    let up = Command::default().walking(Vec2::y());
    run.tick(Commands::from(Command::default()).with(seat(2), up));

    let after = run.state().players;
    assert_eq!(after[0], before[0]);
    assert!(after[1].actor.pos[1] > before[1].actor.pos[1]);
}

#[test]
fn a_seat_keeps_its_number_when_a_lower_one_is_left() {
    let mut run = starter(3);
    let still = Command::default();
    run.tick(
        Commands::default()
            .with(seat(3), still)
            .with(seat(4), still),
    );

    assert_eq!(seat_numbers(&run), [3, 4]);
    assert_eq!(run.state().report.player, run.state().players[0].actor);
    assert_eq!(run.seats().most_taken(), 3);
}

#[test]
fn the_last_player_cannot_leave() {
    let mut run = starter(1);
    run.tick(Commands::default());
    assert_eq!(seat_numbers(&run), [1]);
}

#[test]
fn a_set_up_with_too_many_players_or_none_is_refused() {
    for players in [0, 5] {
        let setup = Setup {
            players,
            ..Setup::new("starter")
        };
        let error = Run::new(support::library(), &setup).err().unwrap();
        assert!(error.to_string().contains("from 1 to 4 players"), "{error}");
    }
}

#[test]
fn an_inputs_file_seats_those_whom_it_lists() {
    let mut run = starter(1);
    let json = br#"[{"ticks": 1, "players": [{}, null, {"move": [1, 0]}]}, {"ticks": 1}]"#;
    for commands in Inputs::parse(json, &run).unwrap().commands() {
        run.tick(commands);
        assert_eq!(seat_numbers(&run), [1, 3]);
    }
}
