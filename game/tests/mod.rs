//! Every test of the game crate, a module for each topic. They all run on the shipped scenes.

mod support;

mod audio;
mod data;
mod input;
mod layers;
mod links;
mod menus;
mod released_scenes;
mod replays;
mod resuming;
mod saves;
mod script_errors;
mod snapshots;
mod stacking;
mod time;

mod crowd_dash;
mod rat_rumble;
mod starter;
mod survivors;
