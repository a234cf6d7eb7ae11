//! The arcade in a desktop window.
//!
//! `play` loads the data, opens the project's save folder and runs the event loop. `Desktop` is the part of that loop
//! which a browser does differently: the window, the clipboard, dropped files and reloading a designer's saves.

use std::{
    cell::RefCell,
    path::{Path, PathBuf},
    rc::Rc,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::Receiver,
    },
    time::Duration,
};

use fyrox::{
    core::futures::executor::block_on,
    dpi::LogicalSize,
    event::{KeyEvent, WindowEvent},
    event_loop::{ActiveEventLoop, EventLoop},
    keyboard::{KeyCode, ModifiersState, PhysicalKey},
    window::{Fullscreen, Icon, Window, WindowAttributes},
};

use super::{
    clipboard::Clipboard,
    old_saves::{self, OldSaves},
    open_file::prefer,
    place::Place,
    watch,
    window::{Backend, Host},
};
use crate::{
    app::{self, Arcade, Cover, Launch, Platform, Request},
    assets::DataFiles,
    audio::device::Device,
    prelude::*,
    saves::{
        Storage,
        folder::{Folder, read_bounded},
    },
    sim::Replay,
};

const WINDOW: LogicalSize<f32> = LogicalSize::new(1280.0, 720.0);
/// About what a title bar and a task bar take of a screen's height.
const BARS: f32 = 80.0;
const USUAL_MILLIHERTZ: u32 = 60_000;
/// A driver may lose the first frame at a new size, and a menu would draw no other.
const FRAMES_AFTER_RESIZE: u8 = 2;
/// Takes a link that the clipboard would not.
const LINK_FILE: &str = "link.txt";

/// Where the desktop game finds and keeps its files.
#[derive(Clone, Debug, Default)]
pub struct Places {
    /// The default is the project's own, in the user's data folder.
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
        let game = prefer(file, &mut files, registry)?;
        if launch.game.is_none() {
            launch.game = game.map(Into::into);
        }
        launch.is_trial = true;
    }
    let reloads = places
        .data_dir
        .map(|folder| watch::spawn(folder, places.open_file, registry));
    let library = block_on(app::load(files, registry))?;
    let cover = Cover::without_cards(&library);

    let mut old_saves = None;
    let save_dir = match places.save_dir {
        Some(folder) => folder,
        None => {
            let place = Place::of(&library)?;
            old_saves = OldSaves::of(&place);
            place.folder()
        }
    };
    let storage = Arc::new(Folder(save_dir.clone()));
    let platform = Platform::desktop(Box::new(Device::default()), storage);
    let mut arcade = Arcade::new(library, platform, launch)?;
    #[cfg(target_os = "linux")]
    super::x11::read_layout(&mut arcade.services.keyboard);
    let event_loop = event_loop()?;
    if let Some(old_saves) = &old_saves {
        old_saves.offer_once(&mut arcade);
    }

    let desktop = Desktop {
        title: cover.title,
        icon: icon(&cover.icon),
        save_dir,
        old_saves,
        reloads,
        is_signalled: watch_for_signals(&event_loop),
        #[cfg(windows)]
        heartbeat: Some(super::windows::Heartbeat::start(event_loop.create_proxy())),
        ..Desktop::default()
    };
    let mut host = Host::new(Rc::new(RefCell::new(arcade)), desktop);
    event_loop.run_app(&mut host)?;
    host.backend.failure.map_or(Ok(()), Err)
}

/// Ctrl+C, SIGTERM and SIGHUP end the game as closing its window does. A second one ends it at once.
fn watch_for_signals(event_loop: &EventLoop<()>) -> Arc<AtomicBool> {
    let is_signalled = Arc::<AtomicBool>::default();
    let waker = event_loop.create_proxy();
    let flag = is_signalled.clone();
    // It fails only if the program that embeds the game has a handler of its own.
    let _ = ctrlc::set_handler(move || {
        if flag.swap(true, Ordering::Relaxed) {
            std::process::exit(1);
        }
        let _ = waker.send_event(());
    });
    is_signalled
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
    let replay = read_bounded(path)
        .map_err(Into::into)
        .and_then(|bytes| Replay::decode(&bytes));
    replay.with_context(|| format!("cannot play {}", path.display()))
}

