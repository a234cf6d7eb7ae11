//! Crowd Dash. Rule tests set the fields that they depend on, so retuning breaks only `spec`.

mod collisions;
mod controls;
mod effects;
mod endurance;
mod fairness;
mod kinds;
mod logic;
mod rules;
mod scenery;
mod sounds;
mod spec;
mod street;
mod time_trial;
mod together;

const GAME: &str = "crowd-dash";
