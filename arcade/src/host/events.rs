//! Turns the window's events into our own input.

use fyrox::{
    event::{ElementState, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent},
    keyboard::{ModifiersState, PhysicalKey},
};

use crate::{
    input::{Input, Key},
    prelude::*,
};

/// Pixels for each notch of a wheel.
const LINE: f32 = 48.0;

#[derive(Default)]
pub struct Translator {
    cursor: Vec2,
    modifiers: ModifiersState,
    has_had_focus: bool,
}

impl Translator {
    pub fn translate(&mut self, event: &WindowEvent) -> Option<Input> {
        let pixel = |at: &fyrox::dpi::PhysicalPosition<f64>| Vec2::new(at.x as f32, at.y as f32);
        match event {
            WindowEvent::KeyboardInput {
                event,
                is_synthetic,
                ..
            } => {
                let PhysicalKey::Code(code) = event.physical_key else {
                    return None;
                };
                let mut key = Key::keyboard(code);
                if self.modifiers.is_empty() {
                    key.typed = event.logical_key.to_text().map(String::from);
                }
                let is_chord = self
                    .modifiers
                    .intersects(ModifiersState::ALT | ModifiersState::CONTROL)
                    && !key.is_modifier();
                match event.state {
                    ElementState::Released => Some(Input::Up(key)),
                    // A Mac never reports the release of a key that was pressed under Command.
                    ElementState::Pressed
                        if event.repeat || *is_synthetic || self.modifiers.super_key() =>
                    {
                        None
                    }
                    ElementState::Pressed if is_chord => Some(Input::Chord(key)),
                    ElementState::Pressed => Some(Input::Down(key)),
                }
            }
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
            } => Some(if state.is_pressed() {
                Input::MouseDown(self.cursor)
            } else {
                Input::MouseUp(self.cursor)
            }),
            WindowEvent::MouseWheel { delta, .. } => Some(Input::Scrolled(match delta {
                MouseScrollDelta::LineDelta(_, lines) => -lines * LINE,
                MouseScrollDelta::PixelDelta(distance) => -pixel(distance).y,
            })),
            WindowEvent::Touch(touch) => Some(match touch.phase {
                TouchPhase::Started => Input::TouchBegan(touch.id, pixel(&touch.location)),
                TouchPhase::Moved => Input::TouchMoved(touch.id, pixel(&touch.location)),
                TouchPhase::Ended => Input::TouchEnded(touch.id),
                TouchPhase::Cancelled => Input::TouchCancelled(touch.id),
            }),
            WindowEvent::Focused(true) => {
                self.has_had_focus = true;
                Some(Input::FocusGained)
            }
            // A new window may report that it lacks a focus that it never had.
            WindowEvent::Focused(false) => {
                std::mem::take(&mut self.has_had_focus).then_some(Input::FocusLost)
            }
            _ => None,
        }
    }
}
