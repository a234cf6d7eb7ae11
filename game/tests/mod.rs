//! Every test of the game crate, a module for each topic. They all run on the shipped scenes.

mod support;

mod rat_rumble;
