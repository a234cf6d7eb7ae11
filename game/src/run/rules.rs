//! What a game's rules script does for a run.

use serde::Serialize;

use super::{Command, Phase, Report};
use crate::prelude::*;

pub struct Start<'a> {
    pub seed: u64,
    pub wave: u32,
    /// What `Rules::checkpoint` gave. It comes from a file, so it may hold anything.
    pub checkpoint: Option<&'a serde_json::Value>,
}

/// How far a run has come. Unlike the state, it is cheap enough to ask for on every tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    pub phase: Phase,
    pub wave: u32,
    pub score: u64,
    /// All the damage that the player has taken.
    pub damage_taken: u64,
    /// Rounds that have ended, won or lost. A game without rounds has just the one.
    pub rounds_ended: u32,
}

/// One measure of difficulty, from wave 1 on.
#[derive(Clone, Debug, PartialEq, Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Series {
    pub name: String,
    pub values: Vec<f32>,
}

impl Series {
    pub(crate) fn over(name: &str, last_wave: u32, value: impl Fn(u32) -> f32) -> Self {
        Self { name: name.into(), values: (1..=last_wave).map(value).collect() }
    }
}

/// Rules read no clock, device or hash order, take their maths from `libm`, and leave the nodes'
/// transforms to the game's `Show`.
pub trait Rules {
    /// Instantiates every prefab that the run will need, switched off.
    fn populate(&mut self, scene: &mut Scene);
    fn last_wave(&self, graph: &Graph) -> u32;
    fn start(&mut self, graph: &mut Graph, start: Start) -> Result<()>;
    fn tick(&mut self, graph: &mut Graph, command: Command);
    fn progress(&self, graph: &Graph) -> Progress;
    fn report(&self, graph: &Graph) -> Report;
    fn difficulty(&self, graph: &Graph) -> Vec<Series>;

    /// Whether the last tick reached a point that the run can be resumed from.
    fn has_new_checkpoint(&self) -> bool {
        false
    }

    /// That point, for as long as the run is not over.
    fn checkpoint(&self) -> Option<serde_json::Value> {
        None
    }

    /// The waves that a player who has reached them may practise from.
    fn practice_waves(&self, _graph: &Graph) -> Vec<u32> {
        Vec::new()
    }
}
