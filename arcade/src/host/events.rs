//! Turns the window's events into our own [`Input`].
//!
//! winit's events cannot be made in a test, so nothing above this module sees them.

use fyrox::{
    dpi::PhysicalPosition,
    event::{KeyEvent, MouseButton, MouseScrollDelta, Touch, TouchPhase, WindowEvent},
    keyboard::{ModifiersState, PhysicalKey},
};

use crate::{
    input::{Input, Key},
    prelude::*,
};

const PIXELS_PER_WHEEL_NOTCH: f32 = 48.0;

/// Remembers what an event needs from those before it.
#[derive(Default)]
pub struct Translator {
    cursor: Vec2,
    modifiers: ModifiersState,
    has_focus: bool,
}

impl Translator {
    /// The input that an event of the window stands for, if any.
    pub fn translate(&mut self, event: &WindowEvent) -> Option<Input> {
        match event {
            WindowEvent::KeyboardInput {
                event,
                is_synthetic,
                ..
            } => self.key(event, *is_synthetic),
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                None
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.cursor = pixel(position);
                Some(Input::MouseMoved(self.cursor))
            }
            WindowEvent::MouseInput {
                state,
                button: MouseButton::Left,
                ..
            } => {
                if state.is_pressed() {
                    Some(Input::MouseDown(self.cursor))
                } else {
                    Some(Input::MouseUp(self.cursor))
                }
            }
            WindowEvent::MouseWheel { delta, .. } => Some(Input::Scrolled(pixels_down(delta))),
            WindowEvent::Touch(touch) => Some(finger(touch)),
            WindowEvent::Focused(true) => {
                self.has_focus = true;
                Some(Input::FocusGained)
            }
            // A new window may report that it has lost a focus that it never had.
            WindowEvent::Focused(false) if self.has_focus => {
                self.has_focus = false;
                Some(Input::FocusLost)
            }
            _ => None,
        }
    }

    /// winit makes up a *synthetic* event for each key that is held as the focus comes or goes.
    fn key(&self, event: &KeyEvent, is_synthetic: bool) -> Option<Input> {
        let PhysicalKey::Code(code) = event.physical_key else {
            return None;
        };
        let mut key = Key::keyboard(code);
        if self.modifiers.is_empty() {
            key.typed = event.logical_key.to_text().map(String::from);
        }

        // Windows reports AltGr as Ctrl with Alt.
        if !self.modifiers.control_key() || self.modifiers.alt_key() {
            key.text = event.text.as_deref().map(String::from);
        }

        if !event.state.is_pressed() {
            return Some(Input::Up(key));
        }
        // A Mac never reports the release of a key that was pressed under Command.
        if event.repeat || is_synthetic || self.modifiers.super_key() {
            return None;
        }
        let is_modified = self.modifiers.alt_key() || self.modifiers.control_key();
        if is_modified && !key.is_modifier() {
            Some(Input::Chord(key))
        } else {
            Some(Input::Down(key))
        }
    }
}

fn finger(touch: &Touch) -> Input {
    match touch.phase {
        TouchPhase::Started => Input::TouchBegan(touch.id, pixel(&touch.location)),
        TouchPhase::Moved => Input::TouchMoved(touch.id, pixel(&touch.location)),
        TouchPhase::Ended => Input::TouchEnded(touch.id),
        TouchPhase::Cancelled => Input::TouchCancelled(touch.id),
    }
}

/// How far a wheel or a touchpad scrolls towards the end of a page.
fn pixels_down(delta: &MouseScrollDelta) -> f32 {
    match delta {
        MouseScrollDelta::LineDelta(_, notches) => -notches * PIXELS_PER_WHEEL_NOTCH,
        MouseScrollDelta::PixelDelta(distance) => -pixel(distance).y,
    }
}

fn pixel(position: &PhysicalPosition<f64>) -> Vec2 {
    Vec2::new(position.x as f32, position.y as f32)
}
