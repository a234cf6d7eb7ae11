//! The rows that the relay has sent of one match, by their numbers.

use std::collections::VecDeque;

use crate::{
    net::{Row, SeatInRow},
    sim::{Command, Commands, Seat, SeatSet},
};

/// Rows are kept for ten seconds after they are played, since a handover may be of an earlier tick.
const KEPT_BEHIND: u64 = 10 * 60;
/// Ten minutes. A peer that falls further behind needs a handover.
const MOST_ROWS: usize = 10 * 60 * 60;

/// Rows that follow each other with no gap.
#[derive(Default)]
pub struct Rows {
    first: u64,
    rows: VecDeque<Row>,
}

impl Rows {
    /// The number of the oldest row that it has.
    pub fn start(&self) -> u64 {
        self.first
    }

    /// The number of the next row to come.
    pub fn end(&self) -> u64 {
        self.first + self.rows.len() as u64
    }

    pub fn get(&self, number: u64) -> Option<&Row> {
        let place = number.checked_sub(self.first)?;
        self.rows.get(usize::try_from(place).ok()?)
    }

    /// Adds a row. If some were skipped, those before the gap are of no more use.
    pub fn push(&mut self, number: u64, row: Row) {
        if number != self.end() {
            self.rows.clear();
            self.first = number;
        }
        self.rows.push_back(row);
        if self.rows.len() > MOST_ROWS {
            self.drop_oldest();
        }
    }

    /// Forgets those that are long before this one.
    pub fn trim(&mut self, next_to_play: u64) {
        while !self.rows.is_empty() && self.first + KEPT_BEHIND < next_to_play {
            self.drop_oldest();
        }
    }

    fn drop_oldest(&mut self) {
        self.rows.pop_front();
        self.first += 1;
    }
}

/// The commands of the seats that play in a row. To the rules, a seat that is away has left.
pub fn commands_in(row: &Row) -> Commands {
    let mut commands = Commands::default();
    for (seat, entry) in Seat::all().zip(row) {
        if let SeatInRow::Playing(bytes) = entry {
            let mut command = Command::from_bytes(*bytes);
            // No player may cut short the wait for another.
            if command.choice() == Command::STOP_WAITING {
                command = command.choosing(0);
            }
            commands = commands.with(seat, command);
        }
    }
    commands
}

pub fn away_in(row: &Row) -> SeatSet {
    let is_away = |seat: &Seat| row[seat.index()] == SeatInRow::Away;
    Seat::all().filter(is_away).collect()
}

pub fn without_choices(commands: Commands) -> Commands {
    let plain = |(seat, command): (Seat, Command)| (seat, command.choosing(0));
    commands.iter().map(plain).collect()
}

pub fn has_choice(commands: Commands) -> bool {
    commands != without_choices(commands)
}

/// The commands of these seats alone.
pub fn only(commands: Commands, seats: SeatSet) -> Commands {
    let is_wanted = |(seat, _): &(Seat, Command)| seats.has(*seat);
    commands.iter().filter(is_wanted).collect()
}

/// A command with no input for each of these seats.
pub fn at_rest(seats: SeatSet) -> Commands {
    let resting = |seat| (seat, Command::default());
    seats.iter().map(resting).collect()
}
