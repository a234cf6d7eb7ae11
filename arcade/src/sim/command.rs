//! All that a player, a bot or a replay can say in one tick.

use crate::prelude::*;

const FULL_TILT: f32 = 127.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Button {
    Bite,
    Dash,
    Slow,
    Shield,
}

/// One tick's input, quantised so that it is stored exactly. The default is no input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Command {
    walk: [i8; 2],
    aim: [i8; 2],
    buttons: u8,
    choice: u8,
}

impl Command {
    /// The choices that take no card.
    pub const REROLL: u8 = 254;
    pub const SKIP: u8 = 255;

    pub fn walking(self, direction: Vec2) -> Self {
        Self {
            walk: quantised(direction),
            ..self
        }
    }

    pub fn aiming(self, direction: Vec2) -> Self {
        Self {
            aim: quantised(direction),
            ..self
        }
    }

    pub fn holding(self, button: Button, is_held: bool) -> Self {
        Self {
            buttons: self.buttons | u8::from(is_held) << button as u8,
            ..self
        }
    }

    /// Takes a level-up card, counted from 1.
    pub fn choosing(self, card: u8) -> Self {
        Self {
            choice: card,
            ..self
        }
    }

    /// No longer than 1, so diagonals are no faster.
    pub fn walk(self) -> Vec2 {
        direction(self.walk)
    }

    pub fn aim(self) -> Vec2 {
        direction(self.aim)
    }

    pub fn holds(self, button: Button) -> bool {
        self.buttons & 1 << button as u8 != 0
    }

    /// A card counted from 1, `REROLL` or `SKIP`; or 0 for none.
    pub fn choice(self) -> u8 {
        self.choice
    }

    pub fn to_bytes(self) -> [u8; 6] {
        let ([x, y], [across, along]) = (
            self.walk.map(i8::cast_unsigned),
            self.aim.map(i8::cast_unsigned),
        );
        [x, y, across, along, self.buttons, self.choice]
    }

    pub fn from_bytes([x, y, across, along, buttons, choice]: [u8; 6]) -> Self {
        Self {
            walk: [x, y].map(u8::cast_signed),
            aim: [across, along].map(u8::cast_signed),
            buttons,
            choice,
        }
    }
}

fn quantised(direction: Vec2) -> [i8; 2] {
    let within_square = direction / direction.amax().max(1.0);
    [within_square.x, within_square.y].map(|part| libm::roundf(part * FULL_TILT) as i8)
}

fn direction(stick: [i8; 2]) -> Vec2 {
    (Vec2::from(stick.map(f32::from)) / FULL_TILT).cap_magnitude(1.0)
}
