//! Gamepads through gilrs. Every connected pad drives the one player.

use gilrs::{Axis, Button, EventType, Gilrs, GilrsBuilder, ff};

use super::{Input, Key};
use crate::prelude::*;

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
const STICK_AXES: [Axis; 4] = [Axis::LeftStickX, Axis::LeftStickY, Axis::RightStickX, Axis::RightStickY];

pub struct Gamepads {
    gilrs: Gilrs,
    /// Built from events, because gilrs keeps a pad's last values after it is unplugged.
    axes: Vec<(gilrs::GamepadId, [f32; 4])>,
    rumble: Option<ff::Effect>,
}

impl Gamepads {
    pub fn new() -> Result<Self> {
        // Its default filters add a dead zone of their own, under the player's.
        let gilrs = GilrsBuilder::new().with_default_filters(false).build();
        Ok(Self {
            gilrs: gilrs.map_err(|error| anyhow!("no gamepad service ({error})"))?,
            axes: Vec::new(),
            rumble: None,
        })
    }

    pub fn poll(&mut self) -> Vec<Input> {
        use gilrs::ev::filter::{Filter, axis_dpad_to_button};
        let key =
            |button| BUTTON_NAMES.iter().find(|(known, _)| *known == button).map(|(_, name)| Key::pad(name));
        let mut inputs = Vec::new();
        while let Some(event) = self.gilrs.next_event().filter_ev(&axis_dpad_to_button, &mut self.gilrs) {
            match event.event {
                EventType::ButtonPressed(button, _) => inputs.extend(key(button).map(Input::Down)),
                EventType::ButtonReleased(button, _) => inputs.extend(key(button).map(Input::Up)),
                EventType::AxisChanged(axis, value, _) => {
                    inputs.extend(self.move_axis(event.id, axis, value))
                }
                EventType::Disconnected => {
                    self.axes.retain(|(pad, _)| *pad != event.id);
                    inputs.push(Input::PadUnplugged);
                }
                _ => {}
            }
        }
        inputs
    }

    /// Each stick is that of the pad which tilts it furthest, so an idle second pad does no harm.
    fn move_axis(&mut self, pad: gilrs::GamepadId, axis: Axis, value: f32) -> Option<Input> {
        let axis = STICK_AXES.iter().position(|known| *known == axis)?;
        if self.axes.iter().all(|(known, _)| *known != pad) {
            self.axes.push((pad, [0.0; 4]));
        }
        self.axes.iter_mut().find(|(known, _)| *known == pad)?.1[axis] = value;
        Some(Input::Sticks([0, 2].map(|x| {
            let tilts = self.axes.iter().map(|(_, axes)| Vec2::new(axes[x], axes[x + 1]));
            tilts.max_by(|a, b| a.norm().total_cmp(&b.norm())).unwrap_or_default()
        })))
    }

    /// Pads and platforms without force feedback do nothing.
    pub fn rumble(&mut self, strength: f32, seconds: f32) {
        let pads: Vec<_> =
            self.gilrs.gamepads().filter(|(_, pad)| pad.is_ff_supported()).map(|(id, _)| id).collect();
        if pads.is_empty() {
            return;
        }
        let length = ff::Ticks::from_ms((seconds * 1000.0) as u32);
        let pulse = ff::BaseEffect {
            kind: ff::BaseEffectType::Strong { magnitude: (strength * f32::from(u16::MAX)) as u16 },
            scheduling: ff::Replay { play_for: length, ..Default::default() },
            ..Default::default()
        };
        let effect = ff::EffectBuilder::new()
            .add_effect(pulse)
            .repeat(ff::Repeat::For(length))
            .gamepads(&pads)
            .finish(&mut self.gilrs);
        self.rumble = effect.ok().filter(|effect| effect.play().is_ok());
    }
}
