//! The built programs, run as a user runs them.

#[expect(dead_code)]
#[path = "../../../game/tests/support/assets.rs"]
mod assets;
mod commands;
mod desktop;
mod editor;
mod export;
mod pictures;
mod platforms;
mod sharing;
mod stock;
mod support;
mod window;
