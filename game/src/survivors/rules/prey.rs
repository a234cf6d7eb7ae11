//! Where the heroes stand, as those who hunt them need to know it.

use arcade::rules::*;

/// The places of the heroes who are on their feet. There is always at least one.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Prey {
    /// The first `count` are the heroes', in the order of their seats. The rest repeat the first, so a
    /// loop over all of them finds the same nearest one.
    padded: [Vec2; Seat::COUNT],
    count: usize,
}

impl Prey {
    /// With no places at all, it has the origin.
    pub fn new(places: impl IntoIterator<Item = Vec2>) -> Self {
        let mut places = places.into_iter();
        let mut prey = Self {
            padded: [places.next().unwrap_or_default(); Seat::COUNT],
            count: 1,
        };
        for place in places.take(Seat::COUNT - 1) {
            prey.padded[prey.count] = place;
            prey.count += 1;
        }
        prey
    }

    #[inline]
    pub fn places(&self) -> &[Vec2] {
        &self.padded[..self.count.clamp(1, Seat::COUNT)]
    }

    /// The places as a list whose length the compiler knows, so that a loop over it is unrolled. `N`
    /// must be at least their number.
    #[inline]
    pub fn unrolled<const N: usize>(&self) -> [Vec2; N] {
        std::array::from_fn(|index| self.padded[index])
    }

    #[inline]
    pub fn nearest(&self, to: Vec2) -> Vec2 {
        nearest_of(self.places(), to)
    }
}

/// Of several that are as near, it is the first. There must be at least one.
#[inline(always)]
pub fn nearest_of(places: &[Vec2], to: Vec2) -> Vec2 {
    let mut nearest = places[0];
    let mut least = squared_distance(nearest, to);
    for &place in &places[1..] {
        let squared = squared_distance(place, to);
        if squared < least {
            nearest = place;
            least = squared;
        }
    }
    nearest
}

#[inline(always)]
pub fn squared_distance(from: Vec2, to: Vec2) -> f32 {
    let x = from.x - to.x;
    let y = from.y - to.y;
    x * x + y * y
}
