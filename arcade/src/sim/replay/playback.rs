//! A replay being played, and checked against its checksums.

use std::sync::Arc;

use super::{CHECKSUM_EVERY, Replay};
use crate::{
    prelude::*,
    sim::{Keyframe, Run},
};

/// A replay being played.
#[derive(Clone)]
pub struct Playback {
    pub replay: Arc<Replay>,
    /// A replay of a run that was continued from a wave's start does not begin at 0.
    first_tick: u64,
    played: usize,
    /// Short of the replay's length once the checksums have stopped agreeing.
    playable: usize,
}

impl Playback {
    pub(super) fn new(replay: Replay, run: &Run) -> Self {
        Self {
            first_tick: run.ticks(),
            played: 0,
            playable: replay.commands.len(),
            replay: replay.into(),
        }
    }

    /// The run's ticks at its start and at its end.
    pub fn span(&self) -> std::ops::RangeInclusive<u64> {
        self.first_tick..=self.first_tick + self.replay.commands.len() as u64
    }

    /// Plays one tick, and says whether there was one. Fails where the checksums stop agreeing.
    pub fn step(&mut self, run: &mut Run) -> Result<bool> {
        let Some(&command) = self.replay.commands[..self.playable].get(self.played) else {
            return Ok(false);
        };
        run.tick(command);
        self.played += 1;
        if !self.agrees_with(run) {
            let (agreed, total) = (
                (self.played - 1) / CHECKSUM_EVERY * CHECKSUM_EVERY,
                self.playable,
            );
            self.playable = self.played;
            bail!(
                "the rules have changed since this replay was made: its checksums agree for {agreed} of {total} ticks"
            );
        }
        Ok(true)
    }

    fn agrees_with(&self, run: &Run) -> bool {
        let Replay {
            header,
            commands,
            checksums,
        } = &*self.replay;
        let is_due = self.played > 0 && self.played.is_multiple_of(CHECKSUM_EVERY);
        let periodic = is_due
            .then(|| checksums.get(self.played / CHECKSUM_EVERY - 1))
            .flatten();
        let last = (self.played == commands.len()).then_some(&header.last_checksum);
        periodic
            .into_iter()
            .chain(last)
            .all(|expected| *expected == run.state().checksum)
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

    pub fn require(&self, tick: u64) -> Result<()> {
        let (first, last) = self.span().into_inner();
        ensure!(
            (first..=last).contains(&tick),
            "the replay has no tick {tick}; it goes from {first} to {last}"
        );
        Ok(())
    }

    /// Goes to a keyframe of this same replay.
    pub fn skip_to(&mut self, run: &mut Run, keyframe: &Keyframe) -> Result<()> {
        self.require(keyframe.tick)?;
        run.go_to(keyframe)?;
        self.played = (keyframe.tick - self.first_tick) as usize;
        ensure!(self.agrees_with(run), "the keyframe is of another run");
        Ok(())
    }

    /// The recording so far, for other commands to carry on.
    pub fn take_over(&self) -> Replay {
        let Replay {
            header,
            commands,
            checksums,
        } = &*self.replay;
        let checksums = checksums
            .iter()
            .take(self.played / CHECKSUM_EVERY)
            .copied()
            .collect();
        Replay {
            header: header.clone(),
            commands: commands[..self.played].into(),
            checksums,
        }
    }

    pub(crate) fn is_slowed(&self) -> bool {
        self.replay.header.slowed
    }
}
