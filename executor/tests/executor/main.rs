//! The built programs, run as a user runs them.

mod commands;
mod desktop;
mod editor;
mod support;
mod window;
