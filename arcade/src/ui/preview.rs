//! Shows a `.ui` file in the editor as the game would lay it out.

use fyrox::core::algebra::Matrix3;

use super::{
    layout::{backdrops, stretch},
    viewport::USUAL,
};
use crate::prelude::*;

/// The preview is scaled in this many steps.
const PREVIEW_STEPS: f32 = 20.0;

/// Lays a file out as a window of the usual size has it, scaled to fit an editor's preview.
pub fn preview(ui: &UserInterface) {
    let size = Vec2::new(USUAL.long, USUAL.short);
    let backdrops = backdrops(ui);
    let fitting = ui.screen_size().component_div(&size).min();
    let scale = ((fitting * PREVIEW_STEPS).floor() / PREVIEW_STEPS).max(0.1);

    let is_stretched = backdrops.iter().all(|it| ui.node(*it).width() == size.x);
    let is_scaled = *ui.node(ui.root()).render_transform() == Matrix3::new_scaling(scale);
    if !is_stretched || !is_scaled {
        stretch(ui, &backdrops, size, scale);
    }
}
