//! Level logic, which is the same in every game.

mod actions;
mod checks;
mod examples;
mod limits;
mod players;
mod random_wiring;
mod replays;
pub mod sketch;
mod triggers;
