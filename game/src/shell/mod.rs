//! Everything round the games: the launcher, pausing, options and saving. It needs no window.

mod actions;
mod animator;
mod arcade;
mod comfort;
mod dressing;
mod keeping;
mod launch;
mod needs;
mod overlay;
mod page_content;
mod pages;
mod poster;
#[cfg(not(target_arch = "wasm32"))]
mod reloading;
mod reporting;
mod routing;
mod session;
mod show;
mod starting;

pub use self::{
    animator::Animator,
    arcade::{Arcade, Platform, Request},
    comfort::{Comfort, Rumble},
    launch::Launch,
    needs::faults,
    pages::{Page, clock_time},
    poster::Poster,
    show::{Show, Stage},
};
use crate::prelude::*;

/// The launcher's backdrop and the menus' sounds.
pub const SHELL_SCENE: &str = "data/shell/launcher.rgs";

pub fn register(types: &mut Types) {
    types.script::<Poster>("Poster").checked::<Poster>().group::<Rumble>();
}
