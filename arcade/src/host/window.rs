//! The event loop: feeds the arcade, and draws only when its picture has changed.
//!
//! `Host` is the same on the desktop and in a browser, and leaves what differs to a `Backend`. Each of its frames polls
//! the pads, advances the arcade, draws if that changed anything, and then does the work that no picture should wait
//! for: sound synthesis, saving, and the arcade's requests.

use std::{cell::RefCell, rc::Rc, time::Duration};

use fyrox::{
    application::ApplicationHandler,
    dpi::PhysicalSize,
    event::{DeviceEvent, DeviceId, Event, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow},
    window::{Window, WindowId},
};
use web_time::Instant;

use super::{backend::Backend, events::Translator, graphics::open_screen};
use crate::{
    app::{Arcade, Request, Services},
    input::gamepads::Gamepads,
    prelude::*,
    render::{AutoQuality, Renderer, rehearsal::rehearse_scene},
    sim::{Level, TICK_SECONDS},
};

/// While nothing moves, pads and notices are looked at this often.
const IDLE_POLL: Duration = Duration::from_millis(25);
/// While the compositor wants no picture, as for a hidden window, they are looked at this often.
const HIDDEN_POLL: Duration = Duration::from_millis(100);
/// A window counts as hidden once the compositor has wanted no picture for this long.
const HIDDEN_AFTER: Duration = Duration::from_secs(1);
/// The time between a display's frames, in seconds, where that is not known. A browser does not tell it.
const USUAL_PERIOD: f32 = 1.0 / 60.0;
/// Not every driver waits for the display, so the loop itself waits for this share of the display's
/// period. It is a little less than all of it, to leave the pace to the drivers that do wait.
const GAP_SHARE: f32 = 0.95;

/// Runs the arcade in a window.
pub struct Host<S> {
    /// Shared with the page's `window.arcade`.
    arcade: Rc<RefCell<Arcade>>,
    pub backend: S,
    /// The window and its renderer, once they are open. The renderer is dropped first, as its context
    /// needs the window.
    screen: Option<(Renderer, Window)>,
    gamepads: Option<Gamepads>,
    translator: Translator,
    last_frame: Instant,
    /// The time between the display's frames. It is `None` in a browser, which sets the pace itself.
    period: Option<Duration>,
    auto_quality: AutoQuality,
    /// Whether the last frame was one of play, so that the time since then tells what a frame costs.
    was_playing: bool,
    /// The window's size. It is kept from events, since asking a window that has just been destroyed is
    /// a panic.
    size: PhysicalSize<u32>,
    /// Whether the next frame should come at the display's rate, rather than at the idle one.
    is_busy: bool,
    /// Whether the compositor has yet to ask for the next picture.
    is_held_back: bool,
    /// Whether a picture was skipped while the compositor held it back.
    owes_picture: bool,
    last_picture: Instant,
    /// Whether other windows cover all of it.
    is_covered: bool,
    shows_pointer: bool,
    /// The scene of the last level whose shaders were compiled ahead of play.
    rehearsed_level: Option<Level>,
}

fn open_gamepads(arcade: &mut Arcade) -> Option<Gamepads> {
    match Gamepads::new() {
        Ok(gamepads) => Some(gamepads),
        Err(error) => {
            arcade
                .services
                .notices
                .show(|texts| &texts.gamepads_off, error);
            None
        }
    }
}

impl<S: Backend> Host<S> {
    pub fn new(arcade: Rc<RefCell<Arcade>>, backend: S) -> Self {
        let gamepads = open_gamepads(&mut arcade.borrow_mut());
        Self {
            arcade,
            backend,
            screen: None,
            gamepads,
            translator: Translator::default(),
            last_frame: Instant::now(),
            period: None,
            auto_quality: AutoQuality::default(),
            was_playing: false,
            size: PhysicalSize::default(),
            is_busy: true,
            is_held_back: false,
            owes_picture: false,
            last_picture: Instant::now(),
            is_covered: false,
            shows_pointer: true,
            rehearsed_level: None,
        }
    }

