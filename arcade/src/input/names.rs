//! What controls, keys and pad buttons are called on screen.
//!
//! Code and profiles know each by an id. The designer gives an id other words in the Launcher script's
//! Names. From those and the player's bindings, `help` makes the blanks that help texts use.

use super::{Binding, Bindings, Control, Device};
use crate::prelude::*;

/// The designer's words for controls, keys and pad buttons.
#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct ControlNames {
    /// The rows of the controls page, such as Jump or Face up.
    pub controls: Vec<Name>,
    /// Keys, named for their place on a US keyboard. Arrows stands for all four arrow keys.
    pub keys: Vec<Name>,
    /// Pad buttons, named as on an Xbox pad.
    pub pad: Vec<Name>,
    /// On a touch screen, what a help text names in place of a control's key.
    pub touch: Vec<Name>,
    /// Stands for a control that has no key or button.
    pub unbound: String,
    /// Stands for the key or button that the controls page is waiting for.
    pub awaited: String,
}

/// The words for one control, key or pad button.
#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "c1f4e0a6-52b7-4d38-9a61-7e3b8d05f2c9")]
#[visit(optional)]
pub struct Name {
    /// The name in profiles. One that is not in the list shows as it is.
    pub id: String,
    /// What the player reads in its place.
    pub text: String,
}

/// What the player reads for an id, if the list has it.
fn listed<'a>(names: &'a [Name], id: &str) -> Option<&'a str> {
    let name = names
        .iter()
        .find(|name| name.id.trim().eq_ignore_ascii_case(id))?;
    Some(&name.text)
}

impl ControlNames {
    pub(crate) fn control<'a>(&'a self, binding: &Binding) -> &'a str {
        listed(&self.controls, binding.name).unwrap_or(binding.name)
    }

    /// What is printed on the player's own key comes before the designer's word for a US one.
    pub(crate) fn key<'a>(
        &'a self,
        bindings: &'a Bindings,
        id: &'a str,
        device: Device,
    ) -> &'a str {
        let name = match device {
            Device::Keyboard => {
                let printed = bindings.keyboard.printed(id).filter(|it| *it != id);
                printed.or(listed(&self.keys, id))
            }
            Device::Pad => listed(&self.pad, id),
        };
        name.unwrap_or(id)
    }

    /// The keys or buttons that work a control.
    pub(crate) fn label(&self, bindings: &Bindings, binding: &Binding, device: Device) -> String {
        let keys: Vec<_> = bindings
            .keys(binding, device)
            .into_iter()
            .map(|id| self.key(bindings, id, device))
            .collect();
        if keys.is_empty() {
            self.unbound.clone()
        } else {
            keys.join("/")
        }
    }

    /// The blanks that a touch screen fills differently.
    pub(crate) fn touch_help(&self) -> impl Iterator<Item = (String, String)> {
        self.touch
            .iter()
            .map(|name| (name.id.trim().to_lowercase(), name.text.clone()))
    }

    /// The blanks of help texts: `{jump}`, `{pad_jump}` and so on, with `{move}` and `{face}`.
    pub(crate) fn help(&self, bindings: &Bindings) -> Vec<(String, String)> {
        let mut blanks = Vec::new();
        for binding in bindings.named() {
            for device in [Device::Pad, Device::Keyboard] {
                let label = self.label(bindings, binding, device);
                blanks.push((Bindings::blank(binding, device), label));
            }
        }
        blanks.push(("move".into(), self.directions(bindings, Control::Walk)));
        blanks.push(("face".into(), self.directions(bindings, Control::Aim)));
        blanks
    }

    /// The keys for up, left, down and right as one word, such as WASD or Arrows.
    pub(crate) fn directions(&self, bindings: &Bindings, control: fn(i8, i8) -> Control) -> String {
        let mut ids = Vec::new();
        for (x, y) in [(0, 1), (-1, 0), (0, -1), (1, 0)] {
            let mut all = bindings.defaults.iter();
            if let Some(binding) = all.find(|binding| binding.control == control(x, y)) {
                ids.extend(bindings.keys(binding, Device::Keyboard).first().copied());
            }
        }
        if ids.is_empty() && bindings.half.is_some() {
            // Half a keyboard has no keys to aim with, and its player faces the way that they walk.
            let is_aim = control(0, 1) == Control::Aim(0, 1);
            if is_aim {
                return self.directions(bindings, Control::Walk);
            }
            return self.unbound.clone();
        }
        if ids == ["Up", "Left", "Down", "Right"] {
            return self.key(bindings, "Arrows", Device::Keyboard).into();
        }

        let keys: Vec<_> = ids
            .iter()
            .map(|id| self.key(bindings, id, Device::Keyboard))
            .collect();
        let are_four_letters = keys.len() == 4 && keys.iter().all(|key| key.chars().count() == 1);
        keys.join(if are_four_letters { "" } else { "/" })
    }
}
