//! One frame of a match, a step at a time. In each frame:
//!
//! 1. the rows that have come are confirmed;
//! 2. if one differed from its guess, the run on screen is corrected;
//! 3. for each tick that has fallen due, this machine's commands are sent, and played on screen at once.
//!
//! A peer that is far behind confirms what fits into the frame, and shows that. It sends nothing until it
//! has caught up, so its seats are away and out of harm.

#[cfg(not(target_arch = "wasm32"))]
use super::statistics::{Places, Statistics};
use super::{
    confirmed::Confirmed,
    hashes::{HASH_EVERY, Hashes},
    pace::{Budget, Pace},
    prediction::Prediction,
    rows::{self, Rows},
};
use crate::{
    net::{Client, SEATS, Stamp},
    prelude::*,
    sim::{Commands, Run, SeatSet},
};

/// A peer is far behind once the rows are this many beyond the run on screen.
const FEW_ROWS: u64 = 12;
/// A choice whose row has not come back within this many counts as lost.
const CHOICE_LOST_AFTER: u64 = 90;

/// What [`Peer::step`](super::Peer::step) has done, or needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// The confirmed run has played a tick, with these commands.
    Confirmed(Commands),
    /// The run on screen has been copied from the confirmed one, and played up to the present again.
    Corrected,
    /// A tick is due. Answer with [`Peer::give`](super::Peer::give). It comes at most once for each
    /// tick of the run on screen.
    WantsCommands,
    /// The run on screen has played a new tick.
    Predicted,
}

/// What a match needs of its peer, for one step.
pub struct Surroundings<'a> {
    pub client: &'a mut Client,
    pub rows: &'a Rows,
    pub pace: &'a Pace,
    pub budget: &'a mut Budget,
    pub hashes: &'a mut Hashes,
    /// This machine's seats that are not away.
    pub present_seats: SeatSet,
    pub last_tick: u64,
}

/// A match that this peer has.
pub struct Play {
    pub confirmed: Confirmed,
    pub prediction: Prediction,
    /// The file of the level's pack, for those who join later.
    pub pack: Vec<u8>,
    /// The row that the next commands are for.
    next_row: u64,
    /// Whether it has followed the pace up to that row, with no break.
    is_in_step: bool,
    /// The newest commands that the caller has given.
    commands: Commands,
    /// The tick on screen at which it was last asked for some.
    asked_at: Option<u64>,
    /// The row for which a choice has been sent, until that choice is confirmed.
    choice_row: Option<u64>,
    #[cfg(not(target_arch = "wasm32"))]
    pub statistics: Option<Statistics>,
}

impl Play {
    pub fn new(confirmed: Confirmed, pack: Vec<u8>) -> Self {
        Self {
            next_row: confirmed.rows_played,
            confirmed,
            prediction: Prediction::default(),
            pack,
            is_in_step: false,
            commands: Commands::default(),
            asked_at: None,
            choice_row: None,
            #[cfg(not(target_arch = "wasm32"))]
            statistics: None,
        }
    }

    /// How many rows there are that it has yet to confirm.
    pub fn backlog(&self, rows: &Rows, last_tick: u64) -> u64 {
        if self.confirmed.is_finished(last_tick) {
            return 0;
        }
        rows.end().saturating_sub(self.confirmed.rows_played)
    }

    pub fn is_far_behind(&self, rows: &Rows, last_tick: u64) -> bool {
        self.backlog(rows, last_tick) > self.prediction.lead() + FEW_ROWS
    }

    /// Whether the run on screen is at the present, and not waiting for rows.
    pub fn is_at_present(&self) -> bool {
        self.rows_shown() == self.next_row
    }

    fn rows_shown(&self) -> u64 {
        self.confirmed.rows_played + self.prediction.lead()
    }

    /// Takes the next step. `None` means that the frame has no more.
    pub fn step(&mut self, shown: &mut Run, around: &mut Surroundings) -> Result<Option<Step>> {
        if let Some(commands) = self.confirm(shown, around)? {
            return Ok(Some(Step::Confirmed(commands)));
        }
        let is_far_behind = self.is_far_behind(around.rows, around.last_tick);
        self.follow_pace(around.pace, is_far_behind);
        if self.prediction.is_wrong() {
            self.correct(shown)?;
            return Ok(Some(Step::Corrected));
        }
        let Some(due) = around.pace.due().filter(|_| !is_far_behind) else {
            return Ok(None);
        };

        loop {
            if self.predict(shown, around.last_tick)? {
                return Ok(Some(Step::Predicted));
            }
            if self.next_row >= due {
                return Ok(None);
            }
            let is_new_tick = self.asked_at < Some(shown.ticks());
            let is_playing = !self.confirmed.is_finished(around.last_tick);
            if is_new_tick && is_playing && !around.present_seats.is_empty() {
                self.asked_at = Some(shown.ticks());
                return Ok(Some(Step::WantsCommands));
            }
            self.send(around);
            let has_predicted = self.predict(shown, around.last_tick)?;
            #[cfg(not(target_arch = "wasm32"))]
            self.count_own_tick(shown, has_predicted, around);
            if has_predicted {
                return Ok(Some(Step::Predicted));
            }
        }
    }

