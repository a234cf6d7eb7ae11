//! Which keys and pad buttons do what, in one game, after the player's changes.
//!
//! A game lists a `Binding` for each of its controls, with the default keys. The player's changes are
//! kept in the profile as `Rebinds`, by the binding's name. `Bindings` lays the second over the first.

use std::collections::BTreeMap;

use super::{Device, Half, Key, Keyboard};
use crate::sim::prelude::*;

/// What a key or a pad button can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    /// Walks in the direction x, y. Each is -1, 0 or 1, and y is up the screen.
    Walk(i8, i8),
    /// Aims in such a direction.
    Aim(i8, i8),
    /// Holds one of the game's own buttons.
    Hold(Button),
    /// Pauses, or goes on.
    Pause,
    /// Starts the run again, at any time.
    Restart,
    /// Restarts, but only while paused or after the end.
    Retry,
    /// Turns the sound off or on.
    Mute,
    /// Takes a skin or a card, counted from 0.
    Pick(u8),
    /// Steps through the skins, by -1 or 1.
    NextSkin(i8),
    /// Makes one of the game's own choices, in place of taking a card.
    Choose(Choice),
}

impl Control {
    /// Whether the player holds it in play, rather than presses it once.
    pub(crate) fn is_held(self) -> bool {
        matches!(self, Self::Walk(..) | Self::Aim(..) | Self::Hold(_))
    }
}

type KeyIds = &'static [&'static str];

/// One control of a game, with its default keys and pad buttons.
pub struct Binding {
    /// What it does.
    pub control: Control,
    /// Its name in profiles, on the controls page and in help texts' blanks. With an empty name, the
    /// player cannot change it.
    pub name: &'static str,
    /// Keys, named for their place on a US keyboard, such as `W`, `Space` or `Up`.
    pub keys: KeyIds,
    /// Pad buttons, named as on an Xbox pad, such as `A`, `LB` or `Start`.
    pub pad: KeyIds,
}

impl Binding {
    /// A binding with these fields.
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
    pub keyboard: Keyboard,
    /// The half of the keyboard that they are for, unless they are for a pad or the whole of it.
    pub half: Option<Half>,
}

impl Bindings {
    /// The names of the keys, or of the pad buttons, that work a binding.
    pub fn keys(&self, binding: &Binding, device: Device) -> Vec<&str> {
        let (usual, changed) = match device {
            Device::Keyboard => (binding.keys, &self.rebinds.keys),
            Device::Pad => (binding.pad, &self.rebinds.pad),
        };
        if let Some(name) = changed.get(binding.name) {
            return vec![name];
        }
        match self.half {
            Some(_) if device == Device::Pad => Vec::new(),
            Some(half) if binding.control.is_held() => {
                Vec::from_iter(half.default_key(binding, self.defaults))
            }
            _ => usual.to_vec(),
        }
    }

    /// What they call a key.
    pub fn name_of<'a>(&self, key: &'a Key) -> &'a str {
        match self.half {
            Some(_) => key.sided_name(),
            None => &key.name,
        }
    }

    /// All that a key or pad button does.
    pub fn controls(&self, key: &Key) -> Vec<Control> {
        let own = self.bound_to(self.name_of(key), key.device);
        // A digit of the number pad is the digit, unless the player has given it a job of its own.
        match key.name.strip_prefix("Numpad") {
            Some(digit) if own.is_empty() => self.bound_to(digit, key.device),
            _ => own,
        }
    }

    pub fn bound_to(&self, name: &str, device: Device) -> Vec<Control> {
        self.defaults
            .iter()
            .filter(|binding| self.keys(binding, device).contains(&name))
            .map(|binding| binding.control)
            .collect()
    }

    /// The bindings that the player can change. For a half, those are only the ones that are held in play.
    pub fn named(&self) -> impl Iterator<Item = &'static Binding> + use<> {
        let is_whole = self.half.is_none();
        self.defaults
            .iter()
            .filter(|binding| !binding.name.is_empty())
            .filter(move |binding| is_whole || binding.control.is_held())
    }

    /// The blank that names a control's key, such as `jump`, or its pad button, such as `pad_jump`.
    pub fn blank(binding: &Binding, device: Device) -> String {
        let name = binding.name.to_lowercase();
        match device {
            Device::Keyboard => name,
            Device::Pad => format!("pad_{name}"),
        }
    }

    /// Whether the player's changes make one of this binding's keys or buttons do two things.
    pub fn has_conflict(&self, binding: &Binding, device: Device) -> bool {
        let usual = Self {
            defaults: self.defaults,
            half: self.half,
            ..Self::default()
        };
        self.defaults.iter().any(|other| {
            other.control != binding.control
                && self.share_a_key(binding, other, device)
                && !usual.share_a_key(binding, other, device)
        })
    }

    fn share_a_key(&self, one: &Binding, other: &Binding, device: Device) -> bool {
        let others = self.keys(other, device);
        self.keys(one, device)
            .iter()
            .any(|key| others.contains(key))
    }
}
