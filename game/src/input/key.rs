//! A key or a pad button.

use fyrox::keyboard::KeyCode;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Device {
    Keyboard,
    Pad,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Key {
    pub device: Device,
    /// As bindings and profiles name it. A key is named for its place on a US keyboard.
    pub name: String,
    /// Tells apart keys that share a name, so that letting go of one Shift keeps the other held.
    code: Option<KeyCode>,
}

impl Key {
    pub fn keyboard(code: KeyCode) -> Self {
        let name = match code {
            KeyCode::ShiftLeft | KeyCode::ShiftRight => "Shift".into(),
            KeyCode::ControlLeft | KeyCode::ControlRight => "Ctrl".into(),
            KeyCode::Enter | KeyCode::NumpadEnter => "Enter".into(),
            KeyCode::Escape => "Esc".into(),
            other => ["Key", "Digit", "Arrow"]
                .iter()
                .fold(format!("{other:?}"), |name, prefix| {
                    name.trim_start_matches(prefix).into()
                }),
        };
        Self {
            device: Device::Keyboard,
            name,
            code: Some(code),
        }
    }

    /// Pad buttons are named as on an Xbox pad.
    pub fn pad(name: &str) -> Self {
        Self {
            device: Device::Pad,
            name: name.into(),
            code: None,
        }
    }

    pub fn is_modifier(&self) -> bool {
        self.is(&["Shift", "Ctrl", "AltLeft", "AltRight"], &[])
    }

    pub fn is(&self, keys: &[&str], buttons: &[&str]) -> bool {
        (if self.device == Device::Keyboard {
            keys
        } else {
            buttons
        })
        .contains(&self.name.as_str())
    }
}
