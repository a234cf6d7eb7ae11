//! Moves a screen's widgets aside, so that they cover nothing of the screens behind it.
//!
//! A widget's home is where its file puts it. If something is in the way there, it goes to the nearest
//! free place within its parent. Such a place always lies against the side of an obstacle or of the
//! parent, so only those places are tried.

use fyrox::{
    core::math::Rect,
    gui::{
        Thickness, border::Border, canvas::Canvas, image::Image, nine_patch::NinePatch, text::Text,
        widget::WidgetMessage,
    },
};

use super::Screen;
use crate::{
    prelude::*,
    ui::{Label, Panel, Viewport},
};

/// The room that is left between a widget and its neighbours, in interface units.
const GAP: f32 = 6.0;
/// The side of the square in the window's middle where most games have the player, in interface units.
const MIDDLE: f32 = 70.0;
/// A step sideways counts this many times as much as one up or down, so that widgets form columns.
const SIDEWAYS_COST: f32 = 3.0;

impl Screen {
    /// Updates the screen, with each of `movers` clear of the `others` and of the movers before it.
    pub fn update_clear_of(
        &mut self,
        others: &[&UserInterface],
        movers: &Widgets,
        viewport: &Viewport,
    ) {
        self.update(viewport);
        let scale = viewport.scale();
        let middle = Rect {
            position: viewport.size / 2.0 - Vec2::repeat(MIDDLE * scale / 2.0),
            size: Vec2::repeat(MIDDLE * scale),
        };
        let mut obstacles = vec![middle];
        for ui in others {
            gather_obstacles(ui, ui.root(), viewport.size, &mut obstacles);
        }

        let mut has_moved = false;
        for handle in self.handles(movers) {
            let widget = self.ui.node(handle);
            let mut bounds = widget.screen_bounds();
            if !widget.is_globally_visible() || bounds.size.min() <= 0.0 {
                continue;
            }
            let last_nudge = self.nudges.get(&handle).copied().unwrap_or_default();
            bounds.position -= last_nudge * scale;

            let room = self.ui.node(widget.parent()).screen_bounds();
            let padded = bounds.inflate(GAP * scale, GAP * scale);
            let step = nearest_free(padded, room, &obstacles);
            obstacles.push(bounds.translate(step));

            let nudge = (step / scale).map(f32::round);
            if nudge != last_nudge {
                let margin = shifted(widget.margin(), nudge - last_nudge);
                self.ui.send(handle, WidgetMessage::Margin(margin));
                self.nudges.insert(handle, nudge);
                has_moved = true;
            }
        }
        if has_moved {
            self.update(viewport);
        }
    }
}

/// Adds the pixels of all that shows at and below `top`, but for what darkens the whole window.
fn gather_obstacles(
    ui: &UserInterface,
    top: Handle<UiNode>,
    window: Vec2,
    found: &mut Vec<Rect<f32>>,
) {
    let widget = ui.node(top);
    // Rising numbers and the touch stick float on a canvas. To dodge them would be to dance.
    let is_floating = widget.cast::<Canvas>().is_some() && top != ui.root();
    if !widget.is_globally_visible() || is_floating {
        return;
    }
    if let Some(bounds) = drawn_bounds(widget)
        && (window - bounds.size).max() > GAP
    {
        found.push(bounds);
        return;
    }
    for &child in widget.children() {
        gather_obstacles(ui, child, window, found);
    }
}

/// `None` for a widget that only holds others.
fn drawn_bounds(widget: &UiNode) -> Option<Rect<f32>> {
    if let Some(label) = widget.cast::<Label>() {
        return label.text_bounds();
    }
    let is_drawn = match widget.cast::<Panel>() {
        Some(panel) => panel.fill.a > 0 || (panel.border.a > 0 && *panel.border_width > 0.0),
        None => {
            widget.cast::<Text>().is_some()
                || widget.cast::<Image>().is_some()
                || widget.cast::<Border>().is_some()
                || widget.cast::<NinePatch>().is_some()
        }
    };
    is_drawn.then(|| widget.screen_bounds())
}

/// The shortest step from `home` to a free place in the `room`, or else to the least crowded.
fn nearest_free(home: Rect<f32>, room: Rect<f32>, obstacles: &[Rect<f32>]) -> Vec2 {
    let crowding = |step: Vec2| -> f32 {
        let place = home.translate(step);
        obstacles.iter().map(|it| shared_area(place, *it)).sum()
    };
    let mut best = Vec2::zeros();
    let mut best_cost = (crowding(best), 0.0);
    if best_cost.0 == 0.0 {
        return best;
    }

    let downs = steps_along(1, home, room, obstacles);
    for across in steps_along(0, home, room, obstacles) {
        for &down in &downs {
            let step = Vec2::new(across, down);
            let cost = (crowding(step), across.abs() * SIDEWAYS_COST + down.abs());
            if cost < best_cost {
                best = step;
                best_cost = cost;
            }
        }
    }
    best
}

/// The steps along one axis that put `home` against the side of something, and keep it in the room.
fn steps_along(axis: usize, home: Rect<f32>, room: Rect<f32>, obstacles: &[Rect<f32>]) -> Vec<f32> {
    let start = home.position[axis];
    let end = start + home.size[axis];
    let least = room.position[axis] - start;
    let most = room.position[axis] + room.size[axis] - end;

    let mut steps = vec![least, most];
    for obstacle in obstacles {
        steps.push(obstacle.position[axis] - end);
        steps.push(obstacle.position[axis] + obstacle.size[axis] - start);
    }
    steps.retain(|step| (least..=most).contains(step));
    steps.push(0.0);
    steps
}

/// An overlap of up to a pixel is only rounding, and counts for nothing.
fn shared_area(one: Rect<f32>, other: Rect<f32>) -> f32 {
    let start = one.position.sup(&other.position);
    let end = one.right_bottom_corner().inf(&other.right_bottom_corner());
    let size = end - start;
    if size.min() > 1.0 {
        size.product()
    } else {
        0.0
    }
}

/// A margin that moves its widget, however that is aligned, and leaves its size as it is.
fn shifted(margin: Thickness, by: Vec2) -> Thickness {
    Thickness {
        left: margin.left + by.x,
        top: margin.top + by.y,
        right: margin.right - by.x,
        bottom: margin.bottom - by.y,
    }
}
