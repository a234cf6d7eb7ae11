//! Rat Rumble. Rule tests set the fields that they depend on, so retuning breaks only `spec`.

mod arena;
mod bite;
mod bots;
mod designing;
mod enemies;
mod invariants;
mod kinds;
mod movement;
mod obstacles;
mod presentation;
mod rounds;
mod spec;

pub const GAME: &str = "rat-rumble";
