//! Survivors.

mod abilities;
mod bots;
mod builds;
mod cards;
mod carriers;
mod crowd;
mod designing;
mod enemies;
mod giants;
mod meadow;
mod presentation;
mod spec;
mod speed;
mod unlocks;
mod weapons;
mod world;
