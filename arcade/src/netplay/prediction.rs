//! Keeps the run on screen ahead of the confirmed one, on guesses.
//!
//! This machine's seats are guessed to do what they have sent, and the others to go on as in the last row.
//! No choice is ever guessed. Nor does the run go by a guess into cards or its end: it waits one tick short,
//! until the rows have come that far.

use std::collections::VecDeque;

use super::{confirmed::Confirmed, rows};
use crate::{
    prelude::*,
    sim::{Commands, Phase, Run, SeatSet},
};

/// The most ticks that are played on guesses.
const FURTHEST: usize = 60;

#[derive(Default)]
pub struct Prediction {
    /// The commands that the run on screen has played beyond the confirmed one.
    guesses: VecDeque<Commands>,
    /// Whether the run on screen must be copied from the confirmed one, and its guesses made again.
    is_wrong: bool,
    /// Whether the next guess would bring cards or the end.
    is_held: bool,
    /// The commands that this machine has sent, each with its row. The first may be long past.
    sent: VecDeque<(u64, Commands)>,
    /// This machine's seats.
    pub own_seats: SeatSet,
}

impl Prediction {
    /// How many ticks the run on screen is ahead.
    pub fn lead(&self) -> u64 {
        self.guesses.len() as u64
    }

    pub fn is_wrong(&self) -> bool {
        self.is_wrong
    }

    /// Takes back all guesses but the first few.
    pub fn cut_to(&mut self, lead: u64) {
        if lead < self.lead() {
            self.guesses.truncate(lead as usize);
            self.is_wrong = true;
            self.is_held = false;
        }
    }

    /// Takes note that the confirmed run has been replaced.
    pub fn start_over(&mut self) {
        self.guesses.clear();
        self.is_wrong = true;
        self.is_held = false;
    }

    /// As at the relay, commands replace any that were sent for their row or a later one.
    pub fn note_sent(&mut self, row: u64, commands: Commands) {
        self.sent.retain(|(earlier, _)| *earlier < row);
        self.sent.push_back((row, rows::without_choices(commands)));
    }

    /// Call once the confirmed run has played these commands.
    pub fn settle(&mut self, commands: Commands, confirmed: &Confirmed) {
        let guess = self.guesses.pop_front();
        self.is_wrong |= guess != Some(commands);
        self.is_held &= guess.is_some();
        let is_past = |(row, _): &(u64, Commands)| *row <= confirmed.rows_played;
        while self.sent.get(1).is_some_and(is_past) {
            self.sent.pop_front();
        }
    }

    /// Copies the confirmed run into the one on screen, and plays that as far ahead as it was.
    pub fn correct(&mut self, shown: &mut Run, confirmed: &Confirmed) -> Result<()> {
        let lead = self.guesses.len();
        self.guesses.clear();
        self.is_wrong = false;
        shown.copy_from(&confirmed.run)?;
        while self.guesses.len() < lead {
            if !self.guess_a_tick(shown, confirmed)? {
                break;
            }
        }
        Ok(())
    }

    /// Plays one more tick on screen, and says whether that could be done.
    pub fn advance(&mut self, shown: &mut Run, confirmed: &Confirmed) -> Result<bool> {
        if self.is_held || self.guesses.len() >= FURTHEST {
            return Ok(false);
        }
        self.guess_a_tick(shown, confirmed)
    }

    fn guess_a_tick(&mut self, shown: &mut Run, confirmed: &Confirmed) -> Result<bool> {
        let guess = self.guess(confirmed);
        if needs_confirming(shown) || guess.seats().is_empty() {
            return Ok(false);
        }
        shown.predict(guess);
        if !needs_confirming(shown) {
            self.guesses.push_back(guess);
            return Ok(true);
        }

        shown.drop_last_prediction();
        shown.copy_from(&confirmed.run)?;
        for earlier in &self.guesses {
            shown.predict(*earlier);
        }
        self.is_held = true;
        Ok(false)
    }

    /// What this machine's seats do in a row that has not been confirmed, if its commands come in time.
    pub fn sent_for(&self, row: u64) -> Option<Commands> {
        let mut sent = self.sent.iter().rev();
        let (_, commands) = sent.find(|(sent_for, _)| *sent_for <= row)?;
        Some(*commands)
    }

    /// The commands for the next tick on screen.
    fn guess(&self, confirmed: &Confirmed) -> Commands {
        let row = confirmed.rows_played + self.lead();
        let last = rows::without_choices(confirmed.last_given);
        let Some(own) = self.sent_for(row) else {
            return last;
        };
        let others = last.iter().filter(|(seat, _)| !self.own_seats.has(*seat));
        others.chain(own.iter()).collect()
    }

    /// Whether the run on screen stands still for cards or its end, rather than for the network.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn awaits_confirming(&self, shown: &Run) -> bool {
        self.is_held || needs_confirming(shown)
    }
}

fn needs_confirming(run: &Run) -> bool {
    matches!(run.progress().phase, Phase::Choosing | Phase::Over)
}
