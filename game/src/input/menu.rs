//! The keys of menus. They stay whatever the player rebinds, so that no one is locked out.

use super::Key;
use crate::prelude::*;

/// How far a stick tilts to move through a menu.
const MENU_TILT: f32 = 0.6;

pub enum MenuKey {
    Move(Vec2),
    Accept,
    Back,
}

impl MenuKey {
    pub fn of(key: &Key) -> Option<Self> {
        let moves = [
            ("W", "Up", 0.0, 1.0),
            ("S", "Down", 0.0, -1.0),
            ("A", "Left", -1.0, 0.0),
            ("D", "Right", 1.0, 0.0),
        ];
        let moved = moves
            .into_iter()
            .find(|(letter, arrow, ..)| key.is(&[letter, arrow], &[arrow]));
        moved
            .map(|(_, _, x, y)| Self::Move(Vec2::new(x, y)))
            .or(key.is(&["Enter", "Space"], &["A"]).then_some(Self::Accept))
            .or(key.is(&["Esc"], &["B"]).then_some(Self::Back))
    }
}

pub fn menu_direction(stick: Vec2) -> Option<Vec2> {
    (stick.amax() > MENU_TILT).then(|| Vec2::ith(stick.iamax(), stick[stick.iamax()].signum()))
}
