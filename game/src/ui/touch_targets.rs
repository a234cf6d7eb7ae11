//! Grows a screen's buttons to suit a finger, and gives them their own size back afterwards.

use fyrox::gui::{Thickness, widget::WidgetMessage};

use super::{Action, Panel, Viewport, focus};
use crate::prelude::*;

/// In a page's pixels: the least side of a button, and the room round one that is destructive.
const LEAST_SIDE: f32 = 44.0;
const LEAST_ROOM: f32 = 8.0;

pub fn fit(ui: &mut UserInterface, viewport: &Viewport) {
    let unit = if viewport.is_touch {
        viewport.density / viewport.scale()
    } else {
        0.0
    };
    let least = (LEAST_SIDE * unit).ceil();
    let is_button = |widget: &UiNode| {
        widget
            .cast::<Panel>()
            .is_some_and(|panel| *panel.action != Action::None)
    };
    // A low row grows with the buttons in it.
    let must_grow = |panel: &Panel| {
        (*panel.action != Action::None || panel.height() < least)
            && ui
                .traverse_iter(panel.handle())
                .any(|(_, widget)| is_button(widget))
    };
    let holders: Vec<_> = focus::panels(ui)
        .filter(|(_, panel)| {
            panel.state.authored.is_some() || viewport.is_touch && must_grow(panel)
        })
        .map(|(handle, panel)| {
            let present = (Vec2::new(panel.width(), panel.height()), panel.margin());
            (
                handle,
                *panel.action,
                panel.state.authored.unwrap_or(present),
            )
        })
        .collect();
    for (handle, action, (size, margin)) in holders {
        Panel::change(ui, handle, |state| state.authored = Some((size, margin)));
        // A side that follows its content is NaN, and stays so.
        let [width, height] = [size.x, size.y].map(|side| if side < least { least } else { side });
        let room = if action.is_destructive() && !size.y.is_nan() {
            (LEAST_ROOM * unit).ceil()
        } else {
            0.0
        };
        let [left, top, right, bottom] = [margin.left, margin.top, margin.right, margin.bottom]
            .map(|side| {
                if room > 0.0 {
                    side.max(room - side.max(0.0))
                } else {
                    side
                }
            });
        let least = Vec2::repeat(if action == Action::None { 0.0 } else { least });
        ui.send_many(
            handle,
            [
                WidgetMessage::Width(width),
                WidgetMessage::Height(height),
                WidgetMessage::Margin(Thickness {
                    left,
                    top,
                    right,
                    bottom,
                }),
            ],
        );
        ui.node_mut(handle).set_min_size(least).invalidate_layout();
    }
}
