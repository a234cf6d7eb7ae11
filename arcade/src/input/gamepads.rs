//! Gamepads, through gilrs. Every connected pad drives the one player.
//!
//! The host calls `poll` once a frame. It hands each of gilrs's events to the `Pad` that it came from, and
//! gives back the presses, releases and tilts that result.

use std::collections::BTreeMap;

use gilrs::{EventType, Gilrs, GilrsBuilder, ff};

use super::{Input, pad::Pad};
use crate::prelude::*;

/// The upper half of a code says only whether it is a button's or an axis's.
fn number(code: gilrs::ev::Code) -> u32 {
    code.into_u32() & 0xffff
}

pub struct Gamepads {
    gilrs: Gilrs,
    /// Built from events, because gilrs keeps a pad's last values after it is unplugged.
    pads: BTreeMap<usize, Pad>,
    /// The last rumble. It would stop at once if it were dropped.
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
            if event == EventType::Disconnected {
                self.pads.remove(&id.into());
                inputs.push(Input::PadUnplugged);
                continue;
            }

            let pad = self.pads.entry(id.into()).or_insert_with(|| {
                let device = self.gilrs.gamepad(id);
                Pad::new(has_known_layout(&device))
                    .with_buttons(|button| device.button_code(button).is_some())
            });
            match event {
                EventType::ButtonPressed(button, code) => {
                    if let Some(key) = pad.key(button, number(code)) {
                        inputs.push(Input::Down(key));
                    }
                }
                EventType::ButtonReleased(button, code) => {
                    if let Some(key) = pad.key(button, number(code)) {
                        inputs.push(Input::Up(key));
                    }
                }
                EventType::ButtonChanged(button, depth, code) => {
                    inputs.extend(pad.move_button(button, number(code), depth));
                }
                EventType::AxisChanged(axis, value, code) => {
                    match pad.move_axis(axis, number(code), value) {
                        Some(presses) => inputs.extend(presses),
                        None => inputs.push(self.sticks()),
                    }
                }
                _ => {}
            }
        }
        inputs
    }

    pub fn has_pads(&self) -> bool {
        !self.pads.is_empty()
    }

    /// Each stick is that of the pad which tilts it furthest, so an idle second pad does no harm.
    fn sticks(&self) -> Input {
        let mut furthest = [Vec2::zeros(); 2];
        for pad in self.pads.values() {
            for (furthest, tilt) in furthest.iter_mut().zip(pad.sticks) {
                if tilt.norm() >= furthest.norm() {
                    *furthest = tilt;
                }
            }
        }
        Input::Sticks(furthest)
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
        if let Ok(effect) = effect
            && effect.play().is_ok()
        {
            self.rumble = Some(effect);
        }
    }
}
