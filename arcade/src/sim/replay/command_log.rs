//! The commands of every tick of a run, with who was seated when.
//!
//! A seat has a command only for the ticks in which it is taken. Files hold the [`Seating`] apart, and
//! then all the commands of the first seat, all those of the second, and so on. So a run that was played
//! alone is stored as its one player's commands, and nothing else.

use std::ops::Range;

use super::DAMAGED;
use crate::{
    prelude::*,
    sim::{Command, Commands, Seat, SeatSet},
};

/// The ticks at which other seats came to be taken, in order. Before the first, the first seat is alone.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seating(Vec<SeatChange>);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct SeatChange {
    /// Counted from the run's first command.
    tick: usize,
    seats: SeatSet,
}

impl Seating {
    /// Whether the first seat was alone throughout.
    pub fn is_alone(&self) -> bool {
        self.0.is_empty()
    }

    /// The seats that have a command in this tick.
    fn at(&self, tick: usize) -> SeatSet {
        let so_far = self.0.partition_point(|change| change.tick <= tick);
        self.0[..so_far]
            .last()
            .map_or(SeatSet::ALONE, |change| change.seats)
    }

    /// How many commands these ticks have, of all seats together.
    pub fn count(&self, ticks: Range<usize>) -> usize {
        ticks.map(|tick| self.at(tick).len()).sum()
    }

    /// Fails unless its changes are in order.
    pub fn check(&self) -> Result<()> {
        let is_in_order = self.0.is_sorted_by(|one, next| one.tick < next.tick);
        ensure!(is_in_order, DAMAGED);
        Ok(())
    }
}

/// A run's commands, by tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CommandLog {
    /// Tick after tick, each with a command for every seat that was taken.
    commands: Vec<Command>,
    seating: Seating,
    /// For each change in the seating, the place in `commands` where its tick begins.
    starts: Vec<usize>,
    ticks: usize,
}

impl CommandLog {
    /// How many ticks it has.
    pub fn ticks(&self) -> usize {
        self.ticks
    }

    pub fn seating(&self) -> &Seating {
        &self.seating
    }

    /// Adds a tick.
    pub fn push(&mut self, commands: Commands) {
        if commands.seats() != self.seating.at(self.ticks) {
            self.seating.0.push(SeatChange {
                tick: self.ticks,
                seats: commands.seats(),
            });
            self.starts.push(self.commands.len());
        }
        self.commands
            .extend(commands.iter().map(|(_, command)| command));
        self.ticks += 1;
    }

    /// The commands of a tick, which must be one that it has.
    pub fn get(&self, tick: usize) -> Commands {
        let seats = self.seating.at(tick).iter();
        let commands = self.commands[self.start_of(tick)..].iter().copied();
        seats.zip(commands).collect()
    }

    /// The place in `commands` where a tick begins.
    fn start_of(&self, tick: usize) -> usize {
        let so_far = self.seating.0.partition_point(|change| change.tick <= tick);
        let Some(last) = so_far.checked_sub(1) else {
            return tick;
        };
        let change = self.seating.0[last];
        self.starts[last] + (tick - change.tick) * change.seats.len()
    }

    /// A copy of its first ticks.
    pub fn up_to(&self, ticks: usize) -> Self {
        let changes = self.seating.0.partition_point(|change| change.tick < ticks);
        Self {
            commands: self.commands[..self.start_of(ticks)].to_vec(),
            seating: Seating(self.seating.0[..changes].to_vec()),
            starts: self.starts[..changes].to_vec(),
            ticks,
        }
    }

    /// Every command, tick after tick.
    pub fn all(&self) -> &[Command] {
        &self.commands
    }

    /// The commands of these ticks, in the order in which files hold them.
    pub fn by_seat(&self, ticks: Range<usize>) -> Vec<Command> {
        let mut commands = Vec::new();
        for seat in Seat::all() {
            let seated = ticks
                .clone()
                .filter(|tick| self.seating.at(*tick).has(seat));
            commands.extend(seated.map(|tick| self.get(tick).of(seat)));
        }
        commands
    }

    /// Adds this many ticks, from what `by_seat` gave for them. `seating` is that of the whole run.
    pub fn extend_by_seat(&mut self, ticks: usize, seating: &Seating, commands: &[Command]) {
        let ticks = self.ticks..self.ticks + ticks;
        let mut by_seat = Vec::new();
        let mut earlier = 0;
        for seat in Seat::all() {
            by_seat.push(commands.iter().copied().skip(earlier));
            earlier += ticks
                .clone()
                .filter(|tick| seating.at(*tick).has(seat))
                .count();
        }

        for tick in ticks {
            let next_of = |seat: Seat| (seat, by_seat[seat.index()].next().unwrap_or_default());
            self.push(seating.at(tick).iter().map(next_of).collect());
        }
    }

    /// A whole run's commands, from what `by_seat` gave for them.
    pub fn from_seats(ticks: usize, seating: &Seating, commands: &[Command]) -> Self {
        let mut log = Self::default();
        log.extend_by_seat(ticks, seating, commands);
        log
    }
}
