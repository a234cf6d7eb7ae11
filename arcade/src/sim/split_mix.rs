//! Random draws that depend only on a number, by the SplitMix64 algorithm.
//!
//! Unlike a `Random`, a generator costs nothing to start, so each of thousands of tiles or windows can
//! have its own, made afresh from its number whenever it is needed. Stored replays depend on the exact
//! draws, so the algorithm can never change.

use super::geometry::lerp;

/// A small generator of random numbers.
#[derive(Clone, Copy)]
pub struct SplitMix(u64);

/// Mixes the bits of a word, so that neighbouring words give unrelated results.
fn scrambled(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

impl SplitMix {
    /// The generator that goes with this number.
    pub fn new(number: u64) -> Self {
        Self(scrambled(number))
    }

    /// A generator of its own for one of several parts.
    pub fn part(self, number: u64) -> Self {
        Self::new(self.0 ^ number)
    }

    /// Any 64-bit number.
    pub fn number(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        scrambled(self.0)
    }

    /// A number from 0 up to, but never, 1.
    pub fn unit(&mut self) -> f32 {
        (self.number() >> 40) as f32 / (1 << 24) as f32
    }

    /// A number from `low` up to `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        lerp(low, high, self.unit())
    }

    /// One of the items, or `None` if there are none.
    pub fn one_of<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get((self.unit() * items.len() as f32) as usize)
    }
}
