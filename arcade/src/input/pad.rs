//! One pad's axes and buttons, turned into sticks and presses.
//!
//! A D-pad reaches us in one of three ways: as four buttons, as the two axes of a hat, or as two ordinary axes whose
//! halves are its directions. gilrs knows no half axes. It takes each such axis for one button that rests half pressed,
//! and has no button for the opposite direction. That missing button is how `Pad` knows to read it as an axis again.

use std::collections::BTreeMap;

use gilrs::{Axis, Button};

use super::{Input, Key, PadId};
use crate::prelude::*;

/// An axis that stands in for a button counts as pressed once it is further than this from its rest.
const PRESSED_PAST: f32 = 0.6;
/// Such an axis counts as released once it is back within this of its rest.
const RELEASED_WITHIN: f32 = 0.4;

const BUTTON_NAMES: [(Button, &str); 16] = [
    (Button::South, "A"),
    (Button::East, "B"),
    (Button::West, "X"),
    (Button::North, "Y"),
    (Button::LeftTrigger, "LB"),
    (Button::RightTrigger, "RB"),
    (Button::LeftTrigger2, "LT"),
    (Button::RightTrigger2, "RT"),
    (Button::Select, "Select"),
    (Button::Start, "Start"),
    (Button::LeftThumb, "L3"),
    (Button::RightThumb, "R3"),
    (Button::DPadUp, "Up"),
    (Button::DPadDown, "Down"),
    (Button::DPadLeft, "Left"),
    (Button::DPadRight, "Right"),
];

const OPPOSITES: [(Button, Button); 4] = [
    (Button::DPadUp, Button::DPadDown),
    (Button::DPadDown, Button::DPadUp),
    (Button::DPadLeft, Button::DPadRight),
    (Button::DPadRight, Button::DPadLeft),
];

#[derive(Default)]
pub struct Pad {
    pub id: PadId,
    /// With no known layout, what passes for the right stick may be a trigger, which rests at an end.
    has_known_layout: bool,
    /// The D-pad's "buttons" that are really whole axes.
    axis_buttons: Vec<Button>,
    pub sticks: [Vec2; 2],
    /// The button that each axis is holding down, by its code.
    held: BTreeMap<u32, Key>,
}

impl Pad {
    pub fn new(has_known_layout: bool) -> Self {
        Self {
            has_known_layout,
            ..Self::default()
        }
    }

    /// `is_mapped` says which buttons gilrs has found on this pad.
    pub fn with_buttons(mut self, is_mapped: impl Fn(Button) -> bool) -> Self {
        for (button, opposite) in OPPOSITES {
            if is_mapped(button) && !is_mapped(opposite) {
                self.axis_buttons.push(button);
            }
        }
        self
    }

    /// The key of a button that gilrs has seen pressed or released, unless that button is really an axis.
    pub fn key(&self, button: Button, code: u32) -> Option<Key> {
        if self.axis_buttons.contains(&button) {
            return None;
        }
        match BUTTON_NAMES.iter().find(|(known, _)| *known == button) {
            Some((_, name)) => Some(Key::pad(name).on(self.id)),
            // A button with no usual name goes by its number, so that it can still be bound.
            None => Some(Key::pad(&format!("Button {code}")).on(self.id)),
        }
    }

    /// Gives the presses and releases of a button that is really an axis. `depth` runs from 0 to 1.
    pub fn move_button(&mut self, button: Button, code: u32, depth: f32) -> Vec<Input> {
        if !self.axis_buttons.contains(&button) {
            return Vec::new();
        }
        // A pad's own axes run to the right and down.
        let tilt = 2.0 * depth - 1.0;
        match button {
            Button::DPadUp | Button::DPadDown => self.press_by_axis(Axis::DPadY, code, -tilt),
            _ => self.press_by_axis(Axis::DPadX, code, tilt),
        }
    }

    /// Gives the presses and releases, or `None` if the axis is a stick's.
    pub fn move_axis(&mut self, axis: Axis, code: u32, value: f32) -> Option<Vec<Input>> {
        match axis {
            Axis::LeftStickX => self.sticks[0].x = value,
            Axis::LeftStickY => self.sticks[0].y = value,
            Axis::RightStickX if self.has_known_layout => self.sticks[1].x = value,
            Axis::RightStickY if self.has_known_layout => self.sticks[1].y = value,
            _ => return Some(self.press_by_axis(axis, code, value)),
        }
        None
    }

    fn press_by_axis(&mut self, axis: Axis, code: u32, value: f32) -> Vec<Input> {
        let key = match (axis, value > 0.0) {
            (Axis::DPadX, false) => Key::pad("Left"),
            (Axis::DPadX, true) => Key::pad("Right"),
            (Axis::DPadY, false) => Key::pad("Down"),
            (Axis::DPadY, true) => Key::pad("Up"),
            (_, false) => Key::pad(&format!("Axis {code}-")),
            (_, true) => Key::pad(&format!("Axis {code}+")),
        };
        let key = key.on(self.id);
        if self.held.get(&code) == Some(&key) && value.abs() > RELEASED_WITHIN {
            return Vec::new();
        }

        let mut inputs = Vec::new();
        if let Some(earlier) = self.held.remove(&code) {
            inputs.push(Input::Up(earlier));
        }
        if value.abs() > PRESSED_PAST {
            self.held.insert(code, key.clone());
            inputs.push(Input::Down(key));
        }
        inputs
    }
}
