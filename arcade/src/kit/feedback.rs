//! Flashes, shakes and rumble, which a player can soften or switch off in the options.
//!
//! The arcade copies those options into [`Feedback`] before each frame. A view asks [`Feedback::may_flash`]
//! before it flashes, multiplies its shakes by [`Feedback::shake`], and calls [`Feedback::rumble()`] to rumble.

use crate::{
    prelude::*,
    sim::{Seat, SeatSet},
};

/// With flashing reduced, flashes are at least this many seconds apart, so no second holds more than three.
const CALM_FLASH_GAP: f32 = 0.34;

/// One rumble of the pad. Give a view script a field of this type, so that a designer can tune it.
#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Rumble {
    /// How hard the pad rumbles, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub strength: Tunable<f32>,
    /// How long the pad rumbles, in seconds.
    #[reflect(min_value = 0.0, max_value = 2.0, step = 0.05)]
    pub seconds: Tunable<f32>,
}

/// The player's options for strong effects. A view finds it in its `ViewContext`.
#[derive(Debug, Default)]
pub struct Feedback {
    /// Multiply every shake of the screen by this. It is from 0 to 1.
    pub shake: f32,
    /// Whether the player has asked for less flashing. [`Self::may_flash`] takes it into account.
    pub reduces_flashing: bool,
    /// Over a network, the seats that are played on this machine. With `None`, all are.
    pub(crate) own_seats: Option<SeatSet>,
    /// Each seat's latest rumble, until the arcade takes it for the pads.
    pub(crate) rumbles: [Option<Rumble>; Seat::COUNT],
    /// `None` until the first flash.
    seconds_since_flash: Option<f32>,
}

impl Feedback {
    /// Ask before each flash, and leave the flash out if the answer is no. Flashes in one frame count as one.
    pub fn may_flash(&mut self) -> bool {
        if self.reduces_flashing
            && let Some(seconds) = self.seconds_since_flash
        {
            let is_same_frame = seconds == 0.0;
            if !is_same_frame && seconds < CALM_FLASH_GAP {
                return false;
            }
        }
        self.seconds_since_flash = Some(0.0);
        true
    }

    /// Rumbles every player's pad, if the options allow it.
    pub fn rumble(&mut self, rumble: &Rumble) {
        for seat in Seat::all() {
            self.rumble_seat(seat, rumble);
        }
    }

    /// Rumbles only the pad of this seat's player.
    pub fn rumble_seat(&mut self, seat: Seat, rumble: &Rumble) {
        if self.is_own(seat) {
            self.rumbles[seat.index()] = Some(rumble.clone());
        }
    }

    /// Whether a seat's player is at this screen. Ask before the whole screen shakes or flashes for one player.
    pub fn is_own(&self, seat: Seat) -> bool {
        self.own_seats.is_none_or(|own| own.has(seat))
    }

    /// The arcade calls this once in each frame.
    pub(crate) fn pass_time(&mut self, seconds: f32) {
        if let Some(since_flash) = &mut self.seconds_since_flash {
            *since_flash += seconds;
        }
    }
}
