//! An offer to the desktop's player, of saves that lie in another folder than the project's own.
//!
//! The window announces the offer and takes it on a key. Which saves there are to offer is for
//! `migration/` to say, by adding a [`FindSaveOffer`] to the registry.

use fyrox::keyboard::KeyCode;

use super::place::Place;
use crate::{app::Arcade, prelude::*};

/// The key that takes the offer. It works at any time, for a player who has missed the notice.
pub const KEY: KeyCode = KeyCode::F2;

pub trait SaveOffer {
    /// Tells the player of the saves, if there are any and this is the project's first start.
    fn announce_once(&self, arcade: &mut Arcade);

    /// Merges a copy of the saves into the player's own.
    fn take(&self, arcade: &mut Arcade);
}

/// Gives the offer for a project whose own saves are in this place.
pub struct FindSaveOffer(pub fn(&Place) -> Option<Box<dyn SaveOffer>>);

pub fn find(registry: &Registry, place: &Place) -> Option<Box<dyn SaveOffer>> {
    registry
        .all::<FindSaveOffer>()
        .find_map(|FindSaveOffer(find)| find(place))
}
