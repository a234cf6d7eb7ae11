//! The desktop's part of the event loop: the window's size and icon, the clipboard, dropped files,
//! signals, and taking up the data after a designer has saved it.

use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::Receiver,
    },
    time::Duration,
};

use fyrox::{
    dpi::LogicalSize,
    event::{KeyEvent, WindowEvent},
    event_loop::{ActiveEventLoop, EventLoop},
    keyboard::{KeyCode, ModifiersState, PhysicalKey},
    window::{Fullscreen, Icon, Window, WindowAttributes},
};

#[cfg(windows)]
use crate::host::windows::{Heartbeat, NoStickyPrompt};
use crate::{
    app::{Arcade, Cover, Request},
    host::{
        backend::Backend,
        clipboard::Clipboard,
        save_offer::{self, SaveOffer},
    },
    prelude::*,
    saves::{
        Storage,
        folder::{Folder, read_bounded},
    },
};

/// The window's size, on a screen that has room for it.
const WINDOW: LogicalSize<f32> = LogicalSize::new(1280.0, 720.0);
/// About what a title bar and a task bar take of a screen's height.
const BARS: f32 = 80.0;
const USUAL_MILLIHERTZ: u32 = 60_000;
/// A driver may lose the first frame at a new size, and a menu would draw no other.
const FRAMES_AFTER_RESIZE: u8 = 2;
/// A shared URL is written to this file in the save folder if the clipboard will not take it.
const URL_FILE: &str = "link.txt";

#[derive(Default)]
pub struct Desktop {
    /// Each is the data as it was loaded after a designer's save.
    pub reloads: Option<Receiver<Result<Library>>>,
    pub save_offer: Option<Box<dyn SaveOffer>>,
    /// Whether the room that `--host` has opened is yet to have its invitation printed.
    pub owes_invitation: bool,
    /// What ended the event loop, unless the player did.
    pub failure: Option<anyhow::Error>,
    title: String,
    icon: Option<Icon>,
    save_dir: PathBuf,
    /// Whether the system has asked the program to end.
    is_signalled: Arc<AtomicBool>,
    #[cfg(windows)]
    heartbeat: Option<Heartbeat>,
    #[cfg(windows)]
    no_sticky_prompt: Option<NoStickyPrompt>,
    /// `None` until the window opens.
    clipboard: Option<Result<Clipboard>>,
    modifiers: ModifiersState,
    /// How many more frames are to be drawn, whether or not anything changes.
    frames_owed: u8,
}

impl Desktop {
    pub fn new(cover: Cover, save_dir: PathBuf, event_loop: &EventLoop<()>) -> Self {
        Self {
            icon: icon(&cover),
            title: cover.title,
            save_dir,
            is_signalled: watch_for_signals(event_loop),
            #[cfg(windows)]
            heartbeat: Some(Heartbeat::start(event_loop.create_proxy())),
            ..Self::default()
        }
    }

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
            arcade.services.confirm_copy();
            return;
        };

        let notices = &mut arcade.services.notices;
        match Folder(self.save_dir.clone()).write(URL_FILE, text.as_bytes()) {
            Ok(()) => {
                let file = self.save_dir.join(URL_FILE).display().to_string();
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
            Ok(text) => arcade.open_url(&text),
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

        if key.physical_key == PhysicalKey::Code(save_offer::KEY)
            && let Some(offer) = &self.save_offer
        {
            offer.take(arcade);
        }
    }
}

impl Backend for Desktop {
    /// Wayland tells a clipboard of the window's focus only if it was listening before that came.
    fn before_opening(&mut self, event_loop: &ActiveEventLoop) {
        self.clipboard = Some(Clipboard::open(event_loop));
    }

    fn window_attributes(&self, event_loop: &ActiveEventLoop) -> WindowAttributes {
        let share = share_that_fits(event_loop);
        let window = Window::default_attributes();
        #[cfg(windows)]
        let window = fyrox::platform::windows::WindowAttributesExtWindows::with_taskbar_icon(
            window,
            self.icon.clone(),
        );
        // Only the window manager knows the work area, and it fits a maximised window to that.
        window
            .with_title(&self.title)
            .with_inner_size(LogicalSize::new(
                WINDOW.width * share,
                WINDOW.height * share,
            ))
            .with_maximized(share < 1.0)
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
        let rate = millihertz(window).unwrap_or(0).max(USUAL_MILLIHERTZ);
        Some(Duration::from_secs(1000) / rate)
    }

    fn before_frame(&mut self, arcade: &mut Arcade, window: &Window) {
        arcade.services.is_full_screen = window.fullscreen().is_some();
        if self.frames_owed > 0 {
            self.frames_owed -= 1;
            arcade.is_stale = true;
        }
        if self.owes_invitation
            && let Some(room) = &arcade.services.rooms.room
            && let Some(invitation) = &room.invitation
        {
            self.owes_invitation = false;
            let line = serde_json::json!({ "invitation": invitation.to_string() });
            // The window shows it too, so it is no matter if nobody reads this.
            let _ = writeln!(std::io::stdout(), "{line}");
        }
        if let Some(reloads) = &self.reloads {
            for library in reloads.try_iter() {
                arcade.reload(library);
            }
        }
    }

    fn on_event(&mut self, arcade: &mut Arcade, event: &WindowEvent) {
        match event {
            WindowEvent::DroppedFile(path) => open_file(path, arcade),
            #[cfg(windows)]
            WindowEvent::Focused(has_focus) => {
                // Dropping it gives the system its own setting back, which a new one must then read.
                self.no_sticky_prompt = None;
                if *has_focus {
                    self.no_sticky_prompt = NoStickyPrompt::new();
                }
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
            Request::Paste => self.paste(arcade),
            Request::OpenFile(path) => open_file(&path, arcade),
            Request::FindPacks => {
                arcade.services.packs.nearby = super::nearby_packs::find();
                arcade.is_stale = true;
            }
            Request::Quit => event_loop.exit(),
            Request::FullScreen(true) => window.set_fullscreen(Some(Fullscreen::Borderless(None))),
            Request::FullScreen(false) => window.set_fullscreen(None),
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

fn open_file(path: &Path, arcade: &mut Arcade) {
    let bytes = read_bounded(path).map_err(Into::into);
    arcade.open_file(&path.display().to_string(), bytes);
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

fn icon(cover: &Cover) -> Option<Icon> {
    let picture = cover.window_icon()?;
    let (width, height) = picture.dimensions();
    Icon::from_rgba(picture.into_raw(), width, height).ok()
}

/// The share of its usual size at which the window fits on the screen. It is at most 1.
fn share_that_fits(event_loop: &ActiveEventLoop) -> f32 {
    let monitor = event_loop
        .primary_monitor()
        .or_else(|| event_loop.available_monitors().next());
    let Some(monitor) = monitor else {
        return 1.0;
    };
    let screen = monitor.size().to_logical::<f32>(monitor.scale_factor());
    if screen.width <= 0.0 {
        return 1.0;
    }
    let across = screen.width / WINDOW.width;
    let down = (screen.height - BARS) / WINDOW.height;
    across.min(down).clamp(0.1, 1.0)
}

/// The refresh rate of the window's display, or else that of the fastest one.
fn millihertz(window: &Window) -> Option<u32> {
    if let Some(monitor) = window.current_monitor()
        && let Some(rate) = monitor.refresh_rate_millihertz()
    {
        return Some(rate);
    }
    window
        .available_monitors()
        .filter_map(|monitor| monitor.refresh_rate_millihertz())
        .max()
}