    fn confirm(&mut self, shown: &mut Run, around: &mut Surroundings) -> Result<Option<Commands>> {
        let confirmed = &self.confirmed;
        let Some(row) = around.rows.get(confirmed.rows_played) else {
            return Ok(None);
        };
        if confirmed.is_finished(around.last_tick) {
            return Ok(None);
        }
        if self.is_far_behind(around.rows, around.last_tick) && !around.budget.take_tick() {
            return Ok(None);
        }

        let commands = self.confirmed.play(row);
        #[cfg(not(target_arch = "wasm32"))]
        self.count_confirmed_tick();
        let confirmed = &self.confirmed;
        shown.confirm(&confirmed.run);
        self.prediction.settle(commands, confirmed);

        let own = rows::only(confirmed.last_given, self.prediction.own_seats);
        let is_lost = |row: u64| row + CHOICE_LOST_AFTER < confirmed.rows_played;
        if rows::has_choice(own) || self.choice_row.is_some_and(is_lost) {
            self.choice_row = None;
        }
        if confirmed.rows_played.is_multiple_of(HASH_EVERY) {
            self.send_hash(around.client, around.hashes)?;
        }
        Ok(Some(commands))
    }

    pub fn send_hash(&self, client: &mut Client, hashes: &mut Hashes) -> Result<()> {
        let row = self.confirmed.rows_played;
        let hash = self.confirmed.hash()?;
        hashes.add_own(row, hash);
        client.send_hash(stamp(client, row), hash);
        Ok(())
    }

    /// Moves the next row to where the pace has it, if it is too far off to get there a tick at a time.
    fn follow_pace(&mut self, pace: &Pace, is_far_behind: bool) {
        let rows_played = self.confirmed.rows_played;
        if is_far_behind || !pace.is_running() {
            self.next_row = rows_played;
            self.is_in_step = false;
        } else if let Some(due) = pace.due() {
            let is_near = self.next_row.abs_diff(due) <= pace.ticks_in_a_frame() + FEW_ROWS;
            if !self.is_in_step || !is_near {
                self.next_row = due.saturating_sub(1);
            }
            self.is_in_step = true;
        }
        self.next_row = self.next_row.max(rows_played);
        self.prediction.cut_to(self.next_row - rows_played);
    }

    fn correct(&mut self, shown: &mut Run) -> Result<()> {
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(statistics) = &mut self.statistics
            && self.prediction.lead() > 0
        {
            let ticks = self.prediction.lead();
            let before = Places::in_run(shown);
            self.prediction.correct(shown, &self.confirmed)?;
            statistics.add_rollback(ticks, &before, shown, self.prediction.own_seats);
            return Ok(());
        }
        self.prediction.correct(shown, &self.confirmed)
    }

    /// Plays a tick on screen if that is short of the present, and says whether it did.
    fn predict(&mut self, shown: &mut Run, last_tick: u64) -> Result<bool> {
        if self.rows_shown() >= self.next_row || shown.ticks() >= last_tick {
            return Ok(false);
        }
        self.prediction.advance(shown, &self.confirmed)
    }

    /// Takes the commands for the next row.
    pub fn give(&mut self, commands: Commands) {
        // The cards stay on screen until a choice is confirmed. A second one would land on the next hand.
        self.commands = match self.choice_row {
            Some(_) => rows::without_choices(commands),
            None => commands,
        };
    }

    /// Sends the commands for the next row. Where none have been given for it, the last go again.
    fn send(&mut self, around: &mut Surroundings) {
        let given = self.commands;
        let command_of = |seat| (seat, given.of(seat));
        let commands: Commands = around.present_seats.iter().map(command_of).collect();
        if rows::has_choice(commands) {
            self.choice_row = Some(self.next_row);
        }
        self.send_for(self.next_row, commands, around.client);
        self.commands = rows::without_choices(commands);
        self.next_row += 1;
    }

    pub fn send_for(&mut self, row: u64, commands: Commands, client: &mut Client) {
        self.prediction.note_sent(row, commands);
        let mut seats = [None; SEATS];
        for (seat, command) in commands.iter() {
            seats[seat.index()] = Some(command.to_bytes());
        }
        if !commands.seats().is_empty() {
            client.send_commands(stamp(client, row), seats);
        }
    }
}

/// Measuring.
#[cfg(not(target_arch = "wasm32"))]
impl Play {
    /// Call before the row's guess is settled.
    fn count_confirmed_tick(&mut self) {
        let Some(statistics) = &mut self.statistics else {
            return;
        };
        let own = rows::only(self.confirmed.last_given, self.prediction.own_seats);
        let sent = self.prediction.sent_for(self.confirmed.rows_played - 1);
        statistics.confirmed_ticks += 1;
        if sent.is_some_and(|sent| sent != rows::without_choices(own)) {
            statistics.late_ticks += 1;
        }
    }

    fn count_own_tick(&mut self, shown: &Run, has_predicted: bool, around: &Surroundings) {
        let is_shown = has_predicted && self.is_at_present();
        let is_finished = self.confirmed.is_finished(around.last_tick);
        let Some(statistics) = &mut self.statistics else {
            return;
        };
        if is_finished || around.present_seats.is_empty() {
            return;
        }
        statistics.own_ticks += 1;
        if is_shown {
            statistics.shown_at_once += 1;
        } else if self.prediction.awaits_confirming(shown) || shown.ticks() >= around.last_tick {
            statistics.held_for_cards += 1;
        }
    }
}

fn stamp(client: &Client, row: u64) -> Stamp {
    Stamp {
        match_number: client.match_number(),
        tick: row as u32,
    }
}
