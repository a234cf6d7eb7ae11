//! Versus, in which the rats bite each other: its numbers, and where such a match stands.
//!
//! The last rat standing takes the round. So that shy players cannot make a round last for ever, a ring
//! closes in after a while, and hurts whoever is outside it.

use arcade::rules::*;

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Versus {
    /// Rounds that a player needs to take the match.
    #[reflect(min_value = 1.0, max_value = 99.0)]
    pub rounds_to_win: Tunable<u32>,
    /// After this many rounds in which the last rats fall together, the match goes to whoever has taken most.
    #[reflect(min_value = 1.0, max_value = 99.0)]
    pub most_draws: Tunable<u32>,
    /// The rats start on a circle of this radius round the Player node, and cheese appears within it, in units.
    #[reflect(min_value = 0.5, max_value = 100.0, step = 0.5)]
    pub start_radius: Tunable<f32>,
    /// How long they stand there before a round, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub ready_seconds: Tunable<f32>,
    /// How long the banner of a round's winner stays, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub round_gap: Tunable<f32>,
    /// Time from one bite to the next, in place of the player's own, in seconds. The longer it is, the more a miss costs.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.01)]
    pub bite_cooldown: Tunable<f32>,
    /// How fast a bitten rat is thrown back, in units a second.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub knockback: Tunable<f32>,
    /// How long a bitten rat can do nothing, in seconds.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub stun: Tunable<f32>,
    /// Time from one cheese to the next, until the ring closes in, in seconds. With 0, none appears.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5)]
    pub cheese_interval: Tunable<f32>,
    /// How long a round lasts before the ring closes in, in seconds.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 1.0)]
    pub ring_delay: Tunable<f32>,
    /// The ring's radius at first, round the Player node, in units.
    #[reflect(min_value = 0.0, max_value = 400.0, step = 0.5)]
    pub ring_radius: Tunable<f32>,
    /// How long the ring takes to close, in seconds.
    #[reflect(min_value = 0.1, max_value = 600.0, step = 0.5)]
    pub ring_seconds: Tunable<f32>,
    /// HP that a rat outside the ring loses twice a second. Once the ring has closed, each loss is 1 more than the last.
    #[reflect(max_value = 1000000000.0)]
    pub ring_damage: Tunable<u32>,
}

impl Default for Versus {
    fn default() -> Self {
        Self {
            rounds_to_win: 2.into(),
            most_draws: 3.into(),
            start_radius: 4.5.into(),
            ready_seconds: 1.5.into(),
            round_gap: 2.0.into(),
            bite_cooldown: 0.45.into(),
            knockback: 14.0.into(),
            stun: 0.2.into(),
            cheese_interval: 7.0.into(),
            ring_delay: 20.0.into(),
            ring_radius: 12.0.into(),
            ring_seconds: 15.0.into(),
            ring_damage: 6.into(),
        }
    }
}

/// The ring hurts this often, in ticks.
const RING_PULSE: u32 = 30;

impl Versus {
    /// The ring's radius when a round has lasted this many ticks. It is `None` until it closes in.
    pub fn ring_at(&self, round_ticks: u32) -> Option<f32> {
        let closing_for = round_ticks.checked_sub(ticks(*self.ring_delay))?;
        let share = closing_for as f32 / ticks(*self.ring_seconds).max(1) as f32;
        Some(*self.ring_radius * (1.0 - share).max(0.0))
    }

    /// The HP that the ring takes in this tick of a round. It keeps growing, so no healing can outlast it.
    pub fn ring_damage_at(&self, round_ticks: u32) -> u32 {
        if !round_ticks.is_multiple_of(RING_PULSE) {
            return 0;
        }
        let closes_at = ticks(*self.ring_delay + *self.ring_seconds);
        let pulses_since = round_ticks.saturating_sub(closes_at) / RING_PULSE;
        self.ring_damage.saturating_add(pulses_since)
    }
}

/// Where a versus match stands. Replays of a match that was carried over a save store these names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contest {
    /// The rounds that each seat has taken.
    pub wins: [u8; Seat::COUNT],
    /// The rounds that nobody has taken.
    pub draws: u8,
    /// The ticks for which the round has been in play.
    pub round_ticks: u32,
    /// Those who have joined since the round began, and so wait for the next.
    pub waiting: SeatSet,
    /// Who has taken the round that has just ended, or the match once that is over.
    pub taker: Option<Seat>,
}

impl Contest {
    pub fn wins_of(&self, seat: Seat) -> u32 {
        self.wins[seat.index()].into()
    }

    /// The seat that has taken more rounds than any other, if one has.
    pub fn leader(&self) -> Option<Seat> {
        let best = Seat::all().max_by_key(|seat| self.wins_of(*seat))?;
        let mut others = Seat::all().filter(|seat| *seat != best);
        let is_ahead = others.all(|seat| self.wins_of(seat) < self.wins_of(best));
        is_ahead.then_some(best)
    }
}
