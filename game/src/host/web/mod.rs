//! The arcade in a browser.

mod opening;
mod page;
mod speakers;

use std::{cell::RefCell, rc::Rc, sync::Arc, time::Duration};

use fyrox::{
    event_loop::{ActiveEventLoop, EventLoop},
    platform::web::WindowAttributesExtWebSys,
    window::{Window, WindowAttributes},
};

pub use self::{page::Page, speakers::Mix};

use super::window::Backend;
use crate::{
    app::{self, Arcade, Launch, Platform, Request},
    assets::DataFiles,
    prelude::*,
    saves::Problem,
    sim::Replay,
};

/// The running arcade, for the page's script to reach.
pub struct Running(Rc<RefCell<Arcade>>);

/// An error, with its causes, as the page's script should catch it.
pub fn for_page(error: anyhow::Error) -> wasm_bindgen::JsError {
    wasm_bindgen::JsError::new(&format!("{error:#}"))
}

pub(crate) async fn open(
    page: Page,
    mut files: DataFiles,
    registry: &'static Registry,
) -> Result<Running> {
    for path in page.picture_paths() {
        files.insert(&format!("data/{path}"), &page.picture(&path));
    }
    let (show, game) = (
        opening::begin(page.clone(), registry)?,
        app::link::parameter(&page.address(), "game"),
    );
    running(
        app::load_first(files, game.as_deref(), registry).await?,
        &page,
    )
    .inspect(|it| show(it.0.clone()))
}

/// Starts the game in the page's canvas, as the page's address asks.
pub fn start(library: Library, page: Page) -> Result<Running> {
    let show = opening::begin(page.clone(), library.registry)?;
    running(library, &page).inspect(|it| show(it.0.clone()))
}

fn running(library: Library, page: &Page) -> Result<Running> {
    let platform = Platform {
        audio: Box::new(page.speakers()),
        storage: Arc::new(page.storage()),
        is_browser: true,
        prefers_reduced_motion: page.matches("(prefers-reduced-motion: reduce)"),
        is_touch: page.matches("(pointer: coarse)"),
        address: page.address(),
        may_lose_storage: page.may_lose_storage(),
    };
    let launch = Launch {
        link: Some(page.address()),
        ..Launch::default()
    };
    Ok(Running(Rc::new(RefCell::new(Arcade::new(
        library, platform, launch,
    )?))))
}

pub(crate) fn event_loop() -> Result<EventLoop<()>> {
    EventLoop::new().map_err(|error| anyhow!("{error}"))
}

impl Running {
    /// Loads the games that `open` has left out.
    pub async fn load_all(&self) -> Result<()> {
        let (files, registry) = match &self.0.try_borrow()?.services {
            services if services.is_partial() => {
                (services.library.io.files.clone(), services.library.registry)
            }
            _ => return Ok(()),
        };
        let library = app::load(files, registry).await?;
        self.0.try_borrow_mut()?.take_all_games(library)
    }

    /// The state, with the fields that a window adds.
    pub fn state(&self) -> Result<String> {
        Ok(serde_json::to_string(&self.0.try_borrow()?.report())?)
    }

    /// Plays a replay through, unseen, and gives its last state.
    pub fn verify(&self, replay: &[u8]) -> Result<String> {
        let opened = Replay::decode(replay)
            .and_then(|replay| replay.open(&self.0.try_borrow()?.services.library));
        let (mut run, playback) = opened.context("cannot play the replay")?;
        playback.finish(&mut run)?;
        Ok(serde_json::to_string(&run.state())?)
    }

    pub fn watch(&self, name: &str, replay: Vec<u8>) {
        self.0.borrow_mut().open_file(name, Ok(replay));
    }

    /// Pauses and saves now, since a hidden page gets no more frames.
    pub fn suspend(&self) {
        if let Ok(mut arcade) = self.0.try_borrow_mut() {
            arcade.interrupt();
            arcade.save();
        }
    }
}

impl Backend for Page {
    fn window_attributes(&self, _: &ActiveEventLoop) -> WindowAttributes {
        // Otherwise winit swallows every key, F5 and F12 too. The page stops those that scroll.
        let window = WindowAttributes::default()
            .with_canvas(Some(self.canvas()))
            .with_prevent_default(false);
        // The engine moves the canvas, which would lose it the focus, so the page gives that later.
        window.with_active(false)
    }

    fn has_known_layout(&self, pad: &gilrs::Gamepad) -> bool {
        self.is_standard_pad(pad.os_name())
    }

    fn period(&self, _: &Window) -> Option<Duration> {
        None
    }

    fn before_frame(&mut self, arcade: &mut Arcade, _: &Window) {
        if let [width, height, left, top, right, bottom] = self.fit_canvas()[..] {
            (
                arcade.services.viewport.size,
                arcade.services.viewport.insets,
            ) = (Vec2::new(width, height), [left, top, right, bottom]);
        }
        let failure = self
            .storage()
            .take_failure()
            .map(|cause| Problem::CannotSave(anyhow!(cause)));
        arcade.services.saves.problems.extend(failure);
        // The browser keeps to itself the Esc that leaves full screen.
        if std::mem::replace(&mut arcade.services.is_full_screen, self.is_full_screen())
            && !self.is_full_screen()
        {
            arcade.interrupt();
        }
    }

    fn after_drawing(&mut self) {
        self.count_frame();
    }

    fn grant(&mut self, request: Request, _: &Window, _: &ActiveEventLoop) {
        match request {
            Request::FullScreen(is_wanted) => self.set_full_screen(is_wanted),
            Request::Copy(text) => self.copy(&text),
            Request::PickFile => self.pick_file(),
            Request::Launcher => self.open_launcher(),
            Request::Quit | Request::Address(_) | Request::Rumble { .. } => {}
        }
    }

    fn fail(&mut self, error: anyhow::Error) {
        self.show_failure(&format!("{error:#}"));
    }
}
