//! Seeded random streams, which are the same on every platform.
//!
//! All chance in a run comes from its seed. A script keeps its [`Random`] in its state, so a snapshot
//! holds how far along the stream it is. One draw more or fewer shifts every later draw, so changing
//! how often the rules draw changes how old replays play.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{RngCore, SeedableRng},
};

use crate::prelude::*;

/// One stream of random numbers.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "Position", into = "Position")]
pub struct Random(ChaCha8Rng);

/// How a stream is stored: its key, its number, and how far along it the next draw is.
type Position = ([u8; 32], u64, u128);

impl From<Random> for Position {
    fn from(Random(generator): Random) -> Self {
        (
            generator.get_seed(),
            generator.get_stream(),
            generator.get_word_pos(),
        )
    }
}

impl From<Position> for Random {
    fn from((key, stream, word): Position) -> Self {
        let mut generator = ChaCha8Rng::from_seed(key);
        generator.set_stream(stream);
        generator.set_word_pos(word);
        Self(generator)
    }
}

impl Default for Random {
    fn default() -> Self {
        Self::new(0, 0)
    }
}

impl Random {
    /// The stream that bots draw from, apart from any that rules use.
    pub const BOT_STREAM: u64 = u64::MAX;

    /// One seed has many streams, and drawing from one leaves the others alone.
    pub fn new(seed: u64, stream: u64) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(stream);
        Self(generator)
    }

    /// A number from 0 up to, but never, 1.
    pub fn unit(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// A number from `low` up to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// An index into a list of `length` items; 0 if there are none.
    pub fn below(&mut self, length: usize) -> usize {
        ((u64::from(self.0.next_u32()) * length as u64) >> 32) as usize
    }

    /// True with this probability, from 0 to 1.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// One of the items, each as likely as its weight. `None` if none has any.
    pub fn weighted<T>(&mut self, items: impl Iterator<Item = (T, f32)> + Clone) -> Option<T> {
        let total: f32 = items.clone().map(|(_, weight)| weight).sum();
        let mut left = self.unit() * total;
        let mut chosen = None;
        for (item, weight) in items.filter(|(_, weight)| *weight > 0.0) {
            chosen = Some(item);
            left -= weight;
            if left < 0.0 {
                break;
            }
        }
        chosen
    }

    /// Picks a kind of thing for this wave: 0 for the usual kind, or else a place in `others`, counted
    /// from 1. If none of the others comes in this wave, no number is drawn.
    pub fn kind<T: Default>(
        &mut self,
        usual_weight: f32,
        others: &[Weighted<T>],
        wave: u32,
    ) -> usize {
        if others.iter().all(|kind| kind.weight_in(wave) <= 0.0) {
            return 0;
        }
        let weights = [usual_weight]
            .into_iter()
            .chain(others.iter().map(|kind| kind.weight_in(wave)));
        self.weighted(weights.enumerate()).unwrap_or(0)
    }

    /// A unit vector that points any way.
    pub fn direction(&mut self) -> Vec2 {
        super::geometry::heading(self.between(0.0, std::f32::consts::TAU))
    }
}
