//! Seeded random streams, the same on every platform.

use rand_chacha::{
    ChaCha8Rng,
    rand_core::{RngCore, SeedableRng},
};

use crate::prelude::*;

#[derive(Clone, Debug)]
pub struct Random(ChaCha8Rng);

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

    /// From 0 up to, but never, 1.
    pub fn unit(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// An index into a list of `length` items; 0 if there are none.
    pub fn below(&mut self, length: usize) -> usize {
        ((u64::from(self.0.next_u32()) * length as u64) >> 32) as usize
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    pub fn direction(&mut self) -> Vec2 {
        super::plane::heading(self.between(0.0, std::f32::consts::TAU))
    }
}
