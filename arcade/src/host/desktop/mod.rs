//! The arcade in a desktop window.
//!
//! `play` loads the data, opens the project's save folder and runs the event loop. `backend` is the part
//! of that loop which a browser does differently.

mod backend;
mod nearby_packs;
mod network;

use std::{
    cell::RefCell,
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

use fyrox::{core::futures::executor::block_on, event_loop::EventLoop};

pub use self::network::{SiteMaker, start_local_relay};
use self::{backend::Desktop, network::DesktopNetwork};
use super::{open_file, place::Place, save_offer, watch, window::Host};
use crate::{
    app::{self, Arcade, Cover, Launch, PackFile, Platform, room::RoomLaunch},
    assets::DataFiles,
    audio::device::Device,
    prelude::*,
    saves::folder::{Folder, read_bounded},
    sim::Replay,
};

/// Where the desktop game finds and keeps its files.
#[derive(Clone, Default)]
pub struct Places {
    /// The folder for the profile and the history. The default is the project's own, in the user's data folder.
    pub save_dir: Option<PathBuf>,
    /// The folder that the data came from. A change in it is applied to the running game.
    pub data_dir: Option<PathBuf>,
    /// The file that the editor has open. It decides which game is played, and from which scene.
    pub open_file: Option<PathBuf>,
    /// Makes the web game that is served to a room on this machine's own network.
    pub site: Option<SiteMaker>,
}

/// Opens the window, and returns when the player closes it.
pub fn play(
    files: DataFiles,
    places: Places,
    mut launch: Launch,
    registry: &'static Registry,
) -> Result<()> {
    let data_dir = places.data_dir.as_deref();
    let (library, stand_in) = match &places.open_file {
        Some(file) => open_file::load(file, data_dir, files, &mut launch, registry)?,
        None => (block_on(app::load(files, registry))?, None),
    };
    let reloads = places
        .data_dir
        .map(|folder| watch::spawn(watch::Saved { folder, stand_in }, library.clone()));
    let cover = Cover::without_cards(&library);

    let mut offer = None;
    let save_dir = match places.save_dir {
        Some(folder) => folder,
        None => {
            let place = Place::of(&library)?;
            offer = save_offer::find(registry, &place);
            place.folder()
        }
    };
    let storage = Arc::new(Folder(save_dir.clone()));
    let platform = Platform {
        network: Box::new(DesktopNetwork { site: places.site }),
        ..Platform::desktop(Box::new(Device::default()), storage)
    };
    let is_hosting = matches!(launch.room, Some(RoomLaunch::Host(_)));
    let mut arcade = Arcade::new(library, platform, launch)?;
    #[cfg(target_os = "linux")]
    super::x11::read_layout(&mut arcade.services.keyboard);
    let event_loop = event_loop()?;
    if let Some(offer) = &offer {
        offer.announce_once(&mut arcade);
    }

    let mut desktop = Desktop::new(cover, save_dir, &event_loop);
    desktop.save_offer = offer;
    desktop.reloads = reloads;
    desktop.owes_invitation = is_hosting;
    let mut host = Host::new(Rc::new(RefCell::new(arcade)), desktop);
    event_loop.run_app(&mut host)?;
    match host.backend.failure {
        Some(error) => Err(error),
        None => Ok(()),
    }
}

/// The process's one event loop, or an error where there is no display.
pub fn event_loop() -> Result<EventLoop<()>> {
    #[cfg(target_os = "linux")]
    let _hold = super::x11::hold_input();
    EventLoop::new().map_err(|_| {
        anyhow!("cannot open a window: there is no display (is DISPLAY or WAYLAND_DISPLAY set?)")
    })
}

/// Reads a file that is meant as a pack, as far as a pack may go.
pub fn read_pack(path: &Path) -> Result<PackFile> {
    let name = path.display().to_string();
    let bytes = read_bounded(path).with_context(|| format!("cannot read {name}"))?;
    Ok(PackFile { name, bytes })
}

/// Reads a replay file, with an error that names it.
pub fn read_replay(path: &Path) -> Result<Replay> {
    let cannot_play = || format!("cannot play {}", path.display());
    let bytes = read_bounded(path).with_context(cannot_play)?;
    Replay::decode(&bytes).with_context(cannot_play)
}
