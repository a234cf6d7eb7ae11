//! Reaches a tick that a timeline has not read yet, from the snapshots that were stored with the run.
//!
//! The scout goes to the last snapshot before the tick, and plays on from there against the replay's
//! checksums. If anything disagrees, it drops every snapshot, and the seek waits for the reading instead.

use std::collections::VecDeque;

use super::{
    Snapshot,
    timeline::{Cursor, FIRST_SPACING},
};
use crate::prelude::*;

/// It keeps this many snapshots of its own way, so that a step back is as quick as in a part that is read.
const TRAIL_LENGTH: usize = 16;

#[derive(Default)]
pub(super) struct Scout {
    stored: Vec<Snapshot>,
    /// The snapshots that it has taken lately, the newest first.
    trail: VecDeque<Snapshot>,
    cursor: Option<Cursor>,
}

impl Scout {
    pub fn new(stored: Vec<Snapshot>) -> Self {
        Self {
            stored,
            ..Self::default()
        }
    }

    /// The latest tick up to `target` that it can be at without playing any.
    pub fn nearest(&self, target: u64) -> Option<u64> {
        let own = self.tick().filter(|tick| *tick <= target);
        let of_snapshot = self.snapshot_before(target).map(|snapshot| snapshot.tick);
        own.max(of_snapshot)
    }

    /// The tick that it has come to, if it has set out.
    pub fn tick(&self) -> Option<u64> {
        self.cursor.as_ref().map(|cursor| cursor.run.ticks())
    }

    /// Goes to the nearest snapshot, or plays one tick if it is nearer than that already.
    pub fn approach(&mut self, target: u64, start: &Cursor) {
        let outcome = if self.tick() == self.nearest(target) {
            self.play_tick()
        } else {
            self.skip_towards(target, start)
        };
        if outcome.is_err() {
            *self = Self::default();
        }
    }

    /// Gives up its run, if that is at this tick.
    pub fn take_at(&mut self, tick: u64) -> Option<Cursor> {
        self.cursor.take_if(|cursor| cursor.run.ticks() == tick)
    }

    fn snapshot_before(&self, target: u64) -> Option<&Snapshot> {
        let all = self.stored.iter().chain(&self.trail);
        all.filter(|snapshot| snapshot.tick <= target)
            .max_by_key(|snapshot| snapshot.tick)
    }

    fn skip_towards(&mut self, target: u64, start: &Cursor) -> Result<()> {
        let snapshot = self.snapshot_before(target).context("it has no snapshot")?;
        let mut cursor = Cursor::copy_of(&start.run, &start.playback);
        cursor.playback.skip_to(&mut cursor.run, snapshot)?;
        self.cursor = Some(cursor);
        Ok(())
    }

    fn play_tick(&mut self) -> Result<()> {
        let Cursor { run, playback } = self.cursor.as_mut().context("it has not set out")?;
        ensure!(playback.step(run)?, "the replay has ended");
        if run.ticks().is_multiple_of(FIRST_SPACING) {
            self.trail.push_front(run.snapshot()?);
            self.trail.truncate(TRAIL_LENGTH);
        }
        Ok(())
    }
}