    pub fn show_on(&mut self, (renderer, window): (Renderer, Window)) {
        self.period = self.backend.period(&window);
        self.size = window.inner_size();
        self.screen = Some((renderer, window));
        self.last_frame = Instant::now();
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        if self.screen.is_none() {
            return Ok(());
        }
        let shared = self.arcade.clone();
        let mut arcade = shared.borrow_mut();
        self.poll_pads(&mut arcade);
        self.follow_window(&mut arcade);

        let now = Instant::now();
        let elapsed = (now - self.last_frame).as_secs_f32();
        self.last_frame = now;
        self.choose_quality(&mut arcade, elapsed);

        let has_changed = arcade.advance(elapsed);
        if has_changed && self.is_held_back {
            self.owes_picture = true;
        } else if has_changed && self.size.width > 0 && self.size.height > 0 {
            self.draw(&arcade, event_loop)?;
        }

        self.is_busy = arcade.is_busy();
        arcade.services.jukebox.synthesise();
        arcade.services.saves.flush();
        self.follow_pointer(&arcade);
        self.grant_requests(&mut arcade, event_loop);
        Ok(())
    }

    fn poll_pads(&mut self, arcade: &mut Arcade) {
        let Some(gamepads) = &mut self.gamepads else {
            return;
        };
        let backend = &self.backend;
        let mut inputs = Vec::new();

        // In a browser, gilrs would keep a slot's first name, layout and number of buttons for all that follow.
        let swapped = backend.swapped_pads();
        if !swapped.is_empty() {
            let mut unchanged = backend.pad_slots();
            unchanged.retain(|slot| !swapped.contains(slot));
            match gamepads.reopen(&unchanged) {
                Ok(unplugged) => inputs = unplugged,
                Err(error) => {
                    let notices = &mut arcade.services.notices;
                    notices.show(|texts| &texts.gamepads_off, error);
                }
            }
        }

        inputs.extend(gamepads.poll(|pad| backend.has_known_layout(pad), || backend.pad_slots()));
        for input in inputs {
            arcade.input(input);
        }
    }

    fn follow_window(&mut self, arcade: &mut Arcade) {
        let Some((_, window)) = &self.screen else {
            return;
        };
        let visible_state = |services: &Services| {
            (
                services.viewport,
                services.is_full_screen,
                services.jukebox.status(),
            )
        };
        let before = visible_state(&arcade.services);

        let viewport = &mut arcade.services.viewport;
        viewport.size = Vec2::new(
            self.size.width.max(1) as f32,
            self.size.height.max(1) as f32,
        );
        viewport.density = window.scale_factor() as f32;
        self.backend.before_frame(arcade, window);
        arcade.is_stale |= before != visible_state(&arcade.services);

        // Only a room needs to know. A page says so itself, since it gets no frames while it is hidden.
        if self.period.is_some() && arcade.runs.room.is_some() {
            let is_unwanted = self.is_held_back && self.last_picture.elapsed() > HIDDEN_AFTER;
            let is_put_away = !arcade.services.has_focus
                && (self.is_covered || window.is_minimized() == Some(true));
            arcade.set_hidden(is_unwanted || is_put_away);
        }
    }

    fn choose_quality(&mut self, arcade: &mut Arcade, elapsed: f32) {
        let chosen = arcade.services.saves.profile.options.quality();
        if self.was_playing && chosen.is_none() {
            let period = self
                .period
                .map_or(USUAL_PERIOD, |period| period.as_secs_f32());
            self.auto_quality.after_frame(elapsed, period);
        }
        self.was_playing = false;
        arcade.services.quality = chosen.unwrap_or(self.auto_quality.shown);
    }

