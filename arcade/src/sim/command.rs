//! All that a player, a bot or a replay can say in one tick.
//!
//! A command is six bytes: two for each stick, one for the buttons and one for a choice. A stick's tilt is
//! rounded as it goes in, so a replay stores exactly what the rules were given.

use super::Button;
use crate::prelude::*;

/// What is stored for an axis that is tilted all the way.
const FULL_TILT: f32 = 127.0;

/// One tick's input. The default is no input.
///
/// The arcade makes one from the player's devices, and a bot builds its own. Rules then read it:
///
/// ```
/// use arcade::rules::*;
///
/// const JUMP: Button = Button::new("jump", 0);
///
/// let command = Command::default().walking(Vec2::x()).holding(JUMP, true);
///
/// assert_eq!(command.walk(), Vec2::x());
/// assert!(command.holds(JUMP));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Command {
    walk: Stick,
    aim: Stick,
    buttons: u8,
    choice: u8,
}

impl Command {
    /// The choice that ends a wait for a player who is away. No player makes it, and no game may use it.
    pub const STOP_WAITING: u8 = 128;

    /// The same command, walking this way. A direction that is longer than 1 is full speed.
    pub fn walking(mut self, direction: Vec2) -> Self {
        self.walk = Stick::new(direction);
        self
    }

    /// The same command, aiming this way.
    pub fn aiming(mut self, direction: Vec2) -> Self {
        self.aim = Stick::new(direction);
        self
    }

    /// The same command, with this button held too if `is_held`.
    pub fn holding(mut self, button: Button, is_held: bool) -> Self {
        if is_held {
            self.buttons |= button.mask;
        }
        self
    }

    /// The same command, with a choice: a card counted from 1, or the number of one of the game's
    /// own [`Choice`](super::Choice)s.
    pub fn choosing(mut self, number: u8) -> Self {
        self.choice = number;
        self
    }

    /// The way to walk, with y up the screen. It is no longer than 1, so diagonals are no faster.
    pub fn walk(self) -> Vec2 {
        self.walk.direction()
    }

    /// The way to aim, with y up the screen. It is zero while the player does not aim.
    pub fn aim(self) -> Vec2 {
        self.aim.direction()
    }

    /// Whether this button is held.
    pub fn holds(self, button: Button) -> bool {
        self.buttons & button.mask != 0
    }

    /// The number that [`Self::choosing`] was given, or 0 if nothing is chosen.
    pub fn choice(self) -> u8 {
        self.choice
    }

    /// The bytes that a replay stores.
    pub fn to_bytes(self) -> [u8; 6] {
        [
            self.walk.x.cast_unsigned(),
            self.walk.y.cast_unsigned(),
            self.aim.x.cast_unsigned(),
            self.aim.y.cast_unsigned(),
            self.buttons,
            self.choice,
        ]
    }

    /// Reads what [`Self::to_bytes`] gave. Any six bytes are a command.
    pub fn from_bytes(bytes: [u8; 6]) -> Self {
        let [walk_x, walk_y, aim_x, aim_y, buttons, choice] = bytes;
        Self {
            walk: Stick::from_bytes(walk_x, walk_y),
            aim: Stick::from_bytes(aim_x, aim_y),
            buttons,
            choice,
        }
    }
}

/// A direction, rounded to one byte for each axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Stick {
    x: i8,
    y: i8,
}

impl Stick {
    fn new(direction: Vec2) -> Self {
        let within_square = direction / direction.amax().max(1.0);
        Self {
            x: libm::roundf(within_square.x * FULL_TILT) as i8,
            y: libm::roundf(within_square.y * FULL_TILT) as i8,
        }
    }

    fn from_bytes(x: u8, y: u8) -> Self {
        Self {
            x: x.cast_signed(),
            y: y.cast_signed(),
        }
    }

    fn direction(self) -> Vec2 {
        let tilt = Vec2::new(self.x.into(), self.y.into());
        (tilt / FULL_TILT).cap_magnitude(1.0)
    }
}
