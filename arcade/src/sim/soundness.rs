//! What a game needs to check a stranger's snapshot, in [`Rules::is_sound`](super::Rules::is_sound).
//!
//! The limits are far beyond what any run reaches. They keep sums from overflowing, and loops that go by a
//! distance from running for ever.

use crate::prelude::*;

/// Nothing is further than this from the origin along an axis, in units.
pub const FURTHEST: f32 = 1e7;
/// No count of 32 bits is larger than this, so a run would have to go on for months to overflow it.
const LARGEST_COUNT: u32 = 1 << 31;
/// No total of 64 bits is larger than this.
const LARGEST_TOTAL: u64 = 1 << 55;

/// Whether each is a number, and no further from 0 than `limit`.
pub fn numbers(numbers: &[f32], limit: f32) -> bool {
    numbers.iter().all(|number| number.abs() <= limit)
}

/// Whether the same holds for both parts of each.
pub fn vectors(vectors: &[Vec2], limit: f32) -> bool {
    vectors
        .iter()
        .all(|vector| numbers(vector.as_slice(), limit))
}

/// Whether none is much longer than 1.
pub fn directions(directions: &[Vec2]) -> bool {
    vectors(directions, 2.0)
}

/// Whether each is a number from 0 to `limit`.
pub fn sizes(sizes: &[f32], limit: f32) -> bool {
    sizes.iter().all(|size| (0.0..=limit).contains(size))
}

/// Whether each can still be added to.
pub fn counts(counts: &[u32]) -> bool {
    counts.iter().all(|count| *count <= LARGEST_COUNT)
}

/// Whether each can still be added to, and to the others.
pub fn totals(totals: &[u64]) -> bool {
    totals.iter().all(|total| *total <= LARGEST_TOTAL)
}
