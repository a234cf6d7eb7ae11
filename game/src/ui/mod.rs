//! The interface: `.ui` files filled in through their links, and buttons that every device can press.

mod action;
pub mod focus;
mod label;
mod panel;
mod screen;
mod viewport;

pub use self::{
    action::{Action, Press},
    label::Label,
    panel::Panel,
    screen::{Layout, Screen},
    viewport::Viewport,
};
use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    registry.choice::<Action>().group::<Layout>();
}
