//! The event loop: feeds the arcade, and draws only when its picture has changed.

use std::{cell::RefCell, rc::Rc, time::Duration};

use fyrox::{
    application::ApplicationHandler,
    dpi::PhysicalSize,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow},
    graphics::server::SharedGraphicsServer,
    graphics_gl::server::GlGraphicsServer,
    window::{Window, WindowAttributes, WindowId},
};
use web_time::Instant;

use super::events::Translator;
use crate::{
    app::{Arcade, Request, Services},
    input::gamepads::Gamepads,
    prelude::*,
    render::{AutoQuality, Renderer},
    sim::TICK_SECONDS,
};

/// While nothing moves, pads and notices are looked at this often.
const IDLE_POLL: Duration = Duration::from_millis(25);
/// And this often while the compositor wants no picture.
const HIDDEN_POLL: Duration = Duration::from_millis(100);
/// A browser does not tell its display's rate.
const USUAL_PERIOD: f32 = 1.0 / 60.0;
/// Not every driver waits for the display. The gap between frames is a little short, to leave the pace to
/// those that do.
const GAP_SHARE: f32 = 0.95;

/// The part of the loop that differs between the desktop and a browser.
pub trait Backend {
    fn window_attributes(&self, event_loop: &ActiveEventLoop) -> WindowAttributes;
    /// Whether showing a picture would block until the compositor has asked for it, as on Wayland.
    fn waits_for_compositor(&self, _event_loop: &ActiveEventLoop) -> bool {
        false
    }
    fn has_known_layout(&self, pad: &gilrs::Gamepad) -> bool;
    /// Whether the system has asked the program to end.
    fn must_quit(&self) -> bool {
        false
    }
    /// The time between the display's frames. `None` leaves the pace to the platform.
    fn period(&self, window: &Window) -> Option<Duration>;
    fn before_frame(&mut self, arcade: &mut Arcade, window: &Window);
    fn after_waking(&self) {}
    fn after_drawing(&mut self) {}
    fn on_event(&mut self, _arcade: &mut Arcade, _event: &WindowEvent) {}
    fn grant(&mut self, request: Request, window: &Window, event_loop: &ActiveEventLoop);
    fn fail(&mut self, error: anyhow::Error);
}

pub fn open_graphics(
    window: WindowAttributes,
    event_loop: &ActiveEventLoop,
) -> Result<(Window, SharedGraphicsServer)> {
    // The engine panics when the driver has no suitable mode.
    let opening = crate::assets::caught(async {
        GlGraphicsServer::new(true, None, event_loop, window, false)
    });
    let opened = fyrox::core::futures::FutureExt::now_or_never(opening).and_then(Result::ok);
    let opened = opened.context("the graphics driver offers no OpenGL 3.3")?;
    opened.map_err(|error| anyhow!("cannot open a window with OpenGL 3.3: {error}"))
}

pub fn open_screen(
    backend: &impl Backend,
    registry: &'static Registry,
    event_loop: &ActiveEventLoop,
) -> Result<(Renderer, Window)> {
    let (window, server) = open_graphics(backend.window_attributes(event_loop), event_loop)?;
    Ok((Renderer::new(server, registry)?, window))
}

/// Does its work as soon as a window can be opened, and then ends the event loop.
pub struct Once<F>(pub Option<F>);

impl<F: FnOnce(&ActiveEventLoop)> ApplicationHandler for Once<F> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0.take().into_iter().for_each(|work| work(event_loop));
        event_loop.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}

pub struct Host<S> {
    /// Shared with the page's `window.arcade`.
    arcade: Rc<RefCell<Arcade>>,
    pub backend: S,
    /// The renderer goes first, as its context needs the window.
    screen: Option<(Renderer, Window)>,
    gamepads: Option<Gamepads>,
    translator: Translator,
    last_frame: Instant,
    period: Option<Duration>,
    auto_quality: AutoQuality,
    /// Whether the last frame was one of play, so that the time since then tells what a frame costs.
    was_playing: bool,
    /// Kept from events, since asking a window that has just been destroyed is a panic.
    size: PhysicalSize<u32>,
    is_busy: bool,
    /// Whether the compositor has yet to ask for the next picture, and whether one was skipped for that.
    is_held_back: bool,
    owes_picture: bool,
    shows_pointer: bool,
}

impl<S: Backend> Host<S> {
    pub fn new(arcade: Rc<RefCell<Arcade>>, backend: S) -> Self {
        let gamepads = Gamepads::new()
            .map_err(|error| {
                arcade
                    .borrow_mut()
                    .services
                    .notices
                    .show(|texts| &texts.gamepads_off, error)
            })
            .ok();
        let (translator, last_frame) = (Translator::default(), Instant::now());
        Self {
            arcade,
            backend,
            screen: None,
            gamepads,
            translator,
            last_frame,
            period: None,
            auto_quality: AutoQuality::default(),
            was_playing: false,
            size: PhysicalSize::default(),
            is_busy: true,
            is_held_back: false,
            owes_picture: false,
            shows_pointer: true,
        }
    }

