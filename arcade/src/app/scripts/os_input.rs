//! Gathers the window's events between two frames, for scripts' `on_os_event` and `ctx.input_state`.
//!
//! The rules never see these. They get one `Command` a tick, which is all that a replay stores.

use fyrox::{
    engine::input::{InputState, Mouse},
    event::{DeviceEvent, ElementState, Event, KeyEvent, MouseButton, WindowEvent},
};

use crate::prelude::*;

/// While no scripts run, as in the launcher, only this many of the newest events are kept.
const MOST_EVENTS: usize = 256;

#[derive(Clone, Default)]
pub struct OsInput {
    /// In the order that they came.
    pub events: Vec<Event<()>>,
    /// What is held after those events, and what they pressed and released.
    pub state: InputState,
}

impl OsInput {
    pub fn add(&mut self, event: Event<()>) {
        match &event {
            Event::WindowEvent { event, .. } => self.follow_window(event),
            Event::DeviceEvent {
                event: DeviceEvent::MouseMotion { delta },
                ..
            } => self.state.mouse.speed += Vec2::new(delta.0 as f32, delta.1 as f32),
            _ => {}
        }
        if self.events.len() == MOST_EVENTS {
            self.events.remove(0);
        }
        self.events.push(event);
    }

    /// Gives this frame's input, and begins the next frame's with what is still held.
    pub fn take_frame(&mut self) -> Self {
        let frame = Self {
            events: std::mem::take(&mut self.events),
            state: self.state.clone(),
        };
        self.state.keyboard.pressed_keys.clear();
        self.state.keyboard.released_keys.clear();
        self.state.mouse.pressed_buttons.clear();
        self.state.mouse.released_buttons.clear();
        self.state.mouse.speed = Vec2::zeros();
        frame
    }

    fn follow_window(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::KeyboardInput { event, .. } => self.follow_key(event),
            WindowEvent::MouseInput { state, button, .. } => self.follow_button(*button, *state),
            WindowEvent::CursorMoved { position, .. } => {
                self.state.mouse.position = Vec2::new(position.x as f32, position.y as f32);
            }
            // A window without the focus is not told of releases.
            WindowEvent::Focused(false) => {
                self.state.keyboard.keys.clear();
                self.state.mouse.buttons_state.clear();
            }
            _ => {}
        }
    }

    fn follow_key(&mut self, event: &KeyEvent) {
        let keyboard = &mut self.state.keyboard;
        let before = keyboard.keys.insert(event.physical_key, event.state);
        if before == Some(event.state) {
            return;
        }
        match event.state {
            ElementState::Pressed => keyboard.pressed_keys.insert(event.physical_key),
            ElementState::Released => keyboard.released_keys.insert(event.physical_key),
        };
    }

    fn follow_button(&mut self, button: MouseButton, state: ElementState) {
        let id = match button {
            MouseButton::Left => Mouse::LEFT_BUTTON,
            MouseButton::Right => Mouse::RIGHT_BUTTON,
            MouseButton::Middle => Mouse::MIDDLE_BUTTON,
            _ => return,
        };
        let mouse = &mut self.state.mouse;
        mouse.buttons_state.insert(id, state);
        match state {
            ElementState::Pressed => mouse.pressed_buttons.insert(id),
            ElementState::Released => mouse.released_buttons.insert(id),
        };
    }
}
