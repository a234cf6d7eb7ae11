//! Gamepads through gilrs. Every connected pad drives the one player.

use std::collections::BTreeMap;

use gilrs::{Button, EventType, Gilrs, GilrsBuilder, ff};

use super::{Input, Key, pad::Pad};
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

/// The upper half of a code says only whether it is a button's or an axis's.
fn number(code: gilrs::ev::Code) -> u32 {
    code.into_u32() & 0xffff
}

/// A button with no usual name goes by its number, so that it can still be bound.
fn key(button: Button, code: gilrs::ev::Code) -> Key {
    let name = BUTTON_NAMES.iter().find(|(known, _)| *known == button);
    name.map_or_else(
        || Key::pad(&format!("Button {}", number(code))),
        |(_, name)| Key::pad(name),
    )
}

pub struct Gamepads {
    gilrs: Gilrs,
    /// Built from events, because gilrs keeps a pad's last values after it is unplugged.
    pads: BTreeMap<usize, Pad>,
    rumble: Option<ff::Effect>,
}

impl Gamepads {
    pub fn new() -> Result<Self> {
        // Its default filters add a dead zone of their own, under the player's.
        let gilrs = GilrsBuilder::new().with_default_filters(false).build();
        Ok(Self {
            gilrs: gilrs.map_err(|error| anyhow!("no gamepad service ({error})"))?,
            pads: BTreeMap::new(),
            rumble: None,
        })
    }

    pub fn poll(&mut self, has_known_layout: impl Fn(&gilrs::Gamepad) -> bool) -> Vec<Input> {
        let mut inputs = Vec::new();
        while let Some(gilrs::Event { id, event, .. }) = self.gilrs.next_event() {
            match event {
                EventType::ButtonPressed(button, code) => {
                    inputs.push(Input::Down(key(button, code)))
                }
                EventType::ButtonReleased(button, code) => {
                    inputs.push(Input::Up(key(button, code)))
                }
                EventType::AxisChanged(axis, value, code) => {
                    let pad = self
                        .pads
                        .entry(id.into())
                        .or_insert_with(|| Pad::new(has_known_layout(&self.gilrs.gamepad(id))));
                    let presses = pad.move_axis(axis, number(code), value);
                    inputs.extend(presses.unwrap_or_else(|| vec![self.sticks()]));
                }
                EventType::Disconnected => {
                    self.pads.remove(&id.into());
                    inputs.push(Input::PadUnplugged);
                }
                _ => {}
            }
        }
        inputs
    }

    /// Each stick is that of the pad which tilts it furthest, so an idle second pad does no harm.
    fn sticks(&self) -> Input {
        Input::Sticks([0, 1].map(|side| {
            let tilts = self.pads.values().map(|pad| pad.sticks[side]);
            tilts
                .max_by(|a, b| a.norm().total_cmp(&b.norm()))
                .unwrap_or_default()
        }))
    }

    /// Pads and platforms without force feedback do nothing.
    pub fn rumble(&mut self, strength: f32, seconds: f32) {
        let pads: Vec<_> = self
            .gilrs
            .gamepads()
            .filter(|(_, pad)| pad.is_ff_supported())
            .map(|(id, _)| id)
            .collect();
        if pads.is_empty() {
            return;
        }
        let length = ff::Ticks::from_ms((seconds * 1000.0) as u32);
        let pulse = ff::BaseEffect {
            kind: ff::BaseEffectType::Strong {
                magnitude: (strength * f32::from(u16::MAX)) as u16,
            },
            scheduling: ff::Replay {
                play_for: length,
                ..Default::default()
            },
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
