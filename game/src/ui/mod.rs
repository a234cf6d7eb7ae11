//! The interface: `.ui` files filled in by name, and buttons that every device can press.

mod action;
mod blanks;
mod focus;
mod frame;
mod label;
mod panel;
mod popups;
mod screen;

pub use self::{
    action::{Action, Press},
    blanks::filled,
    frame::Frame,
    label::Label,
    panel::Panel,
    popups::{PopupStyle, Popups},
    screen::{Screen, faults},
};
use crate::prelude::*;

pub fn register(types: &mut Types) {
    types.choice::<Action>().group::<PopupStyle>();
}