fn icon(png: &[u8]) -> Option<Icon> {
    let picture = image::load_from_memory(png).ok()?.into_rgba8();
    let (width, height) = picture.dimensions();
    Icon::from_rgba(picture.into_raw(), width, height).ok()
}

#[derive(Default)]
struct Desktop {
    is_signalled: Arc<AtomicBool>,
    #[cfg(windows)]
    heartbeat: Option<super::windows::Heartbeat>,
    #[cfg(windows)]
    no_sticky_prompt: Option<super::windows::NoStickyPrompt>,
    title: String,
    icon: Option<Icon>,
    reloads: Option<Receiver<Result<Library>>>,
    save_dir: PathBuf,
    old_saves: Option<OldSaves>,
    clipboard: Option<Result<Clipboard>>,
    modifiers: ModifiersState,
    frames_owed: u8,
    failure: Option<anyhow::Error>,
}

impl Desktop {
    fn clipboard(&mut self) -> Result<&mut Clipboard> {
        match &mut self.clipboard {
            Some(Ok(clipboard)) => Ok(clipboard),
            Some(Err(error)) => bail!("{error:#}"),
            None => bail!("there is no clipboard"),
        }
    }

    fn copy(&mut self, text: &str, arcade: &mut Arcade) {
        log(text);
        let Err(cause) = self.clipboard().and_then(|clipboard| clipboard.copy(text)) else {
            return arcade.services.confirm_copy();
        };

        let notices = &mut arcade.services.notices;
        match Folder(self.save_dir.clone()).write(LINK_FILE, text.as_bytes()) {
            Ok(()) => {
                let file = self.save_dir.join(LINK_FILE).display().to_string();
                notices.show_about(|texts| &texts.link_not_copied, &file, cause);
            }
            Err(error) => notices.show(
                |texts| &texts.action_failed,
                format!("{cause}, and {error:#}"),
            ),
        }
    }

    fn paste(&mut self, arcade: &mut Arcade) {
        match self.clipboard().and_then(Clipboard::text) {
            Ok(text) => arcade.open_link(&text),
            Err(cause) => arcade
                .services
                .notices
                .show(|texts| &texts.link_refused, cause),
        }
    }

    fn on_key_press(&mut self, key: &KeyEvent, arcade: &mut Arcade) {
        // V is found by its letter, or by its place on a keyboard that has no Latin letters.
        let is_v = match key.logical_key.to_text() {
            Some(letter) if letter.is_ascii() => letter.eq_ignore_ascii_case("v"),
            _ => key.physical_key == PhysicalKey::Code(KeyCode::KeyV),
        };
        if is_v && (self.modifiers.control_key() || self.modifiers.super_key()) {
            self.paste(arcade);
        }

        if key.physical_key == PhysicalKey::Code(old_saves::KEY)
            && let Some(old_saves) = &self.old_saves
        {
            old_saves.take(arcade);
        }
    }
}

impl Backend for Desktop {
    /// Wayland tells a clipboard of the window's focus only if it was listening before that came.
    fn before_opening(&mut self, event_loop: &ActiveEventLoop) {
        self.clipboard = Some(Clipboard::open(event_loop));
    }

