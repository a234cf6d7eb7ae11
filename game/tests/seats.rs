//! Seats: players join and leave by their commands, and every stored form of a run holds that.

use arcade::{
    Inputs, Replay, Run, Setup,
    internals::sim::{Attachments, Tape, UrlGhost},
    rules::*,
};
use proptest::prelude::*;

use crate::support::{self, seeded};

fn seat(number: u8) -> Seat {
    number.try_into().unwrap()
}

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

/// Plays with bots, in seats that are taken and left at random.
fn with_comings_and_goings(game: &str, seed: u64, ticks: u32) -> (Run, Replay, Tape) {
    let mut run = Run::new(support::library(), &support::setup(game, seed, 1, &[])).unwrap();
    let mut replay = Replay::of(&run);
    let mut tape = Tape::default();
    let mut bots = Bots::everywhere(&run, Skill::Regular);
    let mut random = Random::new(seed, 0);
    for _ in 0..ticks {
        if random.chance(0.01) {
            let seat = Seat::at(random.below(Seat::COUNT)).unwrap();
            if !bots.seats().has(seat) {
                bots.add(&run, seat, Skill::Regular);
            } else if bots.seats().len() > 1 {
                bots.remove(seat);
            }
        }
        let commands = bots.commands(&run);
        run.tick(commands);
        replay.record(commands, &run);
        tape.catch_up(&replay).unwrap();
    }
    (run, replay, tape)
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn a_run_with_comings_and_goings_verifies_from_a_file_a_save_and_a_link(seed in 0..1_000_000_u64) {
        let library = support::library();
        for game in support::all_games() {
            let (run, replay, mut tape) = with_comings_and_goings(game, seed, 2000);
            let sealed = replay.sealed(&run, false);
            let saved = tape.file(&replay, &run, false, Attachments::default()).unwrap();
            let mut stored = vec![
                Replay::decode(&sealed.to_bytes().unwrap()).unwrap(),
                Replay::decode(&saved).unwrap(),
            ];
            if let Some(link) = UrlGhost::encode(&sealed, usize::MAX, library).unwrap() {
                stored.push(UrlGhost::decode(&link, library).unwrap());
            }

            for replay in stored {
                let (mut replayed, playback) = replay.open(library).unwrap();
                playback.finish(&mut replayed).unwrap();
                prop_assert_eq!(replayed.state().players, run.state().players);
            }
        }
    }
}
