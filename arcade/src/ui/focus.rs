//! Finds a screen's buttons by pointer, and moves the focus between them by direction.
//!
//! The engine's own focus follows only Tab, and knows neither pads nor touch. Here a button is any
//! showing Panel with an action, and the focus is a flag on at most one of them.

use fyrox::core::math::Rect;

use super::{Action, Panel, Press, scroll::view_onto};
use crate::prelude::*;

/// Straying sideways counts this many times as much as going ahead.
const SIDEWAYS_COST: f32 = 4.0;
/// A button that overlaps the focused one by up to this many pixels is still ahead of it.
const OVERLAP: f32 = 2.0;

type FoundPanel<'a> = (Handle<UiNode>, &'a Panel);

pub(super) fn panels(ui: &UserInterface) -> impl Iterator<Item = FoundPanel<'_>> {
    ui.nodes()
        .pair_iter()
        .filter_map(|(handle, widget)| Some((handle, widget.cast::<Panel>()?)))
}

pub(super) fn buttons(ui: &UserInterface) -> impl Iterator<Item = FoundPanel<'_>> {
    panels(ui).filter(|(_, panel)| *panel.action != Action::None && panel.is_globally_visible())
}

/// The buttons that can take the focus. The HUD's own cannot, as they have keys and pad buttons of
/// their own. Nor can one that could not show it, such as a clear panel that takes a tap anywhere.
fn menu_buttons(ui: &UserInterface) -> impl Iterator<Item = FoundPanel<'_>> {
    buttons(ui).filter(|(_, panel)| {
        let is_hud_button = matches!(*panel.action, Action::Skin | Action::Hold | Action::Pause);
        panel.highlight.a > 0 && !is_hud_button
    })
}

/// What a click or a tap on this pixel presses.
pub fn button_at(ui: &UserInterface, pixel: Vec2) -> Option<Press> {
    innermost(buttons(ui), pixel).map(press)
}

/// How far along the button with this action a pixel is, from 0 at its left edge to 1 at its right.
pub fn share_along(ui: &UserInterface, action: Action, pixel: Vec2) -> Option<f32> {
    let (_, button) = buttons(ui).find(|(_, panel)| *panel.action == action)?;
    let bounds = button.screen_bounds();
    Some(((pixel.x - bounds.x()) / bounds.w().max(1.0)).clamp(0.0, 1.0))
}

/// What pressing the button that has the focus would do.
pub fn focused(ui: &UserInterface) -> Option<Press> {
    menu_buttons(ui)
        .find(|(_, panel)| panel.state.has_focus)
        .map(press)
}

/// Gives the focus to the button under the mouse, if there is one.
pub fn hover(ui: &mut UserInterface, pixel: Vec2) {
    if let Some((button, _)) = innermost(menu_buttons(ui), pixel) {
        give(ui, button);
    }
}

/// The first button with the earliest of the `preferred` actions, or else the top left one.
pub fn first(ui: &UserInterface, preferred: &[Action]) -> Option<Handle<UiNode>> {
    let rank = |(_, panel): &FoundPanel| {
        let preference = preferred.iter().position(|it| *it == *panel.action);
        let corner = panel.screen_position().map(|part| part as i32);
        (preference.unwrap_or(usize::MAX), corner.y, corner.x)
    };
    menu_buttons(ui).min_by_key(rank).map(|(button, _)| button)
}

/// The button that has this action, in this row.
pub fn find(ui: &UserInterface, action: Action, row: usize) -> Option<Handle<UiNode>> {
    menu_buttons(ui)
        .find(|(_, panel)| *panel.action == action && panel.state.row == row)
        .map(|(button, _)| button)
}

/// Moves the focus to the nearest button in a `direction` that runs along one axis, with y up.
pub fn step(ui: &mut UserInterface, direction: Vec2) {
    let Some((holder, panel)) = panels(ui).find(|(_, panel)| panel.state.has_focus) else {
        return;
    };
    let from = panel.screen_bounds();
    let is_in_list = view_onto(ui, holder).is_some();
    let ahead = Vec2::new(direction.x, -direction.y);

    let mut moves = Vec::new();
    for (button, panel) in menu_buttons(ui) {
        let to = panel.screen_bounds();
        let view = view_onto(ui, button);
        let is_out_of_view = view.is_some_and(|view| !view.contains(to.center()));
        if is_out_of_view && !is_in_list {
            continue;
        }
        if let Some(cost) = cost_of_step(from, to, ahead) {
            moves.push(Move {
                button,
                leaves_list: is_in_list && view.is_none(),
                cost,
            });
        }
    }

    // In a list that scrolls, the rows that are out of view come before the buttons round it.
    if moves.iter().any(|it| !it.leaves_list) {
        moves.retain(|it| !it.leaves_list);
    }
    if let Some(nearest) = moves.iter().min_by(|a, b| a.cost.total_cmp(&b.cost)) {
        give(ui, nearest.button);
    }
}

/// A button that the focus could move to.
struct Move {
    button: Handle<UiNode>,
    leaves_list: bool,
    cost: f32,
}

/// How far it is from one button to another, if that lies `ahead`.
fn cost_of_step(from: Rect<f32>, to: Rect<f32>, ahead: Vec2) -> Option<f32> {
    let offset = to.center() - from.center();
    let gap = offset.abs() - (to.size + from.size) / 2.0;
    let gap_ahead = gap.dot(&ahead.abs());
    let gap_aside = gap.dot(&ahead.abs().yx()).max(0.0);

    // Left and right keep to the row, or very nearly.
    let is_in_line = ahead.x == 0.0 || gap_aside < from.h() / 4.0;
    if offset.dot(&ahead) <= 0.0 || gap_ahead <= -OVERLAP || !is_in_line {
        return None;
    }
    // The distance between the centres only breaks ties.
    Some(gap_ahead + SIDEWAYS_COST * gap_aside + offset.norm() / 100.0)
}

/// Gives a button the focus. `Handle::NONE` gives it to no button.
pub fn give(ui: &mut UserInterface, button: Handle<UiNode>) {
    let holder = panels(ui).find(|(_, panel)| panel.state.has_focus);
    if let Some((holder, _)) = holder {
        Panel::change(ui, holder, |state| state.has_focus = false);
    }
    Panel::change(ui, button, |state| state.has_focus = true);
}

/// The smallest of the buttons that are in view under a pixel.
fn innermost<'a>(
    buttons: impl Iterator<Item = FoundPanel<'a>>,
    pixel: Vec2,
) -> Option<FoundPanel<'a>> {
    buttons
        .filter(|(_, panel)| panel.screen_bounds().contains(pixel))
        .filter(|(_, panel)| panel.state.crop.is_none_or(|crop| crop.contains(pixel)))
        .min_by_key(|(_, panel)| panel.screen_bounds().size.product() as u32)
}

fn press((_, panel): FoundPanel) -> Press {
    Press {
        action: *panel.action,
        argument: panel.argument.trim().to_lowercase(),
        row: panel.state.row,
        is_backdrop: panel.highlight.a == 0,
    }
}
