//! Where a match stands: all that changes in play, apart from the rats themselves.
//!
//! The `Fight` and the `Referee` change it, and the view and the bots read it.

use arcade::rules::*;

use super::{
    Event,
    attacks::Shot,
    cheese::{Dropped, Serving},
    player::{PlayerState, player_in},
    referee::Arrival,
    versus::Contest,
    waves::Wave,
};

/// The state of the rules script.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Match {
    pub seed: u64,
    pub phase: RoundPhase,
    /// The wave in play.
    pub wave: Wave,
    /// The first wave that has yet to be cleared. It is an earlier one if the next was called too soon.
    pub oldest_wave: u32,
    /// The ticks since the wave in play began.
    pub wave_ticks: u32,
    pub tally: Tally,
    /// The wave's own stream, which places its enemies and drops its cheese.
    pub random: Random,
    /// The nodes of the enemies that are alive.
    pub enemies: Vec<Handle<Node>>,
    /// The enemies of the wave that have yet to come.
    pub arrivals: Vec<Arrival>,
    /// How many of them may be out at once, in a wave that began with several players.
    pub pack_limit: Option<u32>,
    /// The instances of each kind of enemy, alive or spare. The table's kinds are first, from the usual
    /// one on, then the list's, and then those that actions spawn.
    pub enemy_pools: Vec<Vec<Handle<Node>>>,
    /// The enemies' shots that are in the air.
    pub shots: Vec<Shot>,
    /// The enemy or the trigger that last hurt a player.
    pub last_attacker: Handle<Node>,
    /// The instances of the cheese. The nth of them shows the nth of the tally's cheeses.
    pub cheese_pool: Vec<Handle<Node>>,
    /// The placed and spawned cheeses that have not been eaten.
    pub servings: Vec<Serving>,
    /// The HP of each rat that has left in this round, for whoever joins next. The least is last.
    pub bench: Vec<u32>,
    /// The fallen rat that is on its feet only while the last one standing is away.
    pub stand_in: Option<Seat>,
    /// The HP that the last stand-in had left. Until a rat is next revived, no stand-in has more.
    pub stand_ins_hp: Option<u32>,
    /// The ticks for which some player has been parted from the others.
    pub parted_for: u32,
    /// Where the match stands, if it is one of versus.
    pub contest: Option<Contest>,
    /// What happened in the last tick. No snapshot holds it.
    #[serde(skip)]
    pub events: Vec<Event>,
}

impl Match {
    /// The rivals for whom a round of versus is held open, because they are away and just one other player is in it.
    /// Several who are left play on, even if that ends the round.
    pub fn awaited_rivals(&self, graph: &Graph) -> SeatSet {
        let Some(contest) = self.contest.filter(|_| self.phase.is_in_play()) else {
            return SeatSet::default();
        };
        let seats = Seats::of(graph);
        let is_in_round = |seat: &Seat| !contest.waiting.has(*seat);
        if seats.taken().iter().filter(is_in_round).count() > 1 {
            return SeatSet::default();
        }
        let is_standing = |seat: &Seat| player_in(graph, *seat).is_some_and(|it| !it.state.is_down);
        let absent = seats.expected().iter().filter(is_in_round);
        absent.filter(is_standing).collect()
    }

    /// Gives each wave of each round a stream of its own, so that a saved wave need not store a generator.
    pub fn start_stream(&mut self) {
        let stream = (u64::from(self.tally.rounds_ended()) << 32) | u64::from(self.wave.number);
        self.random = Random::new(self.seed, stream);
    }

    /// Counts and announces harm that has come to a player.
    pub fn record_hurt(&mut self, seat: Seat, attacker: Handle<Node>, damage: u32) {
        self.tally.damage_taken = self.tally.damage_taken.saturating_add(damage.into());
        self.last_attacker = attacker;
        self.events.push(Event::Hurt { seat, damage });
    }

    /// Whether the players have lost a round or the match to the enemies, and no new round has begun.
    pub fn is_lost(&self) -> bool {
        let is_lost = matches!(
            self.phase,
            RoundPhase::BetweenRounds { is_won: false, .. } | RoundPhase::Over { is_won: false }
        );
        is_lost && self.contest.is_none()
    }

    /// Whether the enemy on this node has died in this tick.
    pub fn has_just_died(&self, node: Handle<Node>) -> bool {
        let mut events = self.events.iter();
        events.any(|event| matches!(event, Event::Killed { enemy, .. } if *enemy == node))
    }

    /// Whether this node is a placed or spawned cheese that has not been eaten.
    pub fn serves(&self, node: Handle<Node>) -> bool {
        self.servings.iter().any(|serving| serving.node == node)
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
    /// The rats can move, and no wave will come unless an action calls it.
    Roaming,
    /// A round of versus is about to begin, and everyone stands still.
    Ready { ticks_left: u32 },
}

impl RoundPhase {
    /// Whether the rats can move.
    pub fn is_in_play(self) -> bool {
        matches!(self, Self::Fighting | Self::Resting { .. } | Self::Roaming)
    }
}

/// What carries over from one wave to the next. Saved runs store the fields under these names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub score: u64,
    /// The rounds that the player has won, and then those that the enemies have won. In versus, they
    /// are the rounds that anyone has taken, and then the drawn ones.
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

/// The start of a wave, before its enemies appear, as an earlier release saved it. A run can go on from one.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct WaveStart {
    pub wave: u32,
    pub tally: Tally,
    pub player: PlayerState,
}
