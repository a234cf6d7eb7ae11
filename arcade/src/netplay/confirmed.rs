//! The run that is the same on every machine, because only the relay's rows move it.

use super::{cards::CardRule, hashes, rows};
use crate::{
    net::Row,
    prelude::*,
    sim::{Commands, Replay, Run, SeatSet},
};

pub struct Confirmed {
    pub run: Run,
    /// All that has led to the run as it is, from its first tick.
    pub replay: Replay,
    /// How many of the match's rows it has played.
    pub rows_played: u64,
    pub cards: CardRule,
    /// See [`hashes::likeness`].
    pub likeness: u32,
    /// The commands in the last row, before the card rule.
    pub last_given: Commands,
    /// The seats that were away in the last row.
    pub away: SeatSet,
}

impl Confirmed {
    /// Plays the next row, and gives the commands that the run took.
    pub fn play(&mut self, row: &Row) -> Commands {
        self.last_given = rows::commands_in(row);
        self.away = rows::away_in(row);
        let commands = self.cards.apply(&self.run, self.last_given, self.away);
        let commands = self.run.give_up_on_leavers(commands, self.away);
        self.run.tick(commands);
        self.replay.record(commands, &self.run);
        self.rows_played += 1;
        commands
    }

    /// Whether it plays no more rows, because it is over or has come to `last_tick`.
    pub fn is_finished(&self, last_tick: u64) -> bool {
        self.run.is_over() || self.run.ticks() >= last_tick
    }

    pub fn hash(&self) -> Result<u64> {
        hashes::hash_of(&self.run, self.likeness)
    }
}
