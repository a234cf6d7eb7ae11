//! The interface: `.ui` files filled in through their links, and buttons that every device can press.

mod action;
mod buttons;
mod content;
pub mod focus;
mod label;
mod panel;
mod screen;
mod scroll;
mod touch_targets;
#[cfg(not(target_arch = "wasm32"))]
pub mod unsupported;
mod viewport;

#[cfg(test)]
pub use self::buttons::ButtonLink;
pub use self::{
    action::{Action, Press},
    label::Label,
    panel::Panel,
    screen::{Layout, Screen, preview},
    viewport::Viewport,
};
use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    registry
        .choice::<Action>()
        .group::<Layout>()
        .list::<buttons::ButtonLink>();
}

/// Our own widgets' shadows reach past their bounds, so nothing crops them.
fn uncropped() -> fyrox::core::math::Rect<f32> {
    fyrox::core::math::Rect::new(0.0, 0.0, 16384.0, 16384.0)
}
