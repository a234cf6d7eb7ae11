//! What passes between an attacker and the player: a warning, and then a blow.

use arcade::rules::*;

/// A player, as an attacker sees it.
#[derive(Clone, Copy)]
pub struct Prey {
    pub seat: Seat,
    pub position: Vec2,
    pub radius: f32,
    pub is_dashing: bool,
}

impl Prey {
    /// The one that is nearest to a point.
    #[inline]
    pub fn nearest(all: impl IntoIterator<Item = Self>, to: Vec2) -> Option<Self> {
        let distance = |prey: &Self| (prey.position - to).norm_squared();
        let all = all.into_iter();
        all.min_by(|one, other| distance(one).total_cmp(&distance(other)))
    }
}

/// A piece of ground that an attack is about to hit.
#[derive(Clone, Copy, Debug)]
pub struct Warning {
    pub danger: Danger,
    /// Where the attack starts, and the way that it goes.
    pub from: Vec2,
    pub direction: Vec2,
    /// How far it goes, in units.
    pub length: f32,
    /// How long until it starts, in seconds. It is 0 for a charge that is under way.
    pub seconds_left: f32,
    /// How much of the warning has passed, from 0 to 1.
    pub share: f32,
    pub color: Color,
}

/// What is coming. A radius is in units, and a speed in units a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Danger {
    /// It hits a player whose centre is in a cone of this full width, in degrees.
    Bite { cone: f32 },
    /// It hits a player whose body it touches.
    Charge { radius: f32, speed: f32 },
    /// One shot of the next volley. It also hits a player whose body it touches.
    Shot { radius: f32, speed: f32 },
}

/// What an attack does to a player whom it hits.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Blow {
    /// The attacker's node. It may have died since.
    pub enemy: Handle<Node>,
    /// A place among its Attacks.
    pub row: usize,
    pub damage: u32,
    /// How far it pushes, in units.
    pub push: f32,
}
