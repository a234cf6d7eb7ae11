//! Every player's bindings in one game, and the buttons that are left over for joining.
//!
//! Each seat has bindings of its own, for a pad or the whole keyboard. Each half of the keyboard has its
//! own too, whichever seat it drives.

use super::{Bindings, Control, Controller, Device, Half, Key};
use crate::sim::Seat;

/// Joining takes the first of these that nobody has bound.
const JOIN_KEYS: [&str; 5] = ["J", "U", "I", "O", "N"];
const JOIN_BUTTONS: [&str; 6] = ["RB", "LB", "RT", "LT", "R3", "L3"];

/// Whose bindings are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeySet {
    Seat(Seat),
    Half(Half),
}

/// Those of someone who plays alone.
impl Default for KeySet {
    fn default() -> Self {
        Self::Seat(Seat::FIRST)
    }
}

impl KeySet {
    /// What a profile keeps their changes to a game under, such as `survivors/2`.
    pub fn stored_name(self, game: &str) -> String {
        match self {
            Self::Seat(Seat::FIRST) => game.into(),
            Self::Seat(seat) => format!("{game}/{seat}"),
            Self::Half(Half::Left) => format!("{game}/left"),
            Self::Half(Half::Right) => format!("{game}/right"),
        }
    }

    pub fn half(self) -> Option<Half> {
        match self {
            Self::Seat(_) => None,
            Self::Half(half) => Some(half),
        }
    }
}

#[derive(Default)]
pub struct Keymaps {
    seats: [Bindings; Seat::COUNT],
    halves: [Bindings; 2],
    join_key: Option<&'static str>,
    join_button: Option<&'static str>,
}

impl Keymaps {
    pub fn new(bindings_of: impl Fn(KeySet) -> Bindings) -> Self {
        let mut keymaps = Self {
            seats: Default::default(),
            halves: Half::BOTH.map(KeySet::Half).map(&bindings_of),
            join_key: None,
            join_button: None,
        };
        for seat in Seat::all() {
            keymaps.seats[seat.index()] = bindings_of(KeySet::Seat(seat));
        }
        keymaps.join_key = keymaps.first_unbound(&JOIN_KEYS, Device::Keyboard);
        keymaps.join_button = keymaps.first_unbound(&JOIN_BUTTONS, Device::Pad);
        keymaps
    }

    fn first_unbound(&self, names: &[&'static str], device: Device) -> Option<&'static str> {
        let is_unbound = |name: &&str| {
            let mut all = self.seats.iter().chain(&self.halves);
            all.all(|bindings| bindings.bound_to(name, device).is_empty())
        };
        names.iter().copied().find(is_unbound)
    }

    pub fn of(&self, set: KeySet) -> &Bindings {
        match set {
            KeySet::Seat(seat) => &self.seats[seat.index()],
            KeySet::Half(half) => &self.halves[half as usize],
        }
    }

    /// The name of the key, or of the pad's button, that joins.
    pub fn join(&self, device: Device) -> Option<&'static str> {
        match device {
            Device::Keyboard => self.join_key,
            Device::Pad => self.join_button,
        }
    }

    pub fn is_join(&self, key: &Key) -> bool {
        self.join(key.device) == Some(&key.name)
    }

    /// The pad or the half of the keyboard that a key belongs to. A half's own keys are its wherever they lie.
    pub fn controller_of(&self, key: &Key) -> Controller {
        if key.device == Device::Pad {
            return Controller::Pad(key.pad);
        }
        let plays_with_it = |half: &Half| self.held_by(*half, key).is_some();
        let player = Half::BOTH.into_iter().find(plays_with_it);
        Controller::Half(player.unwrap_or_else(|| Half::with(key)))
    }

    /// The control that a half holds in play with this key, if any.
    pub fn held_by(&self, half: Half, key: &Key) -> Option<Control> {
        let controls = self.of(KeySet::Half(half)).controls(key);
        controls.into_iter().find(|control| control.is_held())
    }
}
