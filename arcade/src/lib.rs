//! All that a game of the arcade is given: runs that can be continued, rewound and raced, saves, menus,
//! drawing, sound, input, and a window on the desktop or in a browser. It knows no game.
//!
//! # Making a game
//!
//! A game needs two imports, and nothing else of this crate:
//!
//! - its rules and bots use [`rules`], which has no clock, device, sound or picture in it;
//! - its view and its [`GameDefinition`](view::GameDefinition) use [`view`].
//!
//! `game/src/starter/` is a whole game in a few hundred lines, and `docs/tutorial.md` walks through it.
//!
//! # Running one
//!
//! A program lists its games in a [`Registry`], loads the data as a [`Library`], and then either opens a
//! window or steps a [`Run`] itself:
//!
//! ```no_run
//! use arcade::{DataFiles, Library, Registry, Run, Setup, Skill};
//!
//! fn score_of_a_bot(registry: &'static Registry) -> anyhow::Result<u64> {
//!     let files = DataFiles::from_folder("data".as_ref())?;
//!     let library = Library::load(files, registry)?;
//!     let mut run = Run::new(&library, &Setup::new("starter"))?;
//!     let mut bot = run.bot(Skill::Regular);
//!     while !run.is_over() {
//!         let command = bot(&run);
//!         run.tick(command);
//!     }
//!     Ok(run.progress().score)
//! }
//! ```
//!
//! `docs/architecture.md` is the map of the crate's insides.

#![cfg_attr(not(feature = "testing"), warn(missing_docs))]

// The modules are listed from the top layer down. Each imports only from those below it.
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(not(target_arch = "wasm32"))]
pub mod editor;
#[cfg(target_arch = "wasm32")]
pub mod web;

mod plugin;

pub mod bench;
pub mod migration;

mod host;

mod app;

mod kit;

mod saves;
mod ui;

mod audio;
mod input;
pub mod netplay;
mod render;

pub mod net;
mod sim;

mod assets;
mod engine;
mod prelude;

#[cfg(not(target_arch = "wasm32"))]
pub use crate::{
    app::{Cover, CoverCard},
    assets::text_scan::unindented,
    desktop::{RoomSettings, history, render_level_sounds, render_sounds, room_description},
    host::{
        desktop::{Places, SiteMaker, event_loop, play, read_pack, read_replay, start_local_relay},
        shot::{Drawing, shot},
    },
};
pub use crate::{
    app::{Launch, PackFile, room::RoomLaunch},
    assets::{
        DataFiles, Library, Registry,
        pack::{Manifest, Pack},
        tuning::{Field, FieldGroup},
    },
    audio::SAMPLE_RATE,
    kit::prelude as view,
    sim::{
        CarryOver, Command, Commands, Day, Ghost, GhostState, Inputs, Level, Phase, Playback,
        Progress, Replay, Run, SavedWave, Seat, SeatSet, SeatedPlayer, Series, Setup, Skill,
        Snapshot, State, Trace, prelude as rules,
    },
};

/// The crate's insides, for the tests in `game/tests/` alone.
#[cfg(feature = "testing")]
#[doc(hidden)]
pub mod internals {
    macro_rules! open {
        ($($layer:ident),*) => {
            $(pub mod $layer {
                pub use crate::$layer::*;
            })*
        };
    }
    open!(app, assets, audio, host, input, kit, render, saves, sim, ui);
}
