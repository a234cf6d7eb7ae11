//! A replay being played, and checked against its checksums.
//!
//! A playback is only a place in the replay's commands. The run that it steps is kept by the caller,
//! who gets both from `Replay::open`.

use std::sync::Arc;

use super::{CHECKSUM_EVERY, Replay};
use crate::{
    prelude::*,
    sim::{Run, Seat, Snapshot},
};

/// A replay being played.
#[derive(Clone)]
pub struct Playback {
    /// The replay that it plays.
    pub replay: Arc<Replay>,
    /// A replay of a run that was continued from a wave's start does not begin at 0.
    first_tick: u64,
    /// How many of its ticks have been played.
    played: usize,
    /// How many can be. That is all of them, until the checksums stop agreeing.
    playable: usize,
}

impl Playback {
    pub(super) fn new(replay: Replay, run: &Run) -> Self {
        Self {
            first_tick: run.ticks(),
            played: 0,
            playable: replay.commands.ticks(),
            replay: replay.into(),
        }
    }

    /// The run's ticks at its start and at its end.
    pub fn span(&self) -> std::ops::RangeInclusive<u64> {
        self.first_tick..=self.first_tick + self.replay.commands.ticks() as u64
    }

    /// Plays one tick, and says whether there was one. Fails where the checksums stop agreeing.
    pub fn step(&mut self, run: &mut Run) -> Result<bool> {
        if self.played >= self.playable {
            return Ok(false);
        }
        run.tick(self.replay.commands.get(self.played));
        self.played += 1;
        if !self.agrees_with(run) {
            let agreed = (self.played - 1) / CHECKSUM_EVERY * CHECKSUM_EVERY;
            let total = self.playable;
            self.playable = self.played;
            bail!(
                "the rules have changed since this replay was made: its checksums agree for {agreed} of {total} ticks"
            );
        }
        Ok(true)
    }

    /// Whether the run has the checksums that the replay has for this tick. Most ticks have none.
    fn agrees_with(&self, run: &Run) -> bool {
        let replay = &self.replay;
        if self.played > 0
            && self.played.is_multiple_of(CHECKSUM_EVERY)
            && let Some(expected) = replay.checksums.get(self.played / CHECKSUM_EVERY - 1)
            && *expected != run.state().checksum
        {
            return false;
        }
        if self.played == replay.commands.ticks() {
            return replay.header.last_checksum == run.state().checksum;
        }
        true
    }

    /// Plays to the end, or as far as the checksums agree.
    pub fn finish(mut self, run: &mut Run) -> Result<()> {
        while self.step(run)? {}
        Ok(())
    }

    /// Plays on until the run has this many ticks.
    pub fn play_to(&mut self, run: &mut Run, tick: u64) -> Result<()> {
        self.require(tick)?;
        while run.ticks() < tick && self.step(run)? {}
        Ok(())
    }

    /// Fails unless the replay has this tick.
    pub(crate) fn require(&self, tick: u64) -> Result<()> {
        let (first, last) = self.span().into_inner();
        ensure!(
            (first..=last).contains(&tick),
            "the replay has no tick {tick}; it goes from {first} to {last}"
        );
        Ok(())
    }

    /// Fails unless someone has this seat once the replay has come to this tick. The `run` is at its start.
    pub(crate) fn require_seat(&self, seat: Seat, tick: u64, run: &Run) -> Result<()> {
        self.require(tick)?;
        let taken = match (tick - self.first_tick).checked_sub(1) {
            Some(last) => self.replay.commands.get(last as usize).seats(),
            None => run.seats().taken(),
        };
        ensure!(
            taken.has(seat),
            "nobody has seat {seat} at tick {tick} of the replay"
        );
        Ok(())
    }

    /// Goes to a snapshot of this same replay.
    pub fn skip_to(&mut self, run: &mut Run, snapshot: &Snapshot) -> Result<()> {
        self.require(snapshot.tick)?;
        run.go_to(snapshot)?;
        self.played = (snapshot.tick - self.first_tick) as usize;
        ensure!(self.agrees_with(run), "the snapshot is of another run");
        Ok(())
    }

    /// The replay as far as it has been played, for other commands to carry on.
    pub fn take_over(&self) -> Replay {
        let mut checksums = self.replay.checksums.clone();
        checksums.truncate(self.played / CHECKSUM_EVERY);
        Replay {
            header: self.replay.header.clone(),
            commands: self.replay.commands.up_to(self.played),
            checksums,
        }
    }

    pub(crate) fn is_slowed(&self) -> bool {
        self.replay.header.slowed
    }
}
