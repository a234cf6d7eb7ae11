//! The horde: every enemy, enemy shot and pickup, in dense arrays. A node for each would be far too slow.
//!
//! `script` has the Horde script, which owns those arrays and lets weapons search and strike them. Each
//! tick then calls these in turn:
//! 1. `giants` brings in and plays the elites and bosses.
//! 2. `steering` moves every other enemy, and `fencing` keeps them out of the stage's barriers.
//! 3. `spawning` adds new ones, and sorts them all into the `grid`.
//! 4. `attacks` has them bite, charge and shoot.

mod affected;
pub mod attacks;
mod bodies;
pub mod crowd;
pub mod enemy;
mod fencing;
pub mod giant;
pub mod giants;
mod grid;
pub mod pickups;
pub mod script;
pub mod snapshots;
pub mod spawning;
pub mod steering;
pub mod tuning;
pub mod wounds;
