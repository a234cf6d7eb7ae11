//! The few snapshots that a long run's file keeps once the run is over, so that a seek need not play it through.
//!
//! One is taken from the run's saves every so often. When there are too many, every other one is dropped,
//! so they lie evenly along the run. They are in memory until then, so a run that was continued has
//! them only for its last sitting.

use crate::{
    prelude::*,
    sim::{Run, Snapshot},
};

/// The ticks from one landmark to the next, until there are too many.
const FIRST_SPACING: u64 = 60 * 60;
const MOST_LANDMARKS: usize = 6;
/// The room for a file's snapshots, its last one included. A browser has less, since it holds all of its
/// saves in memory.
const MOST_BYTES: usize = if cfg!(target_arch = "wasm32") {
    512 << 10
} else {
    1 << 20
};

pub struct Landmarks {
    snapshots: Vec<Snapshot>,
    spacing: u64,
}

impl Default for Landmarks {
    fn default() -> Self {
        Self {
            snapshots: Vec::new(),
            spacing: FIRST_SPACING,
        }
    }
}

impl Landmarks {
    /// Keeps the snapshot, if it is far enough from the last that was kept.
    pub fn offer(&mut self, snapshot: Snapshot) {
        let last_tick = self.snapshots.last().map_or(0, |last| last.tick);
        if snapshot.tick < last_tick + self.spacing {
            return;
        }
        self.snapshots.push(snapshot);
        if self.snapshots.len() > MOST_LANDMARKS {
            self.spacing *= 2;
            thin_out(&mut self.snapshots);
        }
    }

    /// As many as fit beside the run's last snapshot, which takes `last_bytes`. `near_end` goes last of
    /// all, since a run's closing seconds are those most often looked for.
    pub fn store(
        &self,
        near_end: Option<&Snapshot>,
        last_bytes: usize,
        run: &Run,
    ) -> Result<Vec<Vec<u8>>> {
        let mut stored = Vec::new();
        for snapshot in self.snapshots.iter().chain(near_end) {
            stored.push(snapshot.store(run)?);
        }

        let room = MOST_BYTES.saturating_sub(last_bytes);
        while stored.iter().map(Vec::len).sum::<usize>() > room {
            if stored.len() == 1 {
                return Ok(Vec::new());
            }
            thin_out(&mut stored);
        }
        Ok(stored)
    }
}

/// Drops every other one, and keeps the last.
fn thin_out<T>(list: &mut Vec<T>) {
    let mut after = list.len();
    list.retain(|_| {
        after -= 1;
        after.is_multiple_of(2)
    });
}
