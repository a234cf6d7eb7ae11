//! How hard an enemy's neighbours press on it. This is the hottest loop of the game.
//!
//! It works on eight neighbours at once, with SSE, NEON or wasm SIMD. The lanes and the order of every
//! sum are fixed here, so each platform gets the same bits.

// Plain arrays would stay scalar below opt-level 3.
use arcade::rules::*;
use wide::f32x8 as Lanes;

use super::grid::Grid;

/// Neighbours taken in one go. Most runs fit in one block, which keeps the loop's branch predictable.
const BLOCK: usize = 8;

/// No more of a run is looked at, so even a pile-up costs time in proportion to its size.
const LONGEST_RUN: usize = 6 * BLOCK;

/// Bodies count as this far apart for each place between them in the arrays, so two on one spot part.
const TIE_BREAK: f32 = 2e-6;
/// It is added to each squared distance, so that nothing is divided by zero.
const SOFTENING: f32 = 1e-6;
/// A number that is larger than any neighbour's weight can be.
const HEAVY: f32 = 1e9;

/// A copy of the enemies' positions and personal space, in their order, padded by a block.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Bodies {
    x: Vec<f32>,
    y: Vec<f32>,
    space: Vec<f32>,
    widest: f32,
}

clone_in_place!(Bodies {
    x,
    y,
    space,
    widest
});

/// How an enemy's neighbours press on it. Both values are about twice the depth of the overlaps, in units.
pub struct Pressure {
    pub push: Vec2,
    /// The part of the push that comes from neighbours who stand in its way.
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

/// The value in every lane. `Lanes::splat` is a loop, which stays one in the web site's build for size.
#[inline(always)]
fn splat(value: f32) -> Lanes {
    // The compiler would make a loop of eight equal items too.
    let half = [value, value, value, value];
    wide::bytemuck::cast([half, half])
}

/// Sums the lanes in a fixed order. `reduce_add` would leave the order to the platform.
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

    /// Copies each enemy's position and the radius of its personal space. `widest` is the largest radius.
    pub fn refill(&mut self, bodies: impl ExactSizeIterator<Item = (Vec2, f32)>, widest: f32) {
        for array in [&mut self.x, &mut self.y, &mut self.space] {
            array.resize(bodies.len() + BLOCK, 0.0);
        }
        let slots = self.x.iter_mut().zip(&mut self.y).zip(&mut self.space);
        for (((x, y), space), (at, radius)) in slots.zip(bodies) {
            *x = at.x;
            *y = at.y;
            *space = radius;
        }
        self.widest = widest;
    }

    /// Whether it is safe to ask about this many bodies.
    pub fn is_sound(&self, count: usize) -> bool {
        let is_sound = |array: &Vec<f32>| {
            (count == 0 || array.len() >= count + BLOCK)
                && soundness::numbers(array, soundness::FURTHEST)
        };
        [&self.x, &self.y, &self.space].into_iter().all(is_sound) && self.widest.is_finite()
    }

    /// The pressure on the body at `index`, which wants to go along `heading`.
    #[inline(always)]
    pub fn pressure(&self, grid: &Grid, index: usize, heading: Vec2) -> Pressure {
        let x = self.x[index];
        let y = self.y[index];
        let space = self.space[index];
        let places_to = |other: usize| splat((other as i32).wrapping_sub(index as i32) as f32);

        let mut push_x = Lanes::ZERO;
        let mut push_y = Lanes::ZERO;
        let mut blocked = Lanes::ZERO;
        for run in grid.runs(Vec2::new(x, y), space + self.widest) {
            let mut start = run.start;
            let end = run.end.min(run.start + LONGEST_RUN);
            loop {
                let places =
                    places_to(start) + Lanes::from_array([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);
                let dx = splat(x) - block(&self.x, start) - places * splat(TIE_BREAK);
                let dy = splat(y) - block(&self.y, start);
                let apart = splat(space) + block(&self.space, start);

                // A neighbour weighs more the deeper it overlaps. Lanes past the end of the run weigh nothing.
                let overlap = apart * apart / (dx * dx + dy * dy + splat(SOFTENING)) - Lanes::ONE;
                let ceiling = (places_to(end) - places) * splat(HEAVY);
                let weight = overlap.fast_min(ceiling).fast_max(Lanes::ZERO);

                let along_x = dx * weight;
                let along_y = dy * weight;
                push_x += along_x;
                push_y += along_y;
                let against = along_x * splat(-heading.x) + along_y * splat(-heading.y);
                blocked += against.fast_max(Lanes::ZERO);

                start += BLOCK;
                if start >= end {
                    break;
                }
            }
        }
        Pressure {
            push: Vec2::new(total(push_x), total(push_y)),
            blocked: total(blocked),
        }
    }

    pub fn bytes(&self) -> usize {
        (self.x.capacity() + self.y.capacity() + self.space.capacity()) * size_of::<f32>()
    }
}
