//! Finding a screen's buttons by pointer, and moving between them by direction.
//! The engine's own focus follows only Tab, and knows neither pads nor touch.

use super::{Action, Panel, Press};
use crate::prelude::*;

/// Straying sideways counts this many times as much as going ahead.
const SIDEWAYS_COST: f32 = 4.0;

type Button<'a> = (Handle<UiNode>, &'a Panel);

pub(super) fn panels(ui: &UserInterface) -> impl Iterator<Item = Button<'_>> {
    ui.nodes()
        .pair_iter()
        .filter_map(|(handle, widget)| Some((handle, widget.cast::<Panel>()?)))
}

pub(super) fn buttons(ui: &UserInterface) -> impl Iterator<Item = Button<'_>> {
    panels(ui).filter(|(_, panel)| *panel.action != Action::None && panel.is_globally_visible())
}

/// The HUD's own buttons have keys and pad buttons of their own, and take no part in menus.
/// Nor does one that cannot show the focus, such as a clear panel that takes a tap anywhere.
fn menu_buttons(ui: &UserInterface) -> impl Iterator<Item = Button<'_>> {
    let is_hud_button =
        |panel: &Panel| matches!(*panel.action, Action::Skin | Action::Hold | Action::Pause);
    buttons(ui).filter(move |(_, panel)| panel.highlight.a > 0 && !is_hud_button(panel))
}

pub fn button_at(ui: &UserInterface, pixel: Vec2) -> Option<Press> {
    innermost(buttons(ui), pixel).map(press)
}

/// How far along the button with this action a pixel is, from 0 at its left edge to 1 at its right.
pub fn share_along(ui: &UserInterface, action: Action, pixel: Vec2) -> Option<f32> {
    let bounds = buttons(ui)
        .find(|(_, panel)| *panel.action == action)?
        .1
        .screen_bounds();
    Some(((pixel.x - bounds.x()) / bounds.w().max(1.0)).clamp(0.0, 1.0))
}

pub fn focused(ui: &UserInterface) -> Option<Press> {
    menu_buttons(ui)
        .find(|(_, panel)| panel.state.has_focus)
        .map(press)
}

pub fn hover(ui: &mut UserInterface, pixel: Vec2) {
    if let Some((button, _)) = innermost(menu_buttons(ui), pixel) {
        give(ui, button);
    }
}

/// The first button with the earliest of the `preferred` actions, or else the top left one.
pub fn first(ui: &UserInterface, preferred: &[Action]) -> Option<Handle<UiNode>> {
    let rank = |(_, panel): &Button| {
        let corner = panel.screen_position().map(|part| part as i32);
        (
            preferred
                .iter()
                .position(|action| *action == *panel.action)
                .unwrap_or(usize::MAX),
            corner.y,
            corner.x,
        )
    };
    menu_buttons(ui).min_by_key(rank).map(|(button, _)| button)
}

/// `direction` runs along one axis, with y up the screen.
pub fn step(ui: &mut UserInterface, direction: Vec2) {
    let Some((_, from)) = panels(ui).find(|(_, panel)| panel.state.has_focus) else {
        return;
    };
    let (from, ahead) = (from.screen_bounds(), Vec2::new(direction.x, -direction.y));
    let cost = |(handle, panel): Button| {
        let to = panel.screen_bounds();
        let offset = to.center() - from.center();
        let gap = offset.abs() - (to.size + from.size) / 2.0;
        let (gap_ahead, gap_aside) = (gap.dot(&ahead.abs()), gap.dot(&ahead.abs().yx()).max(0.0));
        // Left and right keep to the row, or very nearly.
        let is_in_line = ahead.x == 0.0 || gap_aside < from.h() / 4.0;
        let is_ahead = offset.dot(&ahead) > 0.0 && gap_ahead > -2.0 && is_in_line;
        is_ahead.then(|| {
            (
                handle,
                gap_ahead + SIDEWAYS_COST * gap_aside + offset.norm() / 100.0,
            )
        })
    };
    if let Some((nearest, _)) = menu_buttons(ui)
        .filter_map(cost)
        .min_by(|a, b| a.1.total_cmp(&b.1))
    {
        give(ui, nearest);
    }
}

/// `Handle::NONE` gives it to no button.
pub fn give(ui: &mut UserInterface, button: Handle<UiNode>) {
    let holder = panels(ui)
        .find(|(_, panel)| panel.state.has_focus)
        .map(|(holder, _)| holder);
    Panel::change(ui, holder.unwrap_or_default(), |state| {
        state.has_focus = false
    });
    Panel::change(ui, button, |state| state.has_focus = true);
}

fn innermost<'a>(buttons: impl Iterator<Item = Button<'a>>, pixel: Vec2) -> Option<Button<'a>> {
    let under = buttons.filter(|(_, panel)| panel.screen_bounds().contains(pixel));
    under.min_by_key(|(_, panel)| panel.screen_bounds().size.product() as u32)
}

fn press((_, panel): Button) -> Press {
    Press {
        action: *panel.action,
        argument: panel.argument.trim().to_lowercase(),
        row: panel.state.row,
        is_backdrop: panel.highlight.a == 0,
    }
}
