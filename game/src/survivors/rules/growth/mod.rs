//! How the player grows during a run, and from one run to the next.
//!
//! Kills bring experience, and each level or chest deals a hand of cards (`levels`). `offers` decides what
//! may be in that hand, and leaves out whatever `helps` finds to be of no use. `wording` fills the cards'
//! texts with numbers from the fields. A card that is taken goes into the `build`. Feats and discoveries
//! are kept in `unlocks`.

pub mod build;
pub mod helps;
pub mod levels;
pub mod offers;
pub mod unlocks;
pub mod wording;