    fn draw(&mut self, arcade: &Arcade, event_loop: &ActiveEventLoop) -> Result<()> {
        let Some((renderer, window)) = &mut self.screen else {
            return Ok(());
        };
        let services = &arcade.services;
        let session = arcade.runs.session.as_ref();
        let is_quality_automatic = services.saves.profile.options.quality().is_none();
        self.was_playing = arcade.is_moving();
        renderer.quality = services.quality;
        renderer.trial = None;
        if self.was_playing && is_quality_automatic {
            renderer.trial = self.auto_quality.trial;
        }
        let batcher = &mut renderer.forward.batcher;
        batcher.ghosts = arcade.ghost_figures();
        batcher.nodes.seconds =
            session.map_or(0.0, |session| session.run.ticks() as f32 * TICK_SECONDS);

        let (scene, interfaces) = arcade.picture();
        let resources = &services.library.resources;
        if let Some(session) = session
            && self.rehearsed_level.as_ref() != Some(&session.run.level)
        {
            self.rehearsed_level = Some(session.run.level.clone());
            rehearse_scene(renderer, &scene.graph, resources, services.viewport.size)?;
        }
        renderer.render(scene, &interfaces, resources, services.viewport.size)?;

        if self.backend.waits_for_compositor(event_loop) {
            window.pre_present_notify();
            window.request_redraw();
            self.is_held_back = true;
        }
        renderer.present()?;
        self.last_picture = Instant::now();
        self.backend.after_drawing();
        Ok(())
    }

    fn follow_pointer(&mut self, arcade: &Arcade) {
        if let Some((_, window)) = &self.screen
            && self.shows_pointer != arcade.shows_pointer()
        {
            self.shows_pointer = arcade.shows_pointer();
            window.set_cursor_visible(self.shows_pointer);
        }
    }

    fn grant_requests(&mut self, arcade: &mut Arcade, event_loop: &ActiveEventLoop) {
        let Some((_, window)) = &self.screen else {
            return;
        };
        for request in std::mem::take(&mut arcade.services.requests) {
            if let Request::Rumble {
                pad,
                strength,
                seconds,
            } = request
                && let Some(gamepads) = &mut self.gamepads
            {
                gamepads.rumble(pad, strength, seconds);
            } else {
                self.backend.grant(request, arcade, window, event_loop);
            }
        }
    }

    fn take_input(&mut self, event: &WindowEvent, event_loop: &ActiveEventLoop) {
        if let Some(input) = self.translator.translate(event) {
            let shared = self.arcade.clone();
            let mut arcade = shared.borrow_mut();
            arcade.input(input);
            self.is_busy = true;
            // A browser opens a file or fills the screen only in answer to the event itself.
            self.grant_requests(&mut arcade, event_loop);
        }
    }

    /// Keeps an event for the `on_os_event` of the plugin and of the cosmetic scripts.
    fn tell_scripts(&self, event: Event<()>) {
        let mut arcade = self.arcade.borrow_mut();
        arcade.services.scripts.add_os_event(event);
    }

    /// How long to wait from one frame to the next.
    fn gap(&self) -> Duration {
        match (self.is_held_back, self.is_busy) {
            (true, _) => HIDDEN_POLL,
            (_, true) => self.period.unwrap_or_default().mul_f32(GAP_SHARE),
            _ => IDLE_POLL,
        }
    }

    /// Ends the loop if the outcome is an error.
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
            self.backend.before_opening(event_loop);
            let registry = self.arcade.borrow().services.library.registry;
            let outcome =
                open_screen(&self.backend, registry, event_loop).map(|screen| self.show_on(screen));
            self.check(outcome, event_loop);
        }
    }

    fn window_event(
        &mut self,
        event_loop: &ActiveEventLoop,
        window_id: WindowId,
        event: WindowEvent,
    ) {
        self.backend.on_event(&mut self.arcade.borrow_mut(), &event);
        self.tell_scripts(Event::WindowEvent {
            window_id,
            event: event.clone(),
        });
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
            WindowEvent::Occluded(is_covered) => self.is_covered = is_covered,
            WindowEvent::Moved(_) => {
                if let Some((_, window)) = &self.screen {
                    self.period = self.backend.period(window);
                }
            }
            WindowEvent::Resized(size) => {
                self.size = size;
                if let Some((renderer, _)) = &self.screen {
                    renderer.server.set_frame_size(size.into());
                }
                self.arcade.borrow_mut().is_stale = true;
            }
            event => self.take_input(&event, event_loop),
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, device_id: DeviceId, event: DeviceEvent) {
        self.tell_scripts(Event::DeviceEvent { device_id, event });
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
        self.arcade.borrow_mut().close();
    }
}