    pub fn show_on(&mut self, (renderer, window): (Renderer, Window)) {
        self.period = self.backend.period(&window);
        self.size = window.inner_size();
        self.screen = Some((renderer, window));
        self.last_frame = Instant::now();
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let Some((renderer, window)) = &mut self.screen else {
            return Ok(());
        };
        let mut arcade = self.arcade.borrow_mut();
        for input in self
            .gamepads
            .iter_mut()
            .flat_map(|pads| pads.poll(|pad| self.backend.has_known_layout(pad)))
        {
            arcade.input(input);
        }
        let seen = |services: &Services| {
            (
                services.viewport,
                services.is_full_screen,
                services.mixer.status(),
            )
        };
        let (before, size) = (seen(&arcade.services), self.size);
        arcade.services.viewport.size =
            Vec2::new(size.width.max(1) as f32, size.height.max(1) as f32);
        arcade.services.viewport.density = window.scale_factor() as f32;
        self.backend.before_frame(&mut arcade, window);
        arcade.is_stale |= before != seen(&arcade.services);
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        let fixed = arcade.services.saves.profile.options.quality();
        if std::mem::take(&mut self.was_playing) && fixed.is_none() {
            let period = self
                .period
                .map_or(USUAL_PERIOD, |period| period.as_secs_f32());
            self.auto_quality.after_frame(elapsed.as_secs_f32(), period);
        }
        arcade.services.quality = fixed.unwrap_or(self.auto_quality.shown);
        let has_changed = arcade.advance(elapsed.as_secs_f32());
        self.owes_picture |= has_changed && self.is_held_back;
        if has_changed && !self.is_held_back && size.width > 0 && size.height > 0 {
            self.was_playing = arcade.is_moving();
            renderer.forward.batcher.ghost = arcade.ghost_figure();
            renderer.quality = arcade.services.quality;
            renderer.trial = self
                .auto_quality
                .trial
                .filter(|_| self.was_playing && fixed.is_none());
            let (scene, interfaces) = arcade.picture();
            renderer.forward.batcher.nodes.seconds = arcade
                .runs
                .session
                .as_ref()
                .map_or(0.0, |session| session.run.ticks() as f32 * TICK_SECONDS);
            renderer.render(
                scene,
                &interfaces,
                &arcade.services.library.resources,
                arcade.services.viewport.size,
            )?;
            if self.backend.waits_for_compositor(event_loop) {
                window.pre_present_notify();
                window.request_redraw();
                self.is_held_back = true;
            }
            renderer.present()?;
            self.backend.after_drawing();
        }
        self.is_busy = arcade.is_busy();
        arcade.services.mixer.synthesise();
        arcade.services.saves.flush();
        if std::mem::replace(&mut self.shows_pointer, arcade.shows_pointer()) != self.shows_pointer
        {
            window.set_cursor_visible(self.shows_pointer);
        }
        drop(arcade);
        self.grant_requests(event_loop);
        Ok(())
    }

    fn grant_requests(&mut self, event_loop: &ActiveEventLoop) {
        let Some((_, window)) = &self.screen else {
            return;
        };
        let requests = std::mem::take(&mut self.arcade.borrow_mut().services.requests);
        for request in requests {
            match (request, &mut self.gamepads) {
                (Request::Rumble { strength, seconds }, Some(gamepads)) => {
                    gamepads.rumble(strength, seconds)
                }
                (request, _) => self.backend.grant(request, window, event_loop),
            }
        }
    }

    fn gap(&self) -> Duration {
        match (self.is_held_back, self.is_busy) {
            (true, _) => HIDDEN_POLL,
            (_, true) => self.period.unwrap_or_default().mul_f32(GAP_SHARE),
            _ => IDLE_POLL,
        }
    }

    fn check(&mut self, outcome: Result<()>, event_loop: &ActiveEventLoop) {
        if let Err(error) = outcome {
            self.backend.fail(error);
            event_loop.exit();
        }
    }
}

impl<S: Backend> ApplicationHandler for Host<S> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            let registry = self.arcade.borrow().services.library.registry;
            let outcome =
                open_screen(&self.backend, registry, event_loop).map(|screen| self.show_on(screen));
            self.check(outcome, event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        self.backend.on_event(&mut self.arcade.borrow_mut(), &event);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested if self.is_held_back => {
                self.is_held_back = false;
                self.is_busy |= self.owes_picture;
                self.arcade.borrow_mut().is_stale |= std::mem::take(&mut self.owes_picture);
            }
            WindowEvent::RedrawRequested => {
                // The desktop asks when the window is uncovered; a browser, when we have asked.
                if self.period.is_some() {
                    self.arcade.borrow_mut().is_stale = true;
                } else {
                    let outcome = self.frame(event_loop);
                    self.check(outcome, event_loop);
                }
            }
            WindowEvent::Moved(_) => {
                self.period = self
                    .screen
                    .as_ref()
                    .and_then(|(_, window)| self.backend.period(window))
            }
            WindowEvent::Resized(size) => {
                self.size = size;
                self.screen
                    .iter()
                    .for_each(|(renderer, _)| renderer.server.set_frame_size(size.into()));
                self.arcade.borrow_mut().is_stale = true;
            }
            event => {
                if let Some(input) = self.translator.translate(&event) {
                    self.arcade.borrow_mut().input(input);
                    self.is_busy = true;
                    // A browser opens a file or fills the screen only in answer to the event itself.
                    self.grant_requests(event_loop);
                }
            }
        }
    }

    /// Another thread wakes the loop for a signal, and while Windows holds it up to drag the window.
    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        if self.backend.must_quit() {
            event_loop.exit();
        }
        self.about_to_wait(event_loop);
        self.backend.after_waking();
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.last_frame.elapsed() >= self.gap() && !event_loop.exiting() {
            if let (None, Some((_, window))) = (self.period, &self.screen) {
                window.request_redraw();
                return event_loop.set_control_flow(ControlFlow::Wait);
            }
            let outcome = self.frame(event_loop);
            self.check(outcome, event_loop);
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.last_frame + self.gap()));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.arcade.borrow_mut().save();
    }
}
