//! What controls, keys and pad buttons are called on screen.

use super::{Binding, Bindings, Control, Device};
use crate::prelude::*;

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct ControlNames {
    /// The rows of the controls page, such as Bite or Face up.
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

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "c1f4e0a6-52b7-4d38-9a61-7e3b8d05f2c9")]
#[visit(optional)]
pub struct Name {
    /// The name in profiles. One that is not in the list shows as it is.
    pub id: String,
    /// What the player reads in its place.
    pub text: String,
}

fn text<'a>(names: &'a [Name], id: &'a str) -> &'a str {
    names
        .iter()
        .find(|name| name.id.trim().eq_ignore_ascii_case(id))
        .map_or(id, |name| &name.text)
}

impl ControlNames {
    pub fn control<'a>(&'a self, binding: &Binding) -> &'a str {
        text(&self.controls, binding.name)
    }

    /// The keys or buttons that work a control.
    pub fn label(&self, bindings: &Bindings, binding: &Binding, device: Device) -> String {
        let names = if device == Device::Pad {
            &self.pad
        } else {
            &self.keys
        };
        let keys: Vec<_> = bindings
            .keys(binding, device)
            .into_iter()
            .map(|id| text(names, id))
            .collect();
        if keys.is_empty() {
            self.unbound.clone()
        } else {
            keys.join("/")
        }
    }

    /// The blanks that a touch screen fills differently.
    pub fn touch_help(&self) -> impl Iterator<Item = (String, String)> {
        self.touch
            .iter()
            .map(|name| (name.id.trim().to_lowercase(), name.text.clone()))
    }

    /// The blanks of help texts: `{bite}`, `{pad_bite}` and so on, with `{move}` and `{face}`.
    pub fn help(&self, bindings: &Bindings) -> Vec<(String, String)> {
        let cluster = |control: fn(i8, i8) -> Control| {
            let key = |(x, y)| {
                let binding = bindings
                    .defaults
                    .iter()
                    .find(|binding| binding.control == control(x, y))?;
                bindings.keys(binding, Device::Keyboard).first().copied()
            };
            let ids: Vec<_> = [(0, 1), (-1, 0), (0, -1), (1, 0)]
                .into_iter()
                .filter_map(key)
                .collect();
            let keys: Vec<_> = ids.iter().map(|id| text(&self.keys, id)).collect();
            match ids[..] {
                ["Up", "Left", "Down", "Right"] => text(&self.keys, "Arrows").into(),
                [_, _, _, _] if keys.iter().all(|key| key.chars().count() == 1) => keys.concat(),
                _ => keys.join("/"),
            }
        };
        let each = bindings.named().flat_map(|binding| {
            let blank = |prefix| format!("{prefix}{}", binding.name.to_lowercase());
            [("pad_", Device::Pad), ("", Device::Keyboard)]
                .map(|(prefix, device)| (blank(prefix), self.label(bindings, binding, device)))
        });
        each.chain([
            ("move".into(), cluster(Control::Walk)),
            ("face".into(), cluster(Control::Aim)),
        ])
        .collect()
    }
}
