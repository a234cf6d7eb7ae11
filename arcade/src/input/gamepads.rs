//! Gamepads, through gilrs. Each input says which pad it is from.
//!
//! The host calls `poll` once a frame. It hands each of gilrs's events to the `Pad` that it came from, and
//! gives back the presses, releases and tilts that result.

use std::collections::BTreeMap;

use gilrs::{EventType, GamepadId, Gilrs, GilrsBuilder, ff};

use super::{Input, PadId, pad::Pad};
use crate::prelude::*;

/// The upper half of a code says only whether it is a button's or an axis's.
fn number(code: gilrs::ev::Code) -> u32 {
    code.into_u32() & 0xffff
}

pub struct Gamepads {
    gilrs: Gilrs,
    /// Our id for each of gilrs's.
    ids: BTreeMap<usize, PadId>,
    /// Built from events, because gilrs keeps a pad's last values after it is unplugged.
    pads: BTreeMap<PadId, Pad>,
    /// Each pad's last rumble. It would stop at once if it were dropped.
    rumbles: BTreeMap<Option<PadId>, ff::Effect>,
}

fn open_gilrs() -> Result<Gilrs> {
    // Its default filters add a dead zone of their own, under the player's.
    let gilrs = GilrsBuilder::new().with_default_filters(false).build();
    gilrs.map_err(|error| anyhow!("no gamepad service ({error})"))
}

impl Gamepads {
    pub fn new() -> Result<Self> {
        Ok(Self {
            gilrs: open_gilrs()?,
            ids: BTreeMap::new(),
            pads: BTreeMap::new(),
            rumbles: BTreeMap::new(),
        })
    }

    /// Has gilrs look at every pad afresh. Those that `stay` keep their ids, and the others are unplugged.
    pub fn reopen(&mut self, stay: &[PadId]) -> Result<Vec<Input>> {
        self.gilrs = open_gilrs()?;
        self.ids.clear();
        let gone = self.pads.keys().filter(|id| !stay.contains(id));
        let inputs = gone.map(|id| Input::PadUnplugged(*id)).collect();
        self.pads.retain(|id, _| stay.contains(id));
        Ok(inputs)
    }

    /// A browser's pad is known by its slot, which outlasts `reopen`. gilrs meets new pads in the order of
    /// their `slots`. Elsewhere there are no slots, and gilrs's own id serves.
    fn id_of(&mut self, own_id: GamepadId, slots: impl Fn() -> Vec<PadId>) -> PadId {
        if let Some(id) = self.ids.get(&own_id.into()) {
            return *id;
        }
        let is_new = |slot: &PadId| !self.ids.values().any(|id| id == slot);
        let id = slots().into_iter().find(is_new).unwrap_or(own_id.into());
        self.ids.insert(own_id.into(), id);
        id
    }

    pub fn poll(
        &mut self,
        has_known_layout: impl Fn(&gilrs::Gamepad) -> bool,
        slots: impl Fn() -> Vec<PadId>,
    ) -> Vec<Input> {
        let mut inputs = Vec::new();
        while let Some(gilrs::Event { id, event, .. }) = self.gilrs.next_event() {
            let pad_id = self.id_of(id, &slots);
            if event == EventType::Disconnected {
                self.pads.remove(&pad_id);
                inputs.push(Input::PadUnplugged(pad_id));
                continue;
            }

            let pad = self.pads.entry(pad_id).or_insert_with(|| {
                let device = self.gilrs.gamepad(id);
                let mut pad = Pad::new(has_known_layout(&device));
                pad.id = pad_id;
                pad.with_buttons(|button| device.button_code(button).is_some())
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
                        None => inputs.push(Input::Sticks(pad_id, pad.sticks)),
                    }
                }
                _ => {}
            }
        }
        inputs
    }

    /// Rumbles one pad, or with `None` all of them. Pads and platforms without force feedback do nothing.
    pub fn rumble(&mut self, pad: Option<PadId>, strength: f32, seconds: f32) {
        let is_meant = |id: GamepadId| pad.is_none() || self.ids.get(&id.into()) == pad.as_ref();
        let pads: Vec<_> = self
            .gilrs
            .gamepads()
            .filter(|(id, device)| is_meant(*id) && device.is_ff_supported())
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
            self.rumbles.insert(pad, effect);
        }
    }
}
