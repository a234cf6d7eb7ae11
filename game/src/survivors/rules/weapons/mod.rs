//! The player's weapons in play.
//!
//! Each weapon of the compendium has an `Armed`, which holds its rank, its cooldown and its shots. In each
//! tick, `firing::tick` works out every held weapon's stats, lets it fire if it is due, and moves its
//! shots. A `Missile` is one shot of any carrier, and a `Volley` is what it aims and strikes with.

pub mod armed;
pub mod dash;
pub mod firing;
pub mod missile;
pub mod stats;
pub mod targets;
mod volley;