    fn window_attributes(&self, event_loop: &ActiveEventLoop) -> WindowAttributes {
        let monitor = event_loop
            .primary_monitor()
            .or_else(|| event_loop.available_monitors().next());
        let screen =
            monitor.map(|monitor| monitor.size().to_logical::<f32>(monitor.scale_factor()));
        let room = screen
            .filter(|screen| screen.width > 0.0)
            .map_or(1.0, |screen| {
                (screen.width / WINDOW.width)
                    .min((screen.height - BARS) / WINDOW.height)
                    .clamp(0.1, 1.0)
            });
        let window = Window::default_attributes();
        #[cfg(windows)]
        let window = fyrox::platform::windows::WindowAttributesExtWindows::with_taskbar_icon(
            window,
            self.icon.clone(),
        );
        // Only the window manager knows the work area, and it fits a maximised window to that.
        window
            .with_title(&self.title)
            .with_inner_size(LogicalSize::new(WINDOW.width * room, WINDOW.height * room))
            .with_maximized(room < 1.0)
            .with_window_icon(self.icon.clone())
    }

    #[cfg(target_os = "linux")]
    fn waits_for_compositor(&self, event_loop: &ActiveEventLoop) -> bool {
        fyrox::platform::wayland::ActiveEventLoopExtWayland::is_wayland(event_loop)
    }

    /// Windows gives no id to the pads that it lays out itself.
    fn has_known_layout(&self, pad: &gilrs::Gamepad) -> bool {
        pad.mapping_source() == gilrs::MappingSource::SdlMappings || pad.uuid() == [0; 16]
    }

    #[cfg(windows)]
    fn after_waking(&self) {
        if let Some(heartbeat) = &self.heartbeat {
            heartbeat.allow_next();
        }
    }

    fn must_quit(&self) -> bool {
        self.is_signalled.load(Ordering::Relaxed)
    }

    fn period(&self, window: &Window) -> Option<Duration> {
        let rate = window
            .current_monitor()
            .and_then(|monitor| monitor.refresh_rate_millihertz());
        let fastest = || {
            window
                .available_monitors()
                .filter_map(|monitor| monitor.refresh_rate_millihertz())
                .max()
        };
        Some(Duration::from_secs(1000) / rate.or_else(fastest).unwrap_or(0).max(USUAL_MILLIHERTZ))
    }

    fn before_frame(&mut self, arcade: &mut Arcade, window: &Window) {
        arcade.services.is_full_screen = window.fullscreen().is_some();
        if self.frames_owed > 0 {
            self.frames_owed -= 1;
            arcade.is_stale = true;
        }
        for library in self.reloads.iter().flat_map(Receiver::try_iter) {
            arcade.reload(library);
        }
    }

    fn on_event(&mut self, arcade: &mut Arcade, event: &WindowEvent) {
        match event {
            WindowEvent::DroppedFile(path) => {
                arcade.open_file(
                    &path.display().to_string(),
                    read_bounded(path).map_err(Into::into),
                );
            }
            #[cfg(windows)]
            WindowEvent::Focused(has_focus) => {
                self.no_sticky_prompt = None;
                self.no_sticky_prompt = has_focus
                    .then(super::windows::NoStickyPrompt::new)
                    .flatten();
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput {
                event: key,
                is_synthetic: false,
                ..
            } if key.state.is_pressed() && !key.repeat => self.on_key_press(key, arcade),
            WindowEvent::Resized(_) => self.frames_owed = FRAMES_AFTER_RESIZE,
            _ => {}
        }
    }

    fn grant(
        &mut self,
        request: Request,
        arcade: &mut Arcade,
        window: &Window,
        event_loop: &ActiveEventLoop,
    ) {
        match request {
            Request::Copy(text) => self.copy(&text, arcade),
            Request::Quit => event_loop.exit(),
            Request::FullScreen(is_wanted) => {
                window.set_fullscreen(is_wanted.then_some(Fullscreen::Borderless(None)))
            }
            Request::Rumble { .. }
            | Request::PickFile
            | Request::Address(_)
            | Request::Launcher => {}
        }
    }

    fn fail(&mut self, error: anyhow::Error) {
        self.failure = Some(error);
    }
}
