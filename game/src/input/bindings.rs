//! Which keys and pad buttons do what, in one game, after the player's changes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Device, Switch};
use crate::run::Button;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    /// Each direction is x and y, with y up.
    Walk(i8, i8),
    Aim(i8, i8),
    Hold(Button),
    Pause,
    Restart,
    /// Restarts, but only while paused or after the end.
    Retry,
    Mute,
    /// Takes a skin or a level-up card, counted from 0.
    Pick(u8),
    NextSkin(i8),
}

pub struct Binding {
    pub control: Control,
    /// Its name in profiles, in help texts' blanks and on the controls page. With none, it is fixed.
    pub name: &'static str,
    pub keys: &'static [&'static str],
    pub pad: &'static [&'static str],
}

impl Binding {
    pub const fn new(
        control: Control,
        name: &'static str,
        keys: &'static [&'static str],
        pad: &'static [&'static str],
    ) -> Self {
        Self { control, name, keys, pad }
    }
}

/// The player's changes in one game, from a binding's name to a key or button.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rebinds {
    pub keys: BTreeMap<String, String>,
    pub pad: BTreeMap<String, String>,
}

#[derive(Clone, Default)]
pub struct Bindings {
    pub defaults: &'static [Binding],
    pub rebinds: Rebinds,
}

impl Bindings {
    pub fn switches(&self, binding: &Binding, device: Device) -> Vec<&str> {
        let (usual, changed) = match device {
            Device::Keyboard => (binding.keys, &self.rebinds.keys),
            Device::Pad => (binding.pad, &self.rebinds.pad),
        };
        changed.get(binding.name).map_or_else(|| usual.to_vec(), |name| vec![name.as_str()])
    }

    pub fn controls(&self, switch: &Switch) -> Vec<Control> {
        let bound = self
            .defaults
            .iter()
            .filter(|binding| self.switches(binding, switch.device).contains(&switch.name.as_str()));
        bound.map(|binding| binding.control).collect()
    }

    pub fn named(&self) -> impl Iterator<Item = &'static Binding> + use<> {
        self.defaults.iter().filter(|binding| !binding.name.is_empty())
    }

    /// Whether the player's changes make one of this binding's keys or buttons do two things.
    pub fn has_conflict(&self, binding: &Binding, device: Device) -> bool {
        let usual = Self { defaults: self.defaults, rebinds: Rebinds::default() };
        let overlap = |bindings: &Self, other: &Binding| {
            let theirs = bindings.switches(other, device);
            bindings.switches(binding, device).iter().any(|name| theirs.contains(name))
        };
        self.defaults
            .iter()
            .any(|other| overlap(self, other) && !overlap(&usual, other) && other.control != binding.control)
    }

    pub fn label(&self, binding: &Binding, device: Device) -> String {
        match self.switches(binding, device)[..] {
            [] => "—".into(),
            // Xbox's B is PlayStation's Circle.
            ["B"] if device == Device::Pad => "B/O".into(),
            ref names => names.join("/"),
        }
    }

    /// The blanks of help texts: `{bite}`, `{pad_bite}` and so on, with `{move}` and `{face}`.
    pub fn help(&self) -> Vec<(String, String)> {
        let cluster = |control: fn(i8, i8) -> Control| {
            let key = |(x, y)| {
                let binding = self.defaults.iter().find(|binding| binding.control == control(x, y))?;
                self.switches(binding, Device::Keyboard).first().copied()
            };
            let keys: Vec<_> = [(0, 1), (-1, 0), (0, -1), (1, 0)].into_iter().filter_map(key).collect();
            match keys[..] {
                ["Up", "Left", "Down", "Right"] => "Arrows".into(),
                [_, _, _, _] if keys.iter().all(|key| key.len() == 1) => keys.concat(),
                _ => keys.join("/"),
            }
        };
        let each = self.named().flat_map(|binding| {
            let key = binding.name.to_lowercase();
            [
                (format!("pad_{key}"), self.label(binding, Device::Pad)),
                (key, self.label(binding, Device::Keyboard)),
            ]
        });
        each.chain([("move".into(), cluster(Control::Walk)), ("face".into(), cluster(Control::Aim))])
            .collect()
    }
}
