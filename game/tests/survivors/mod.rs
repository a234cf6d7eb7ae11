//! Survivors.

mod abilities;
mod bots;
mod cards;
mod crowd;
mod enemies;
mod meadow;
mod presentation;
mod spec;
mod speed;
mod weapons;
mod world;
