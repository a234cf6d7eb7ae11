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
            ("W", "Up", Vec2::y()),
            ("S", "Down", -Vec2::y()),
            ("A", "Left", -Vec2::x()),
            ("D", "Right", Vec2::x()),
        ];
        for (letter, arrow, direction) in moves {
            if key.is(&[letter, arrow], &[arrow]) {
                return Some(Self::Move(direction));
            }
        }

        if key.is(&["Enter", "Space"], &["A"]) {
            Some(Self::Accept)
        } else if key.is(&["Esc"], &["B"]) {
            Some(Self::Back)
        } else {
            None
        }
    }
}

/// The way that a stick moves through a menu: along the axis that it is tilted further on.
pub fn menu_direction(stick: Vec2) -> Option<Vec2> {
    if stick.amax() <= MENU_TILT {
        return None;
    }
    let axis = stick.iamax();
    Some(Vec2::ith(axis, stick[axis].signum()))
}
