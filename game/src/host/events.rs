//! Turns the window's events into our own input.

use fyrox::{
    event::{ElementState, MouseButton, TouchPhase, WindowEvent},
    keyboard::{KeyCode, ModifiersState, PhysicalKey},
};

use crate::{
    input::{Input, Key},
    prelude::*,
};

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
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let PhysicalKey::Code(code) = event.physical_key else { return None };
                // Ctrl+R and Alt+Tab are meant for the browser or the desktop.
                let is_shortcut = self.modifiers.intersects(ModifiersState::ALT | ModifiersState::SUPER)
                    || self.modifiers.control_key() && matches!(code, KeyCode::KeyR | KeyCode::KeyP);
                match event.state {
                    ElementState::Released => Some(Input::Up(Key::keyboard(code))),
                    ElementState::Pressed if event.repeat || *is_synthetic || is_shortcut => None,
                    ElementState::Pressed => Some(Input::Down(Key::keyboard(code))),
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
            WindowEvent::MouseInput { state: ElementState::Pressed, button: MouseButton::Left, .. } => {
                Some(Input::Clicked(self.cursor))
            }
            WindowEvent::Touch(touch) => Some(match touch.phase {
                TouchPhase::Started => Input::TouchBegan(touch.id, pixel(&touch.location)),
                TouchPhase::Moved => Input::TouchMoved(touch.id, pixel(&touch.location)),
                TouchPhase::Ended | TouchPhase::Cancelled => Input::TouchEnded(touch.id),
            }),
            // A new window may report that it lacks a focus that it never had.
            WindowEvent::Focused(has_focus) => (std::mem::replace(&mut self.has_had_focus, *has_focus)
                && !has_focus)
                .then_some(Input::FocusLost),
            _ => None,
        }
    }
}
