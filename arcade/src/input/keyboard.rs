//! What is printed on the player's own keys.
//!
//! Controls are bound to places on the keyboard, which are named as on a US one, so that moving feels
//! the same everywhere. Help texts name those places by the letters that a host reports for them.

use std::collections::BTreeMap;

/// The keys that are not letters, but may have a letter on another layout.
const PUNCTUATION: [&str; 8] = [
    "Semicolon",
    "Quote",
    "Comma",
    "Period",
    "Slash",
    "BracketLeft",
    "BracketRight",
    "Backslash",
];

/// Where a French keyboard differs. Some hosts report a key only once it is pressed, and any one of
/// the first four gives away the rest.
const AZERTY: [(&str, &str); 6] = [
    ("Q", "A"),
    ("W", "Z"),
    ("A", "Q"),
    ("Z", "W"),
    ("Semicolon", "M"),
    ("M", ","),
];

#[derive(Clone, Default)]
pub struct Keyboard {
    /// By a key's name, what is printed on it.
    printed: BTreeMap<String, String>,
    has_changed: bool,
}

impl Keyboard {
    /// Takes note that the key with this code, such as `KeyW`, types this text.
    pub fn learn(&mut self, code: &str, text: &str) {
        let name = code.strip_prefix("Key").unwrap_or(code);
        let is_letter_key = matches!(name.as_bytes(), [b'A'..=b'Z']);
        if !is_letter_key && !PUNCTUATION.contains(&name) {
            return;
        }

        // Keyboards for other scripts have the US letters printed on them too.
        let printed = text.to_uppercase();
        let is_latin = |letter: char| matches!(letter, '!'..='~' | 'À'..='ž');
        if printed.chars().count() != 1 || !printed.chars().all(is_latin) {
            return;
        }
        if self.printed(name) == Some(printed.as_str()) {
            return;
        }

        // A key that has changed its letter means that the player has switched layouts.
        if self.printed.contains_key(name) {
            self.printed.clear();
        }
        if AZERTY[..4].contains(&(name, printed.as_str())) {
            for (key, letter) in AZERTY {
                self.printed.entry(key.into()).or_insert(letter.into());
            }
        }
        self.printed.insert(name.into(), printed);
        self.has_changed = true;
    }

    /// What is printed on the key of this name, if the host has said.
    pub fn printed(&self, name: &str) -> Option<&str> {
        self.printed.get(name).map(String::as_str)
    }

    /// Says whether anything has been learned since the last call.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }
}
