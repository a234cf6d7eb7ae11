//! The two halves of a keyboard that two players share, and the few keys that each has.
//!
//! A half only walks and holds the game's buttons. Its keys follow from the game's own bindings, so a game
//! need not list them.

use super::{Binding, Control, Key, key::RIGHT_SHIFT};

/// The keys for a game's buttons, in order, where the game's own do not all lie on the left.
const LEFT_BUTTONS: [&str; 8] = ["Space", "Shift", "Q", "E", "F", "C", "Z", "V"];
const RIGHT_BUTTONS: [&str; 8] = [
    "Enter",
    RIGHT_SHIFT,
    "Period",
    "Comma",
    "L",
    "K",
    "Semicolon",
    "Quote",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Half {
    /// WASD and the keys round them. The row of digits and the mouse go with it.
    Left,
    /// The arrows and the keys round them, with the number pad.
    Right,
}

impl Half {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// The half that a key lies in.
    pub fn with(key: &Key) -> Self {
        let name = key.sided_name();
        let is_arrow = key.is(&["Up", "Down", "Left", "Right"], &[]);
        if is_arrow || RIGHT_BUTTONS.contains(&name) || name.starts_with("Numpad") {
            Self::Right
        } else {
            Self::Left
        }
    }

    /// This half's key for one of a `game`'s bindings that is held in play. It has none for aiming.
    pub fn default_key(self, binding: &Binding, game: &[Binding]) -> Option<&'static str> {
        match binding.control {
            Control::Walk(x, y) => self.walking_key(x, y),
            Control::Hold(_) => self.button_key(binding, game),
            _ => None,
        }
    }

    fn walking_key(self, x: i8, y: i8) -> Option<&'static str> {
        let (letter, arrow) = match (x, y) {
            (0, 1) => ("W", "Up"),
            (0, -1) => ("S", "Down"),
            (-1, 0) => ("A", "Left"),
            (1, 0) => ("D", "Right"),
            _ => return None,
        };
        match self {
            Self::Left => Some(letter),
            Self::Right => Some(arrow),
        }
    }

    fn button_key(self, binding: &Binding, game: &[Binding]) -> Option<&'static str> {
        let is_button = |it: &&Binding| matches!(it.control, Control::Hold(_));
        let mut buttons = game.iter().filter(is_button);

        // Someone who had the whole keyboard keeps their keys when a friend takes the right half.
        let is_on_left = |it: &Binding| {
            it.keys
                .first()
                .is_some_and(|key| LEFT_BUTTONS.contains(key))
        };
        if self == Self::Left && buttons.clone().all(is_on_left) {
            return binding.keys.first().copied();
        }

        let place = buttons.position(|it| it.control == binding.control)?;
        match self {
            Self::Left => LEFT_BUTTONS.get(place).copied(),
            Self::Right => RIGHT_BUTTONS.get(place).copied(),
        }
    }
}
