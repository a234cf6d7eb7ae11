//! The party: the Player script of each seat that is taken, held together for one tick.
//!
//! Someone who plays alone is a party of one.

use arcade::rules::*;

use super::{
    frame::{Frame, Tether},
    player::Player,
    prey::{Prey, squared_distance},
};

#[derive(Default)]
pub struct Party {
    pub by_seat: [Option<Player>; Seat::COUNT],
}

impl Party {
    pub fn get(&self, seat: Seat) -> Option<&Player> {
        self.by_seat[seat.index()].as_ref()
    }

    pub fn get_mut(&mut self, seat: Seat) -> Option<&mut Player> {
        self.by_seat[seat.index()].as_mut()
    }

    /// Everyone, standing or fallen, in the order of their seats.
    pub fn iter(&self) -> impl Iterator<Item = &Player> + Clone {
        self.by_seat.iter().flatten()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Player> {
        self.by_seat.iter_mut().flatten()
    }

    pub fn standing(&self) -> impl Iterator<Item = &Player> + Clone {
        self.iter().filter(|player| player.is_standing())
    }

    pub fn standing_mut(&mut self) -> impl Iterator<Item = &mut Player> {
        self.iter_mut().filter(|player| player.is_standing())
    }

    /// Those who stand, apart from the one in this seat.
    pub fn friends_of(&self, seat: Seat) -> impl Iterator<Item = &Player> {
        self.standing()
            .filter(move |player| player.state.seat != seat)
    }

    /// The standing hero who is nearest to a place.
    pub fn nearest_mut(&mut self, to: Vec2) -> Option<&mut Player> {
        let distance = |player: &Player| squared_distance(player.state.at, to);
        self.standing_mut()
            .min_by(|one, other| distance(one).total_cmp(&distance(other)))
    }

    /// Every hero is a copy of one Player, so all have the same.
    pub fn hero_radius(&self) -> f32 {
        self.iter().next().map_or(0.0, |player| *player.radius)
    }

    pub fn prey(&self) -> Prey {
        Prey::new(self.standing().map(|player| player.state.at))
    }

    /// The box of this size that is in sight.
    pub fn frame(&self, size: Vec2) -> Frame {
        Frame::round(self.iter().map(|player| player.state.at), size)
    }

    /// Where the leash holds a seat's hero. The fallen hold nobody back.
    pub fn tether(&self, seat: Seat, leash: Vec2) -> Tether {
        Tether::to(self.friends_of(seat).map(|friend| friend.state.at), leash)
    }

    /// The share of their speed that the heroes' Time Slow leaves to enemies.
    pub fn enemy_pace(&self) -> f32 {
        self.standing().map(Player::enemy_pace).fold(1.0, f32::min)
    }
}
