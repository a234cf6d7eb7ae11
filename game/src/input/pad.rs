//! One pad's axes, turned into sticks and buttons.

use std::collections::BTreeMap;

use gilrs::Axis;

use super::{Input, Key};
use crate::prelude::*;

/// An axis that stands in for a button is pressed past the first, and let go within the second.
const THRESHOLDS: (f32, f32) = (0.6, 0.4);

#[derive(Default)]
pub struct Pad {
    /// With no known layout, what passes for the right stick may be a trigger, which rests at an end.
    has_known_layout: bool,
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

    /// Gives the presses and releases, or `None` if the axis is a stick's.
    pub fn move_axis(&mut self, axis: Axis, code: u32, value: f32) -> Option<Vec<Input>> {
        if let Some(tilt) = self.stick_axis(axis) {
            *tilt = value;
            return None;
        }
        let ends = match axis {
            Axis::DPadX => ["Left".into(), "Right".into()],
            Axis::DPadY => ["Down".into(), "Up".into()],
            _ => ['-', '+'].map(|sign| format!("Axis {code}{sign}")),
        };
        let (key, before) = (
            Key::pad(&ends[usize::from(value > 0.0)]),
            self.held.remove(&code),
        );
        let is_down = value.abs()
            > if before.as_ref() == Some(&key) {
                THRESHOLDS.1
            } else {
                THRESHOLDS.0
            };
        let now = is_down.then_some(key);
        self.held.extend(now.clone().map(|key| (code, key)));
        let changes = [before.clone().map(Input::Up), now.clone().map(Input::Down)];
        Some(
            changes
                .into_iter()
                .flatten()
                .filter(|_| before != now)
                .collect(),
        )
    }

    fn stick_axis(&mut self, axis: Axis) -> Option<&mut f32> {
        match axis {
            Axis::LeftStickX => Some(&mut self.sticks[0].x),
            Axis::LeftStickY => Some(&mut self.sticks[0].y),
            Axis::RightStickX if self.has_known_layout => Some(&mut self.sticks[1].x),
            Axis::RightStickY if self.has_known_layout => Some(&mut self.sticks[1].y),
            _ => None,
        }
    }
}
