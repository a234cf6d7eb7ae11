//! Everything round the games: the launcher, pausing, options and saving. It needs no window.

mod arcade;
mod autosave;
mod checks;
mod input_router;
mod launch;
pub mod launcher_script;
pub mod menus;
pub mod notices;
pub mod overlay;
mod run_manager;
mod script_errors;
mod script_runner;
mod services;
mod session;
pub mod sounds;
mod tracer;

pub use self::{
    arcade::Arcade,
    checks::check,
    launch::Launch,
    script_runner::ScriptRunner,
    services::{Platform, Request, Services},
};
use crate::{
    input::{ControlNames, Name},
    prelude::*,
};

/// The launcher's backdrop, with the menus' words and click.
pub const LAUNCHER_SCENE: &str = "data/shell/launcher.rgs";

pub fn register(registry: &mut Registry) {
    registry.script::<launcher_script::Launcher>("Launcher").role::<dyn Validate>();
    registry.group::<notices::NoticeTexts>().group::<ControlNames>().list::<Name>();
    registry.interface::<overlay::OverlayLinks>("Overlay", overlay::FILE);
    menus::register(registry);
}
