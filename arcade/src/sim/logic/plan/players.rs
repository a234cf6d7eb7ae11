//! The parts that are on the player, of which each seat has its own.
//!
//! A designer makes one player, and so links only to the first seat's parts. Those of the other seats
//! are their *twins*. A link from the level to such a part means the twin of whichever player is meant.

use super::Plan;
use crate::{
    prelude::*,
    sim::{Seat, logic::Who},
};

impl Plan {
    /// Whether a part is one of a further seat's, and so was not made by the designer.
    pub fn is_copy(&self, part: usize) -> bool {
        self.parts[part]
            .seat
            .is_some_and(|seat| seat != Seat::FIRST)
    }

    /// The part as this player has it. A part that is on no player is the same for everyone.
    fn twin_for(&self, part: usize, who: Who) -> usize {
        let twin = || {
            let firsts = &self.parts_by_seat[Seat::FIRST.index()];
            let place = firsts.iter().position(|first| *first == part)?;
            self.parts_by_seat[Seat::of(who)?.index()]
                .get(place)
                .copied()
        };
        twin().unwrap_or(part)
    }

    /// Every part that a link from `owner` to `part` stands for: the part, and any twins. A link from one of
    /// a player's parts to another stays with that player.
    pub fn with_twins(&self, part: usize, owner: usize) -> Vec<usize> {
        if !self.is_link_to_player(part, owner) {
            return vec![part];
        }
        let mut twins: Vec<_> = Seat::all()
            .map(|seat| self.twin_for(part, seat.who()))
            .collect();
        twins.dedup();
        twins
    }

    /// The parts that a link of `owner` means, in a list that was set off `by` someone. A link to the player
    /// means the player who set it off, or every seat's if none did.
    pub fn meant_by(&self, link: Handle<Node>, owner: usize, by: Option<Who>) -> Vec<usize> {
        let part = self.part_or(link, owner);
        match by {
            Some(who @ Who::Player(_)) if self.is_link_to_player(part, owner) => {
                vec![self.twin_for(part, who)]
            }
            _ => self.with_twins(part, owner),
        }
    }

    /// Whether a link from `owner` to `part` leads from the rest of the level to the player.
    fn is_link_to_player(&self, part: usize, owner: usize) -> bool {
        self.parts[part].seat.is_some() && self.parts[owner].seat.is_none()
    }

    /// Whether a part is on one player, and `who` is another.
    #[inline]
    pub fn is_on_a_friend_of(&self, part: usize, who: Who) -> bool {
        match (self.parts[part].seat, who) {
            (Some(seat), Who::Player(_)) => seat.who() != who,
            _ => false,
        }
    }
}
