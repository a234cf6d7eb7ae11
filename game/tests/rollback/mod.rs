//! Rolling back: the same state, each event once, no look left behind, and seats that wait for their players.

mod away;
mod events;
mod every_level;
mod looks;

use arcade::{Run, Setup, rules::*};

use crate::support::{self, seat};

/// A set-up as a room has it.
fn in_a_room(setup: Setup, players: usize) -> Setup {
    Setup {
        players,
        waits_for_away: Setup::USUAL_WAIT,
        ..setup
    }
}

fn start(setup: &Setup) -> Run {
    Run::new(support::library(), setup).unwrap()
}

/// The commands of these seats, in which nobody touches anything.
fn idle(seats: &[u8]) -> Commands {
    let seats = seats.iter().map(|number| seat(*number));
    seats.map(|seat| (seat, Command::default())).collect()
}

fn play(run: &mut Run, commands: Commands, ticks: u32) {
    for _ in 0..ticks {
        run.tick(commands);
    }
}
