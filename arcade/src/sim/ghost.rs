//! A ghost: a replay that plays beside a run, in a world of its own.
//!
//! The ghost has a second `Run`, which takes one tick of the replay after each of the player's. All that
//! crosses over is where its players stand and what they have scored, so a race plays just as it would alone.

use super::{Playback, Replay, Run, State, state::GhostState};
use crate::prelude::*;

/// A replay that keeps pace with the player's run, and cannot touch it.
pub struct Ghost {
    run: Run,
    playback: Playback,
    /// One for each of its players, on the tick before the last and on the last.
    previous_poses: Vec<Pose>,
    poses: Vec<Pose>,
}

/// How one of a ghost's players stands, as seen from the first player of the run that it races.
#[derive(Clone, Copy)]
pub(crate) struct Pose {
    /// The way from that player to it.
    pub offset: Vec2,
    /// The angle from that player's facing to its own, in radians.
    pub turn: f32,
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
            previous_poses: Vec::new(),
            poses: Vec::new(),
        })
    }

    /// Plays one tick if the ghost is behind the player and has one left, and says whether it did.
    pub(crate) fn step_towards(&mut self, player: &Run) -> Result<bool> {
        if self.run.timed_ticks() >= player.timed_ticks() {
            return Ok(false);
        }
        self.playback.step(&mut self.run)
    }

    /// Call after each of the player's ticks. If the rules have changed since the replay was made, it
    /// fails once, and the ghost then stands still.
    pub fn follow(&mut self, player: &Run) -> Result<()> {
        while self.step_towards(player)? {}

        let (place, facing) = player.rules().stance(&player.scene.graph);
        self.previous_poses = std::mem::take(&mut self.poses);
        for (own_place, own_facing) in self.run.stances() {
            self.poses.push(Pose {
                offset: own_place - place,
                turn: facing.perp(&own_facing).atan2(facing.dot(&own_facing)),
            });
        }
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

    /// How each of its players stands, part of the way through a tick.
    pub(crate) fn poses(&self, blend: f32) -> Vec<Pose> {
        let mut poses = self.poses.clone();
        // In a tick in which someone has joined or left, the two lists do not match.
        if self.previous_poses.len() == poses.len() {
            for (pose, previous) in poses.iter_mut().zip(&self.previous_poses) {
                pose.offset = previous.offset.lerp(&pose.offset, blend);
            }
        }
        poses
    }
}
