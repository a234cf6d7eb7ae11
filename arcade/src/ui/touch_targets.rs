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

pub fn fit(ui: &mut UserInterface, viewport: &Viewport) {
    let units_per_pixel = if viewport.is_touch {
        viewport.density / viewport.scale()
    } else {
        0.0
    };
    let least_side = (LEAST_SIDE * units_per_pixel).ceil();
    let least_room = (LEAST_ROOM * units_per_pixel).ceil();

    let mut resized = Vec::new();
    for (handle, panel) in focus::panels(ui) {
        let has_grown = panel.state.authored.is_some();
        if has_grown || viewport.is_touch && must_grow(ui, panel, least_side) {
            let present = (Vec2::new(panel.width(), panel.height()), panel.margin());
            let authored = panel.state.authored.unwrap_or(present);
            resized.push((handle, *panel.action, authored));
        }
    }

    for (handle, action, (size, margin)) in resized {
        Panel::change(ui, handle, |state| state.authored = Some((size, margin)));

        // A side that follows its content is NaN, and stays so.
        let grown = size.map(|side| if side < least_side { least_side } else { side });
        let needs_room = viewport.is_touch && action.is_destructive() && !size.y.is_nan();
        let margin = if needs_room {
            widened(margin, least_room)
        } else {
            margin
        };
        ui.send(handle, WidgetMessage::Width(grown.x));
        ui.send(handle, WidgetMessage::Height(grown.y));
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
    is_button(panel) || panel.height() < least_side && holds_button()
}

/// A margin that leaves this much room to a neighbour whose margin is the same as the old one.
fn widened(margin: Thickness, room: f32) -> Thickness {
    let widen = |side: f32| side.max(room - side.max(0.0));
    Thickness {
        left: widen(margin.left),
        top: widen(margin.top),
        right: widen(margin.right),
        bottom: widen(margin.bottom),
    }
}
