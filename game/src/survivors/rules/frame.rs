//! The ground that the players can see, and the leash that keeps every hero on it.
//!
//! The rules know no window. They take a box round the heroes to be in sight, and bring enemies in outside
//! it. The camera never shows more than that box.

use arcade::rules::*;

/// The box that is in sight.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub centre: Vec2,
    /// Its width and height.
    pub size: Vec2,
}

impl Frame {
    /// Its centre is the middle of the smallest box that holds these places.
    pub fn round(places: impl IntoIterator<Item = Vec2>, size: Vec2) -> Self {
        let mut places = places.into_iter();
        let mut least = places.next().unwrap_or_default();
        let mut most = least;
        for place in places {
            least = least.inf(&place);
            most = most.sup(&place);
        }
        Self {
            centre: (least + most) / 2.0,
            size,
        }
    }

    /// How far a place is outside it, in units. Inside, it is negative.
    #[inline]
    pub fn distance_outside(self, at: Vec2) -> f32 {
        ((self.centre - at).abs() - self.size / 2.0).max()
    }
}

/// The box that the other heroes' leashes hold one hero in. With no others, it has no bounds.
#[derive(Clone, Copy, Debug)]
pub struct Tether {
    least: Vec2,
    most: Vec2,
}

impl Tether {
    /// `leash` is how far apart two heroes can be along each axis.
    pub fn to(others: impl IntoIterator<Item = Vec2>, leash: Vec2) -> Self {
        let mut tether = Self {
            least: Vec2::repeat(f32::NEG_INFINITY),
            most: Vec2::repeat(f32::INFINITY),
        };
        for other in others {
            tether.least = tether.least.sup(&(other - leash));
            tether.most = tether.most.inf(&(other + leash));
        }
        tether
    }

    /// A step, less the part of it that would lead out of the box, or further out.
    pub fn shorten(self, from: Vec2, mut step: Vec2) -> Vec2 {
        for axis in 0..2 {
            let furthest_back = (self.least[axis] - from[axis]).min(0.0);
            let furthest_forth = (self.most[axis] - from[axis]).max(0.0);
            step[axis] = step[axis].clamp(furthest_back, furthest_forth);
        }
        step
    }

    /// The nearest place to `at` within the box.
    pub fn pull_in(self, at: Vec2) -> Vec2 {
        at.sup(&self.least).inf(&self.most)
    }
}
