//! Turns the player's devices into one `Command` a tick.
//!
//! 1. The host turns each event of winit or gilrs into an `Input`. Tests make those directly.
//! 2. The game's `Bindings` say which `Control`s a key or a pad button works.
//! 3. `Controls` keeps track of all that is held, on every device.
//! 4. Before each tick, it adds that up to a `Command`.

mod bindings;
mod controls;
pub mod gamepads;
mod key;
mod keyboard;
mod menu;
mod names;
pub mod pad;

pub use self::{
    bindings::{Binding, Bindings, Control, Rebinds},
    controls::{Controls, Touch, TouchStick},
    key::{Device, Key},
    keyboard::Keyboard,
    menu::{MenuKey, menu_direction},
    names::{ControlNames, Name},
};
use crate::prelude::*;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Down(Key),
    /// A key pressed under Ctrl or Alt. It can be held, but what it would do once is the system's to do.
    Chord(Key),
    Up(Key),
    /// The left and right stick, with y up.
    Sticks([Vec2; 2]),
    PadUnplugged,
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
    FocusLost,
    FocusGained,
}
