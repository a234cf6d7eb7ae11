//! The enemies that a level's actions have sped up, strengthened, shielded or stunned.
//!
//! An `Enemy` has no room for this, and most levels have none, so they are listed apart.

use arcade::rules::logic::{Logic, Modifiers, Who};

/// Each one's id and what its effects come to, in the order of the ids.
#[derive(Clone, Debug, Default)]
pub struct Affected(Vec<(u32, Modifiers)>);

impl Affected {
    pub fn refill(&mut self, logic: &Logic) {
        self.0.clear();
        for (who, modifiers) in logic.all_modifiers() {
            if let Who::Enemy(id) = who {
                self.0.push((id, modifiers));
            }
        }
    }

    /// The share of its speed that the effects leave to the enemy with this id.
    #[inline]
    pub fn speed_of(&self, id: u32) -> f32 {
        let modifiers = self.on(id);
        if modifiers.is_stunned {
            0.0
        } else {
            modifiers.speed
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What the effects on the enemy with this id come to.
    #[inline]
    pub fn on(&self, id: u32) -> Modifiers {
        match self.0.binary_search_by_key(&id, |(id, _)| *id) {
            Ok(place) => self.0[place].1,
            Err(_) => Modifiers::NONE,
        }
    }
}
