//! Writes a run's state as it goes, one line of JSON at a time, for `--trace`.
//!
//! Each line is flushed at once, so that another program can follow the file while the run goes on.

use std::{io::Write, num::NonZeroU64};

use super::{Ghost, Run};
use crate::prelude::*;

/// A trace that is being written.
pub struct Trace {
    out: Box<dyn Write>,
    every: NonZeroU64,
}

impl Trace {
    /// A trace with a line for every tick whose number is a multiple of `every`.
    pub fn new(out: Box<dyn Write>, every: NonZeroU64) -> Self {
        Self { out, every }
    }

    /// Writes the state if a line is due. Call it after each tick, with the run's ghost if it has one.
    pub fn after_tick(&mut self, run: &Run, ghost: Option<&Ghost>) -> Result<()> {
        if !self.is_due(run) {
            return Ok(());
        }
        match ghost {
            Some(ghost) => self.write(&ghost.beside(run.state())),
            None => self.write(&run.state()),
        }
    }

    pub(crate) fn is_due(&self, run: &Run) -> bool {
        run.ticks() % self.every == 0
    }

    /// Writes one line now, whether or not one is due.
    pub fn write(&mut self, state: &impl serde::Serialize) -> Result<()> {
        let line = serde_json::to_string(state)? + "\n";
        let failure = "cannot write the trace";
        self.out.write_all(line.as_bytes()).context(failure)?;
        self.out.flush().context(failure)
    }
}
