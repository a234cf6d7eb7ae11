//! Where a match stands: all that changes in play, apart from the rats themselves.
//!
//! The `Fight` and the `Referee` change it, and the view and the bots read it.

use arcade::rules::*;

use super::{Event, cheese::Dropped, player::PlayerState, waves::Wave};

/// The state of the rules script.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Match {
    pub seed: u64,
    pub phase: RoundPhase,
    /// The wave in play.
    pub wave: Wave,
    /// The ticks since that wave began.
    pub wave_ticks: u32,
    pub tally: Tally,
    /// The wave's own stream, which places its enemies and drops its cheese.
    pub random: Random,
    /// The nodes of the enemies that are alive.
    pub enemies: Vec<Handle<Node>>,
    /// The instances of each kind of enemy, alive or spare. The usual kind is first.
    pub enemy_pools: Vec<Vec<Handle<Node>>>,
    /// The enemy whose bite landed last.
    pub last_attacker: Handle<Node>,
    /// The instances of the cheese. The nth of them shows the nth of the tally's cheeses.
    pub cheese_pool: Vec<Handle<Node>>,
    /// What happened in the last tick.
    pub events: Vec<Event>,
    /// How the wave in play began. It is `None` once the match is over.
    pub wave_start: Option<WaveStart>,
}

impl Match {
    /// Counts and announces a bite that has landed on the player.
    pub fn record_hurt(&mut self, attacker: Handle<Node>, damage: u32) {
        self.tally.damage_taken = self.tally.damage_taken.saturating_add(damage.into());
        self.last_attacker = attacker;
        self.events.push(Event::Hurt { damage });
    }

    /// Scores and announces an enemy's death.
    pub fn record_kill(&mut self, enemy: Handle<Node>, at: Vec2, points: u32) {
        self.tally.score = self.tally.score.saturating_add(points.into());
        self.events.push(Event::Killed { enemy, at });
    }
}

/// The part of a round that the match is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum RoundPhase {
    /// A wave's enemies are in the arena.
    #[default]
    Fighting,
    /// A wave is cleared, and the player can move about until the next.
    Resting { ticks_left: u32 },
    /// A round has ended, and everyone stands still until the next.
    BetweenRounds { is_won: bool, ticks_left: u32 },
    /// One side has taken the match.
    Over { is_won: bool },
}

impl RoundPhase {
    /// Whether the rats can move.
    pub fn is_in_play(self) -> bool {
        matches!(self, Self::Fighting | Self::Resting { .. })
    }
}

/// What carries over from one wave to the next. Saved runs store the fields under these names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub score: u64,
    /// The rounds that the player has won, and then those that the enemies have won.
    pub rounds: [u8; 2],
    /// The furthest wave that any round has reached.
    pub best_wave: u32,
    pub damage_taken: u64,
    /// The id that was last given to an enemy or a cheese.
    pub last_id: u32,
    /// The cheeses that lie in the arena.
    pub cheeses: Vec<Dropped>,
}

impl Tally {
    /// An id for a new enemy or cheese.
    pub fn next_id(&mut self) -> u32 {
        self.last_id = self.last_id.wrapping_add(1);
        self.last_id
    }

    pub fn rounds_ended(&self) -> u32 {
        let [won, lost] = self.rounds;
        u32::from(won) + u32::from(lost)
    }
}

/// The start of a wave, before its enemies appear. A run can go on from one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WaveStart {
    pub wave: u32,
    pub tally: Tally,
    pub player: PlayerState,
}
