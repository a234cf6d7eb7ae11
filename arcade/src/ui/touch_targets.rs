//! Grows a screen's buttons to suit a finger, and gives them their own size back afterwards.
//!
//! Each panel that grows remembers the size and margin that its file gave it, and every later size is
//! worked out from those.

use fyrox::gui::{Thickness, widget::WidgetMessage};

use super::{Action, Panel, Viewport, focus};
use crate::prelude::*;

/// The least side of a button, in a page's pixels.
const LEAST_SIDE: f32 = 44.0;
/// The least room round a destructive button, in a page's pixels.
const LEAST_ROOM: f32 = 8.0;

/// A panel's size and margin as its file has them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FileLayout {
    size: Vec2,
    margin: Thickness,
}

/// Gives each panel the size that suits the device in use.
pub fn fit(ui: &mut UserInterface, viewport: &Viewport) {
    // With no finger in use the least sizes are 0, so each panel goes back to its own.
    let units_per_pixel = if viewport.is_touch {
        viewport.density / viewport.scale()
    } else {
        0.0
    };
    let least_side = (LEAST_SIDE * units_per_pixel).ceil();
    let least_room = (LEAST_ROOM * units_per_pixel).ceil();

    let mut resized = Vec::new();
    for (handle, panel) in focus::panels(ui) {
        if let Some(file_layout) = panel.state.file_layout {
            resized.push((handle, *panel.action, file_layout));
        } else if viewport.is_touch && must_grow(ui, panel, least_side) {
            let file_layout = FileLayout {
                size: Vec2::new(panel.width(), panel.height()),
                margin: panel.margin(),
            };
            resized.push((handle, *panel.action, file_layout));
        }
    }

    for (handle, action, file_layout) in resized {
        Panel::change(ui, handle, |state| state.file_layout = Some(file_layout));

        // A side that follows its content is NaN, and stays so.
        let grow = |side: f32| if side < least_side { least_side } else { side };
        ui.send(handle, WidgetMessage::Width(grow(file_layout.size.x)));
        ui.send(handle, WidgetMessage::Height(grow(file_layout.size.y)));

        let mut margin = file_layout.margin;
        if viewport.is_touch && action.is_destructive() && !file_layout.size.y.is_nan() {
            margin = widened(margin, least_room);
        }
        ui.send(handle, WidgetMessage::Margin(margin));

        let is_button = action != Action::None;
        let least = Vec2::repeat(if is_button { least_side } else { 0.0 });
        ui.node_mut(handle).set_min_size(least).invalidate_layout();
    }
}

/// A button grows, and so does a low row that holds one.
fn must_grow(ui: &UserInterface, panel: &Panel, least_side: f32) -> bool {
    let is_button = |panel: &Panel| *panel.action != Action::None;
    let holds_button = || {
        ui.traverse_iter(panel.handle())
            .any(|(_, widget)| widget.cast::<Panel>().is_some_and(is_button))
    };
    is_button(panel) || (panel.height() < least_side && holds_button())
}

/// Widens a margin until it leaves this much room to a neighbour that has the unwidened one.
fn widened(margin: Thickness, room: f32) -> Thickness {
    let widen = |side: f32| side.max(room - side.max(0.0));
    Thickness {
        left: widen(margin.left),
        top: widen(margin.top),
        right: widen(margin.right),
        bottom: widen(margin.bottom),
    }
}
