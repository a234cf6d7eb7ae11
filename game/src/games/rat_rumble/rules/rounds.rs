//! Where a match stands.

use super::{Event, cheese::Dropped, enemy::EnemyRat, player::PlayerState, waves::Wave};
use crate::sim::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum RoundPhase {
    #[default]
    Fighting,
    Resting {
        ticks_left: u32,
    },
    BetweenRounds {
        is_won: bool,
        ticks_left: u32,
    },
    Over {
        is_won: bool,
    },
}

/// What carries over from one wave to the next. Saved runs store it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub score: u64,
    /// The player's first.
    pub rounds: [u8; 2],
    pub best_wave: u32,
    pub damage_taken: u64,
    pub last_id: u32,
    pub cheeses: Vec<Dropped>,
}

/// The start of a wave, before its enemies appear.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WaveStart {
    pub wave: u32,
    pub tally: Tally,
    pub player: PlayerState,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Match {
    pub seed: u64,
    pub phase: RoundPhase,
    pub wave: Wave,
    pub wave_ticks: u32,
    pub tally: Tally,
    pub random: Random,
    pub enemies: Vec<Handle<Node>>,
    /// For each kind of enemy, the usual one first.
    pub enemy_pools: Vec<Vec<Handle<Node>>>,
    pub last_attacker: Handle<Node>,
    /// The nth shows the tally's nth cheese.
    pub cheese_pool: Vec<Handle<Node>>,
    pub events: Vec<Event>,
    pub wave_start: Option<WaveStart>,
}

impl RoundPhase {
    pub fn is_in_play(self) -> bool {
        matches!(self, Self::Fighting | Self::Resting { .. })
    }
}

impl Match {
    pub fn each_enemy(&self, graph: &mut Graph, mut visit: impl FnMut(&mut EnemyRat)) {
        self.enemies
            .iter()
            .for_each(|node| graph.change(*node, &mut visit));
    }
}

impl Tally {
    pub fn next_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }
}
