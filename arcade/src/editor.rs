//! What the editor calls, to show scenes and interfaces as the game does.

pub use crate::{plugin::add_widgets, render::ViewportPass, ui::preview as preview_interface};
