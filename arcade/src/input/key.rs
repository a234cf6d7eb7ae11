//! A key or a pad button, by the name that bindings and profiles know it by.
//!
//! Both are one type, so that a control can be bound to either, and a menu can take either.

use fyrox::keyboard::KeyCode;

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
    /// As bindings and profiles name it. A key is named for its place on a US keyboard.
    pub name: String,
    /// Tells apart keys that share a name, so that letting go of one Shift keeps the other held.
    code: Option<KeyCode>,
    /// What the key types by itself, if the host has said so with this press.
    pub typed: Option<String>,
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.device == other.device && self.name == other.name && self.code == other.code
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
            name: name.into(),
            code: Some(code),
            typed: None,
        }
    }

    /// Pad buttons are named as on an Xbox pad.
    pub fn pad(name: &str) -> Self {
        Self {
            device: Device::Pad,
            name: name.into(),
            code: None,
            typed: None,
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
