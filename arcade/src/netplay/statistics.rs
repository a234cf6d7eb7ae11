//! Measures how well a peer's guesses have gone.

use crate::{
    prelude::*,
    sim::{Run, SeatSet},
};

/// A player who is moved by less than this, in the level's units, has not been seen to move.
const UNSEEN: f32 = 0.001;

/// How a peer's play has gone since it began to measure.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Statistics {
    /// The ticks that rows have confirmed.
    pub confirmed_ticks: u64,
    /// The ticks for which this machine has sent its players' commands.
    pub own_ticks: u64,
    /// Those of them that were played on screen at once, with those commands.
    pub shown_at_once: u64,
    /// Those of them in which the screen showed cards or the last tick, or waited to.
    pub held_for_cards: u64,
    /// The ticks in which one of this machine's commands came too late for its row.
    pub late_ticks: u64,
    /// How often the run on screen was rolled back.
    pub rollbacks: u64,
    /// The ticks that those went back by, in all.
    pub ticks_rolled_back: u64,
    /// The ticks that the longest went back by.
    pub longest_rollback: u64,
    /// How rollbacks have moved this machine's players.
    pub own: Moved,
    /// How they have moved the other players.
    pub others: Moved,
}

/// How far rollbacks have moved some players, in the level's units.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Moved {
    /// How often one was moved.
    pub times: u64,
    /// The sum of the distances.
    pub distance: f64,
    /// The longest of them.
    pub furthest: f32,
}

/// Where the players of a run are, at one tick.
pub(super) struct Places {
    tick: u64,
    seats: SeatSet,
    places: Vec<Vec2>,
}

impl Places {
    pub(super) fn in_run(run: &Run) -> Self {
        let report = run.rules().report(&run.scene.graph);
        Self {
            tick: run.ticks(),
            seats: run.seats().taken(),
            places: report.players().map(|player| player.pos.into()).collect(),
        }
    }
}

impl Statistics {
    /// Counts a rollback by this many ticks, which has turned the players' places `before` into this run.
    pub(super) fn add_rollback(&mut self, ticks: u64, before: &Places, run: &Run, own: SeatSet) {
        self.rollbacks += 1;
        self.ticks_rolled_back += ticks;
        self.longest_rollback = self.longest_rollback.max(ticks);

        let after = Places::in_run(run);
        if after.tick != before.tick || after.seats != before.seats {
            return;
        }
        let pairs = before.places.iter().zip(&after.places);
        for (seat, (from, to)) in after.seats.iter().zip(pairs) {
            let distance = (to - from).norm();
            let moved = if own.has(seat) {
                &mut self.own
            } else {
                &mut self.others
            };
            if distance > UNSEEN {
                moved.times += 1;
                moved.distance += f64::from(distance);
                moved.furthest = moved.furthest.max(distance);
            }
        }
    }
}
