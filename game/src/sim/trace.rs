//! Writes the state as a run goes, one line of JSON at a time.

use std::{io::Write, num::NonZeroU64};

use super::{Ghost, Run};
use crate::prelude::*;

pub struct Trace {
    out: Box<dyn Write>,
    every: NonZeroU64,
}

impl Trace {
    pub fn new(out: Box<dyn Write>, every: NonZeroU64) -> Self {
        Self { out, every }
    }

    /// Call after each tick. Writes and flushes the state on every Nth.
    pub fn after_tick(&mut self, run: &Run) -> Result<()> {
        self.after_raced_tick(run, None)
    }

    /// The same, for a run that may have a ghost.
    pub fn after_raced_tick(&mut self, run: &Run, ghost: Option<&Ghost>) -> Result<()> {
        if self.is_due(run) {
            self.write(
                &ghost
                    .into_iter()
                    .fold(run.state(), |state, it| it.beside(state)),
            )
        } else {
            Ok(())
        }
    }

    pub(crate) fn is_due(&self, run: &Run) -> bool {
        run.ticks() % self.every == 0
    }

    pub(crate) fn write(&mut self, state: &impl serde::Serialize) -> Result<()> {
        let line = serde_json::to_string(state)? + "\n";
        self.out
            .write_all(line.as_bytes())
            .and_then(|()| self.out.flush())
            .context("cannot write the trace")
    }
}
