//! Rat Rumble. Rule tests set the fields that they depend on, so retuning breaks only `spec`.

mod arena;
mod attacks;
mod bite;
mod bosses;
mod bot_habits;
mod bots;
mod designing;
mod enemies;
mod floors;
mod invariants;
mod kinds;
mod movement;
mod obstacles;
mod party;
mod placing;
mod presentation;
mod rounds;
mod spec;
mod together;
mod versus;
mod workshop;

pub const GAME: &str = "rat-rumble";
