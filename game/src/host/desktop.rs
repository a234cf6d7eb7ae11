//! The arcade in a desktop window.

use std::{
    cell::RefCell,
    path::{Path, PathBuf},
    rc::Rc,
    sync::mpsc::Receiver,
    time::Duration,
};

use fyrox::{
    core::futures::executor::block_on,
    dpi::LogicalSize,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    resource::texture::{CompressionOptions, Texture, TextureImportOptions},
    window::{Fullscreen, Icon, Window, WindowAttributes},
};

use super::{
    open_file::prefer,
    watch,
    window::{Backend, Host},
};
use crate::{
    app::{self, Arcade, Launch, Platform, Request},
    assets::DataFiles,
    audio::device::Device,
    prelude::*,
    saves::folder::{Folder, read_bounded},
    sim::Replay,
};

const USUAL_MILLIHERTZ: u32 = 60_000;
/// A driver may lose the first frame at a new size, and a menu would draw no other.
const FRAMES_AFTER_RESIZE: u8 = 2;

/// Where the desktop game finds and keeps its files.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Places {
    /// The default is the user's data folder.
    pub save_dir: Option<PathBuf>,
    /// The folder that the data came from. A change in it is applied to the running game.
    pub data_dir: Option<PathBuf>,
    /// The file that the editor has open. It decides which game is played, and from which scene.
    pub open_file: Option<PathBuf>,
}

pub fn play(
    mut files: DataFiles,
    places: Places,
    mut launch: Launch,
    registry: &'static Registry,
) -> Result<()> {
    if let Some(file) = &places.open_file {
        launch.game = launch.game.take().or(prefer(file, &mut files, registry)?.map(Into::into));
        launch.is_trial = true;
    }
    let icon = files.get(app::ICON).and_then(icon);
    let platform = Platform {
        audio: Box::new(Device::default()),
        storage: Box::new(places.save_dir.map_or_else(Folder::of_user, Folder)),
        is_browser: false,
        prefers_reduced_motion: false,
    };
    let reloads = places.data_dir.map(|folder| watch::spawn(folder, places.open_file, registry));
    let arcade = Arcade::new(block_on(app::load(files, registry))?, platform, launch)?;
    let mut host =
        Host::new(Rc::new(RefCell::new(arcade)), Desktop { icon, reloads, frames_owed: 0, failure: None });
    event_loop()?.run_app(&mut host)?;
    host.backend.failure.map_or(Ok(()), Err)
}

/// The process's one event loop, or an error where there is no display.
pub fn event_loop() -> Result<EventLoop<()>> {
    #[cfg(target_os = "linux")]
    let _hold = super::x11::hold_input();
    EventLoop::new().map_err(|_| {
        anyhow!("cannot open a window: there is no display (is DISPLAY or WAYLAND_DISPLAY set?)")
    })
}

/// Reads a replay file, with an error that names it.
pub fn read_replay(path: &Path) -> Result<Replay> {
    let replay = read_bounded(path).map_err(Into::into).and_then(|bytes| Replay::decode(&bytes));
    replay.with_context(|| format!("cannot play {}", path.display()))
}

fn icon(png: &[u8]) -> Option<Icon> {
    let picture = Texture::load_from_memory(
        png,
        TextureImportOptions::default().with_compression(CompressionOptions::NoCompression),
    )
    .ok()?;
    let size = picture.kind().rectangle_size()?;
    Icon::from_rgba(picture.mip_level_data(0).to_vec(), size.x, size.y).ok()
}

struct Desktop {
    icon: Option<Icon>,
    reloads: Option<Receiver<Result<Library>>>,
    frames_owed: u8,
    failure: Option<anyhow::Error>,
}

impl Backend for Desktop {
    fn window_attributes(&self) -> WindowAttributes {
        Window::default_attributes()
            .with_title("Rat Rumble Arcade")
            .with_inner_size(LogicalSize::new(1280, 720))
            .with_window_icon(self.icon.clone())
    }

    /// Not every driver waits for the display. The gap is a little short, to leave the pace to
    /// those that do.
    fn frame_gap(&self, window: &Window) -> Option<Duration> {
        let fastest =
            window.available_monitors().filter_map(|monitor| monitor.refresh_rate_millihertz()).max();
        Some(Duration::from_secs(950) / fastest.unwrap_or(0).max(USUAL_MILLIHERTZ))
    }

    fn before_frame(&mut self, arcade: &mut Arcade, window: &Window) {
        arcade.services.is_full_screen = window.fullscreen().is_some();
        if self.frames_owed > 0 {
            self.frames_owed -= 1;
            arcade.is_stale = true;
        }
        self.reloads.iter().flat_map(Receiver::try_iter).for_each(|library| arcade.reload(library));
    }

    fn on_event(&mut self, arcade: &mut Arcade, event: &WindowEvent) {
        match event {
            WindowEvent::DroppedFile(path) => {
                arcade.open_replay_file(&path.display().to_string(), read_bounded(path).map_err(Into::into));
            }
            WindowEvent::Resized(_) => self.frames_owed = FRAMES_AFTER_RESIZE,
            _ => {}
        }
    }

    fn grant(&mut self, request: Request, window: &Window, event_loop: &ActiveEventLoop) {
        match request {
            Request::Quit => event_loop.exit(),
            Request::FullScreen(is_wanted) => {
                window.set_fullscreen(is_wanted.then_some(Fullscreen::Borderless(None)))
            }
            Request::Rumble { .. } | Request::PickReplay => {}
        }
    }

    fn fail(&mut self, error: anyhow::Error) {
        self.failure = Some(error);
    }
}
