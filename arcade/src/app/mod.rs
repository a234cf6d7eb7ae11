//! Everything round the games: the launcher, pausing, options and saving. It needs no window.
//!
//! A host holds one `Arcade`. It passes that each input, has it advance once a frame, and draws its picture.
//!
//! - An input goes through `input_router`. It is either held for the game's next command, or it presses
//!   a button, whose work `actions` does.
//! - `runs` decides which run is on screen, as the `Session`. `stepping` plays its ticks, `presenting`
//!   shows it, and `autosave` keeps it in the history.
//! - `logic_view` shows a level's triggers, counters and effects in any game, and `ending` its win.
//! - `seats` lets people and bots join and leave it.
//! - `room` plays it with other machines.
//! - `menus` has the full-screen pages, and `overlay` what lies over every screen.
//! - `packs` keeps the levels that the player has got as files.
//! - `Services` holds what they all work with: the data, the saves, sound and notices.

mod actions;
mod address;
mod arcade;
mod autosave;
mod card_guard;
#[cfg(not(target_arch = "wasm32"))]
mod cover;
pub mod ending;
mod hud_layer;
mod input_router;
mod landmarks;
mod launch;
pub mod launcher_script;
pub mod loading;
pub mod logic_view;
pub mod menus;
pub mod notices;
pub mod overlay;
mod pack_files;
pub mod packs;
mod pasted_url;
#[cfg(not(target_arch = "wasm32"))]
mod picture_warnings;
pub mod players_hud;
mod pointers;
pub mod presenting;
mod race;
pub mod recorder;
pub mod records;
pub mod replay_bar;
pub mod result_texts;
pub mod room;
pub mod runs;
mod save_files;
mod screens;
mod scripts;
pub mod seats;
mod services;
mod session;
pub mod sharing;
mod shortcuts;
#[cfg(not(target_arch = "wasm32"))]
pub mod sounds;
#[cfg(not(target_arch = "wasm32"))]
mod spare_files;
mod stage;
mod standing;
pub mod stepping;
mod targets;
mod tracer;
#[cfg(not(target_arch = "wasm32"))]
mod unknown_words;
pub mod url;
pub mod viewer;
#[cfg(not(target_arch = "wasm32"))]
pub mod warnings;
mod way_back;

#[cfg(not(target_arch = "wasm32"))]
pub use self::{
    cover::{Cover, CoverCard},
    loading::load_again,
    scripts::cosmetic_update,
    spare_files::SpareFiles,
};

pub use self::{
    arcade::Arcade,
    launch::{Launch, PackFile},
    loading::load,
    services::{Platform, Request, Services},
};
use crate::{
    input::{ControlNames, Name},
    prelude::*,
};

/// The launcher's backdrop, with the menus' words and click.
pub const LAUNCHER_SCENE: &str = "data/shell/launcher.rgs";

pub fn register(registry: &mut Registry) {
    registry
        .script::<launcher_script::Launcher>("Launcher")
        .role::<dyn Validate>();
    registry
        .group::<notices::NoticeTexts>()
        .group::<result_texts::ResultTexts>()
        .group::<seats::texts::SeatTexts>()
        .group::<ControlNames>()
        .list::<Name>();
    registry.interface::<overlay::OverlayLinks>("Overlay", overlay::FILE);
    registry
        .group::<replay_bar::TimelineLinks>()
        .list::<replay_bar::MarkLink>()
        .group::<overlay::RivalLinks>();
    registry
        .interface::<logic_view::hud::LogicLinks>("Level logic", logic_view::hud::FILE)
        .group::<logic_view::inspector::InspectorLinks>()
        .interface::<players_hud::PlayersLinks>("Players", players_hud::FILE)
        .interface::<seats::prompts::JoiningLinks>("Joining", seats::prompts::FILE)
        .interface::<ending::EndingLinks>("End card", ending::FILE);
    menus::register(registry);
    registry.add(loading::LAYOUT);
}
