//! A ghost: a replay that plays beside a run, in a world of its own.
//!
//! The ghost has a second `Run`, which takes one tick of the replay after each of the player's. All that
//! crosses over is where it stands and what it has scored, so a race plays just as it would alone.

use super::{Playback, Replay, Run, State, state::GhostState};
use crate::prelude::*;

/// A replay that keeps pace with the player's run, and cannot touch it.
pub struct Ghost {
    run: Run,
    playback: Playback,
    /// The way from the player to the ghost, on the tick before the last and on the last.
    previous_offset: Vec2,
    offset: Vec2,
    /// The angle from the player's facing to the ghost's, in radians.
    turn: f32,
}

impl Ghost {
    /// A ghost that has played as many ticks as the `player` has.
    pub fn new(replay: Replay, player: &Run, library: &Library) -> Result<Self> {
        let mut ghost = Self::at_start(replay, player, library)?;
        ghost.follow(player)?;
        Ok(ghost)
    }

    /// A ghost that has played no tick yet.
    pub(crate) fn at_start(replay: Replay, player: &Run, library: &Library) -> Result<Self> {
        let (run, playback) = replay.open(library).context("cannot race the ghost")?;
        ensure!(
            run.game() == player.game(),
            "the ghost plays {}, and not {}",
            run.game(),
            player.game()
        );
        Ok(Self {
            run,
            playback,
            previous_offset: Vec2::zeros(),
            offset: Vec2::zeros(),
            turn: 0.0,
        })
    }

    /// Plays one tick if the ghost is behind the player and has one left, and says whether it did.
    pub(crate) fn step_towards(&mut self, player: &Run) -> Result<bool> {
        if self.run.ticks() >= player.ticks() {
            return Ok(false);
        }
        self.playback.step(&mut self.run)
    }

    /// Call after each of the player's ticks. If the rules have changed since the replay was made, it
    /// fails once, and the ghost then stands still.
    pub fn follow(&mut self, player: &Run) -> Result<()> {
        while self.step_towards(player)? {}

        let (own_place, own_facing) = self.run.rules().stance(&self.run.scene.graph);
        let (place, facing) = player.rules().stance(&player.scene.graph);
        self.previous_offset = self.offset;
        self.offset = own_place - place;
        self.turn = facing.perp(&own_facing).atan2(facing.dot(&own_facing));
        Ok(())
    }

    /// Adds the ghost to the player's state.
    pub fn beside(&self, state: State) -> State {
        let own = self.run.state();
        State {
            ghost: Some(GhostState {
                pos: own.report.player.pos,
                score: own.score,
            }),
            ..state
        }
    }

    /// The ghost's points so far.
    pub fn score(&self) -> u64 {
        self.run.progress().score
    }

    /// Its offset from the player, part of the way through a tick, and how far it is turned from it.
    pub(crate) fn pose(&self, blend: f32) -> (Vec2, f32) {
        (self.previous_offset.lerp(&self.offset, blend), self.turn)
    }
}
