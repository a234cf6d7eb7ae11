//! A key or a pad button, by the name that bindings and profiles know it by.
//!
//! Both are one type, so that a control can be bound to either, and a menu can take either.

use fyrox::keyboard::KeyCode;

/// Tells connected pads apart. A pad that is unplugged may come back with another.
pub type PadId = usize;

/// What a half of the keyboard calls the right Shift. To the whole keyboard, both are Shift.
pub(super) const RIGHT_SHIFT: &str = "Right Shift";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Device {
    Keyboard,
    Pad,
}

/// A browser acts on these itself, by moving the focus, reloading or opening a panel of its own.
const BROWSER_KEYS: [&str; 12] = [
    "Tab",
    "AltLeft",
    "AltRight",
    "ContextMenu",
    "F1",
    "F3",
    "F5",
    "F6",
    "F7",
    "F10",
    "F11",
    "F12",
];

#[derive(Clone, Debug)]
pub struct Key {
    pub device: Device,
    /// The pad that a button is on. It is 0 for a key.
    pub pad: PadId,
    /// As bindings and profiles name it. A key is named for its place on a US keyboard.
    pub name: String,
    /// Tells apart keys that share a name, so that letting go of one Shift keeps the other held.
    code: Option<KeyCode>,
    /// What the key types by itself, if the host has said so with this press.
    pub typed: Option<String>,
    /// What this press types into a field, with Shift or AltGr counted.
    pub text: Option<String>,
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        let is_same_device = self.device == other.device && self.pad == other.pad;
        is_same_device && self.name == other.name && self.code == other.code
    }
}

impl Key {
    pub fn keyboard(code: KeyCode) -> Self {
        let full_name = format!("{code:?}");
        let name = match code {
            KeyCode::ShiftLeft | KeyCode::ShiftRight => "Shift",
            KeyCode::ControlLeft | KeyCode::ControlRight => "Ctrl",
            KeyCode::Enter | KeyCode::NumpadEnter => "Enter",
            KeyCode::Escape => "Esc",
            _ => full_name
                .trim_start_matches("Key")
                .trim_start_matches("Digit")
                .trim_start_matches("Arrow"),
        };
        Self {
            device: Device::Keyboard,
            pad: 0,
            name: name.into(),
            code: Some(code),
            typed: None,
            text: None,
        }
    }

    /// Pad buttons are named as on an Xbox pad.
    pub fn pad(name: &str) -> Self {
        Self {
            device: Device::Pad,
            pad: 0,
            name: name.into(),
            code: None,
            typed: None,
            text: None,
        }
    }

    /// The same button, on this pad.
    pub fn on(self, pad: PadId) -> Self {
        Self { pad, ..self }
    }

    /// Its name where two players share the keyboard, and so each Shift is a key of its own.
    pub fn sided_name(&self) -> &str {
        if self.code == Some(KeyCode::ShiftRight) {
            RIGHT_SHIFT
        } else {
            &self.name
        }
    }

    pub fn is_modifier(&self) -> bool {
        self.is(&["Shift", "Ctrl", "AltLeft", "AltRight"], &[])
    }

    pub fn is_kept_by_browsers(&self) -> bool {
        self.is(&BROWSER_KEYS, &[])
    }

    /// Whether it is one of these `keys`, or one of these pad `buttons`.
    pub fn is(&self, keys: &[&str], buttons: &[&str]) -> bool {
        let names = match self.device {
            Device::Keyboard => keys,
            Device::Pad => buttons,
        };
        names.contains(&self.name.as_str())
    }
}
