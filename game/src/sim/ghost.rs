//! A ghost: a replay that plays beside a run, in a world of its own.

use super::{Playback, Replay, Run, State, state::GhostState};
use crate::prelude::*;

/// A replay that keeps pace with a run, and cannot touch it.
pub struct Ghost {
    run: Run,
    playback: Playback,
    /// From the player to the ghost, on the last two ticks, and the angle between their facings.
    offsets: [Vec2; 2],
    turn: f32,
}

impl Ghost {
    pub fn new(replay: Replay, rival: &Run, library: &Library) -> Result<Self> {
        let (run, playback) = replay.open(library).context("cannot race the ghost")?;
        ensure!(
            run.game() == rival.game(),
            "the ghost plays {}, and not {}",
            run.game(),
            rival.game()
        );
        let mut ghost = Self {
            run,
            playback,
            offsets: Default::default(),
            turn: 0.0,
        };
        ghost.follow(rival).map(|()| ghost)
    }

    /// Call after each of the rival's ticks. It fails once, and stands still, if the rules have changed.
    pub fn follow(&mut self, rival: &Run) -> Result<()> {
        while self.run.ticks() < rival.ticks() && self.playback.step(&mut self.run)? {}
        let [(own, own_facing), (other, facing)] =
            [&self.run, rival].map(|run| run.rules().stance(&run.scene.graph));
        self.offsets = [self.offsets[1], own - other];
        self.turn = facing.perp(&own_facing).atan2(facing.dot(&own_facing));
        Ok(())
    }

    /// The rival's state, with `ghost`.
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

    pub(crate) fn score(&self) -> u64 {
        self.run.progress().score
    }

    /// Its offset from the player, part of the way through a tick, and how far it is turned from it.
    pub(crate) fn pose(&self, blend: f32) -> (Vec2, f32) {
        (self.offsets[0].lerp(&self.offsets[1], blend), self.turn)
    }
}
