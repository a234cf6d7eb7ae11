//! The interface: `.ui` files filled in through their links, and buttons that every device can press.
//!
//! A `Screen` is one such file in use. Its `Panel`s that have an `Action` are its buttons, which
//! `focus` finds by pointer or by direction. The `Viewport` says how large all of it is drawn.

mod action;
mod buttons;
pub mod content;
pub mod focus;
mod label;
mod layout;
mod panel;
mod panel_shape;
#[cfg(not(target_arch = "wasm32"))]
mod preview;
mod qr_code;
mod screen;
pub mod scroll;
mod touch_targets;
#[cfg(not(target_arch = "wasm32"))]
pub mod unsupported;
mod viewport;
mod wrapping;

use fyrox::core::math::Rect;

#[cfg(feature = "testing")]
pub use self::buttons::ButtonLink;
pub use self::{
    action::{Action, Press},
    buttons::change_arguments,
    label::Label,
    layout::Layout,
    panel::Panel,
    qr_code::QrPicture,
    screen::{Screen, ScreenTarget},
    viewport::Viewport,
};
#[cfg(not(target_arch = "wasm32"))]
pub use self::{buttons::buttons_of, preview::preview};
use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    registry
        .choice::<Action>()
        .group::<Layout>()
        .list::<buttons::ButtonLink>();
}

/// More pixels than any window is wide or high.
const UNCROPPED: f32 = 16384.0;

/// Our own widgets' shadows reach past their bounds, so only a list that scrolls crops them.
fn clip_bounds(crop: Option<Rect<f32>>) -> Rect<f32> {
    crop.unwrap_or(Rect::new(0.0, 0.0, UNCROPPED, UNCROPPED))
}
