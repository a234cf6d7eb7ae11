//! Turns the players' devices into a `Command` for each seat and tick.
//!
//! 1. The host turns each event of winit or gilrs into an `Input`. Tests make those directly.
//! 2. `Controls` keeps track of all that is held, on every device.
//! 3. Before each tick, the `Seating` says which seat each device drives.
//! 4. That seat's `Bindings` say which `Control`s its keys work, and those add up to its `Command`.

mod bindings;
mod controls;
pub mod gamepads;
mod halves;
mod key;
mod keyboard;
mod keymaps;
mod menu;
mod names;
pub mod pad;
mod seating;
mod usage;

pub use self::{
    bindings::{Binding, Bindings, Control, Rebinds},
    controls::{Controls, Touch, TouchStick},
    halves::Half,
    key::{Device, Key, PadId},
    keyboard::Keyboard,
    keymaps::{KeySet, Keymaps},
    menu::{MenuKey, menu_direction},
    names::{ControlNames, Name},
    seating::{Controller, Occupant, Seating, USUAL_BOT},
};
use crate::prelude::*;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Down(Key),
    /// A key pressed under Ctrl or Alt. It can be held, but what it would do once is the system's to do.
    Chord(Key),
    Up(Key),
    /// A pad's left and right stick, with y up.
    Sticks(PadId, [Vec2; 2]),
    PadUnplugged(PadId),
    /// Places are in pixels from the top left.
    MouseMoved(Vec2),
    MouseDown(Vec2),
    MouseUp(Vec2),
    /// The wheel has scrolled this many pixels towards the end of a page.
    Scrolled(f32),
    TouchBegan(u64, Vec2),
    TouchMoved(u64, Vec2),
    TouchEnded(u64),
    TouchCancelled(u64),
    /// The host has taken the players away from the game, as when a page is hidden.
    Interrupted,
    FocusLost,
    FocusGained,
}
