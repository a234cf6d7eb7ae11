//! The ghost of a race, and the work that it needs besides keeping pace.
//!
//! A ghost that joins a run in the middle must first catch up with it. And a replay does not say what it
//! scored, so a second copy may have to be played to its end. Both are done a little in each frame.

use std::time::Duration;

use web_time::Instant;

use crate::{
    prelude::*,
    saves::Attempt,
    sim::{Ghost, Playback, Replay, Run},
};

pub struct Race {
    pub ghost: Ghost,
    /// The ghost's replay, to be saved with the run.
    file: Vec<u8>,
    is_catching_up: bool,
    /// The second copy, until it has ended.
    scout: Option<(Run, Playback)>,
}

impl Race {
    /// `needs_score` says whether the ghost's final score is still unknown.
    pub fn new(
        replay: &Replay,
        player: &Run,
        needs_score: bool,
        library: &Library,
    ) -> Result<Self> {
        let ghost = Ghost::at_start(replay.clone(), player, library)?;
        let mut scout = None;
        if needs_score {
            scout = Some(replay.clone().open(library)?);
        }
        Ok(Self {
            ghost,
            file: replay.to_bytes()?,
            is_catching_up: true,
            scout,
        })
    }

    pub fn file(&self) -> &[u8] {
        &self.file
    }

    /// While it is, the player's run must not tick.
    pub fn is_catching_up(&self) -> bool {
        self.is_catching_up
    }

    pub fn is_busy(&self) -> bool {
        self.is_catching_up || self.scout.is_some()
    }

    /// Works on catching up for at most this long.
    pub fn catch_up(&mut self, player: &Run, time: Duration) -> Result<()> {
        let started = Instant::now();
        while self.is_catching_up && started.elapsed() < time {
            if !self.ghost.step_towards(player)? {
                self.is_catching_up = false;
                // The ghost is drawn between its last two places, so it takes its place twice.
                self.ghost.follow(player)?;
                self.ghost.follow(player)?;
            }
        }
        Ok(())
    }

    /// Plays ahead for at most this long. Says how the ghost's run ends, once, when that is reached.
    pub fn scout(&mut self, time: Duration) -> Option<Attempt> {
        let (run, playback) = self.scout.as_mut()?;
        let started = Instant::now();
        while started.elapsed() < time {
            // Where the rules no longer agree with the replay, the ghost stops too.
            if !playback.step(run).unwrap_or(false) {
                let attempt = Attempt::of_run(run);
                self.scout = None;
                return Some(attempt);
            }
        }
        None
    }
}
