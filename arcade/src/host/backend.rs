//! What the event loop asks of the platform that it runs on.
//!
//! The loop in `window` is the same everywhere. `desktop` and `web` each give it a [`Backend`] for the rest.

use std::time::Duration;

use fyrox::{
    event::WindowEvent,
    event_loop::ActiveEventLoop,
    window::{Window, WindowAttributes},
};

use crate::{
    app::{Arcade, Request},
    input::PadId,
};

/// The part of the loop that differs between the desktop and a browser.
pub trait Backend {
    /// Called once, just before the window is made.
    fn before_opening(&mut self, _event_loop: &ActiveEventLoop) {}

    /// The window to make: its title and size, or in a browser its canvas.
    fn window_attributes(&self, event_loop: &ActiveEventLoop) -> WindowAttributes;

    /// Whether showing a picture would block until the compositor has asked for it, as on Wayland.
    fn waits_for_compositor(&self, _event_loop: &ActiveEventLoop) -> bool {
        false
    }

    /// Whether this pad's buttons and sticks can be trusted to be where gilrs says.
    fn has_known_layout(&self, pad: &gilrs::Gamepad) -> bool;

    /// The slots that have a pad, in order, on a platform that keeps its pads in slots.
    fn pad_slots(&self) -> Vec<PadId> {
        Vec::new()
    }

    /// The slots in which another pad has taken an earlier one's place since the last call, which gilrs does not notice.
    fn swapped_pads(&self) -> Vec<PadId> {
        Vec::new()
    }

    /// Whether the system has asked the program to end.
    fn must_quit(&self) -> bool {
        false
    }

    /// The time between the display's frames. `None` leaves the pace to the platform.
    fn period(&self, window: &Window) -> Option<Duration>;

    /// Passes on what the platform has changed since the last frame.
    fn before_frame(&mut self, arcade: &mut Arcade, window: &Window);

    /// Called each time that the loop wakes, whether or not it draws.
    fn after_waking(&self) {}

    /// Called once a picture has been shown.
    fn after_drawing(&mut self) {}

    /// Called with the events of the window, for those that only this platform acts on.
    fn on_event(&mut self, _arcade: &mut Arcade, _event: &WindowEvent) {}

    /// Does what the arcade has asked for, such as copying a text or quitting.
    fn grant(
        &mut self,
        request: Request,
        arcade: &mut Arcade,
        window: &Window,
        event_loop: &ActiveEventLoop,
    );

    /// Reports the error that is about to end the loop.
    fn fail(&mut self, error: anyhow::Error);
}
