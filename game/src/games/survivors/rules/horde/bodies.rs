//! How hard an enemy's neighbours press on it: the hottest loop of the game.
//!
//! It works on eight neighbours at once, with SSE, NEON or wasm SIMD. The lanes and the order of every
//! sum are fixed here, so each platform gets the same bits.

// Plain arrays would stay scalar below opt-level 3.
use wide::f32x8 as Lanes;

use super::grid::Grid;
use crate::sim::prelude::*;

/// Neighbours taken in one go. Most runs fit in one block, which keeps the loop's branch predictable.
const BLOCK: usize = 8;
/// No more of a run is looked at, so even a pile-up costs time in proportion to its size.
const LONGEST_RUN: usize = 6 * BLOCK;
/// Bodies count as this far apart for each place between them in the arrays, so two on one spot part.
const TIE_BREAK: f32 = 2e-6;
const SOFTENING: f32 = 1e-6;
/// More than any weight can be.
const HEAVY: f32 = 1e9;

/// A copy of the enemies' positions and personal space, in their order, padded by a block.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bodies {
    x: Vec<f32>,
    y: Vec<f32>,
    space: Vec<f32>,
    widest: f32,
}

/// Both are about twice the depth of the overlaps, in units.
pub struct Press {
    pub push: Vec2,
    /// The part that comes from those in the way.
    pub blocked: f32,
}

#[inline(always)]
fn block(array: &[f32], start: usize) -> Lanes {
    Lanes::from_array(
        array[start..]
            .first_chunk()
            .copied()
            .expect("the arrays are padded by a block"),
    )
}

/// `reduce_add` would add in an order of the platform's choosing.
#[inline(always)]
fn total(lanes: Lanes) -> f32 {
    let [a, b, c, d, e, f, g, h] = lanes.to_array();
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

impl Bodies {
    pub fn reserve(&mut self, count: usize) {
        for array in [&mut self.x, &mut self.y, &mut self.space] {
            array.reserve_exact((count + BLOCK).saturating_sub(array.len()));
        }
    }

    pub fn refill(&mut self, bodies: impl ExactSizeIterator<Item = (Vec2, f32)>, widest: f32) {
        for array in [&mut self.x, &mut self.y, &mut self.space] {
            array.resize(bodies.len() + BLOCK, 0.0);
        }
        for (((x, y), space), (at, own)) in self
            .x
            .iter_mut()
            .zip(&mut self.y)
            .zip(&mut self.space)
            .zip(bodies)
        {
            (*x, *y, *space) = (at.x, at.y, own);
        }
        self.widest = widest;
    }

    /// The press on the body at `index`, which wants to go along `heading`.
    #[inline(always)]
    pub fn press(&self, grid: &Grid, index: usize, heading: Vec2) -> Press {
        let (x, y, space) = (self.x[index], self.y[index], self.space[index]);
        let (all, none) = (Lanes::splat, Lanes::ZERO);
        let (mut push_x, mut push_y, mut blocked) = (none, none, none);
        let places_to = |other: usize| all((other as i32).wrapping_sub(index as i32) as f32);
        for run in grid.runs(Vec2::new(x, y), space + self.widest) {
            let (mut start, end) = (run.start, run.end.min(run.start + LONGEST_RUN));
            loop {
                let places =
                    places_to(start) + Lanes::from_array([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
                let dx = all(x) - block(&self.x, start) - places * all(TIE_BREAK);
                let dy = all(y) - block(&self.y, start);
                let apart = all(space) + block(&self.space, start);
                let weight = apart * apart / (dx * dx + dy * dy + all(SOFTENING)) - Lanes::ONE;
                // Lanes past the end of the run weigh nothing.
                let weight = weight
                    .fast_min((places_to(end) - places) * all(HEAVY))
                    .fast_max(none);
                let (along_x, along_y) = (dx * weight, dy * weight);
                push_x += along_x;
                push_y += along_y;
                blocked += (along_x * all(-heading.x) + along_y * all(-heading.y)).fast_max(none);
                start += BLOCK;
                if start >= end {
                    break;
                }
            }
        }
        Press {
            push: Vec2::new(total(push_x), total(push_y)),
            blocked: total(blocked),
        }
    }

    pub fn bytes(&self) -> usize {
        (self.x.capacity() + self.y.capacity() + self.space.capacity()) * size_of::<f32>()
    }
}
