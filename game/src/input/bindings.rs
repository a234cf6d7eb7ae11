//! Which keys and pad buttons do what, in one game, after the player's changes.

use std::collections::BTreeMap;

use super::{Device, Key};
use crate::sim::prelude::*;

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
    /// Deals other level-up cards, or takes none.
    Reroll,
    Skip,
}

impl Control {
    /// Whether it is one that play keeps the fingers busy with.
    pub fn is_held(self) -> bool {
        matches!(self, Self::Walk(..) | Self::Aim(..) | Self::Hold(_))
    }
}

type KeyIds = &'static [&'static str];

pub struct Binding {
    pub control: Control,
    /// Its name in profiles and in help texts' blanks. With none, it is fixed.
    pub name: &'static str,
    pub keys: KeyIds,
    pub pad: KeyIds,
}

impl Binding {
    pub const fn new(control: Control, name: &'static str, keys: KeyIds, pad: KeyIds) -> Self {
        Self {
            control,
            name,
            keys,
            pad,
        }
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
    pub fn keys(&self, binding: &Binding, device: Device) -> Vec<&str> {
        let (usual, changed) = match device {
            Device::Keyboard => (binding.keys, &self.rebinds.keys),
            Device::Pad => (binding.pad, &self.rebinds.pad),
        };
        changed
            .get(binding.name)
            .map_or_else(|| usual.to_vec(), |name| vec![name.as_str()])
    }

    pub fn controls(&self, key: &Key) -> Vec<Control> {
        let bound = |name: &str| -> Vec<Control> {
            let bindings = self
                .defaults
                .iter()
                .filter(|binding| self.keys(binding, key.device).contains(&name));
            bindings.map(|binding| binding.control).collect()
        };
        let own = bound(&key.name);
        // A digit of the number pad is the digit, unless the player has given it a job of its own.
        match key.name.strip_prefix("Numpad") {
            Some(digit) if own.is_empty() => bound(digit),
            _ => own,
        }
    }

    pub fn named(&self) -> impl Iterator<Item = &'static Binding> + use<> {
        self.defaults
            .iter()
            .filter(|binding| !binding.name.is_empty())
    }

    /// Whether the player's changes make one of this binding's keys or buttons do two things.
    pub fn has_conflict(&self, binding: &Binding, device: Device) -> bool {
        let usual = Self {
            defaults: self.defaults,
            rebinds: Rebinds::default(),
        };
        let overlap = |bindings: &Self, other: &Binding| {
            let theirs = bindings.keys(other, device);
            bindings
                .keys(binding, device)
                .iter()
                .any(|name| theirs.contains(name))
        };
        self.defaults.iter().any(|other| {
            overlap(self, other) && !overlap(&usual, other) && other.control != binding.control
        })
    }
}
