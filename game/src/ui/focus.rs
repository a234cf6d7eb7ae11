//! Finding a screen's buttons by pointer, and moving between them by direction.
//! The engine's own focus follows only Tab, and knows neither pads nor touch.

use fyrox::gui::UiNode;

use super::{Action, Frame, Panel, Press, Screen};
use crate::prelude::*;

/// Straying sideways counts this many times as much as going ahead.
const SIDEWAYS_COST: f32 = 4.0;

impl Screen {
    fn buttons(&self) -> impl Iterator<Item = (Handle<UiNode>, &Panel)> {
        let panels = self
            .ui
            .nodes()
            .pair_iter()
            .filter_map(|(handle, widget)| Some((handle, widget.cast::<Panel>()?)));
        panels.filter(|(_, panel)| *panel.action != Action::None && panel.is_globally_visible())
    }

    /// The HUD's own buttons have keys and pad buttons of their own, and take no part in menus.
    /// Nor does one that cannot show the focus, such as a clear panel that takes a tap anywhere.
    fn menu_buttons(&self) -> impl Iterator<Item = (Handle<UiNode>, &Panel)> {
        self.buttons().filter(|(_, panel)| {
            panel.highlight.a > 0 && !matches!(*panel.action, Action::Skin | Action::Hold | Action::Pause)
        })
    }

    pub fn button_at(&self, pixel: Vec2) -> Option<Press> {
        innermost(self.buttons(), pixel).map(|(_, panel)| press(panel))
    }

    pub fn focused(&self) -> Option<Press> {
        self.menu_buttons().find(|(handle, _)| *handle == self.focus).map(|(_, panel)| press(panel))
    }

    pub fn hover(&mut self, pixel: Vec2) {
        let under = innermost(self.menu_buttons(), pixel);
        self.set_focus(under.map_or(self.focus, |(handle, _)| handle));
    }

    /// Updates the screen. If no button that is showing has the focus, it goes to the first with
    /// the earliest of the `preferred` actions, or else to the top left one.
    pub fn update_with_focus(&mut self, frame: &Frame, preferred: &[Action]) {
        self.update(frame);
        if self.focused().is_none() {
            let rank = |panel: &Panel| {
                let corner = panel.screen_position().map(|part| part as i32);
                (
                    preferred.iter().position(|action| *action == *panel.action).unwrap_or(usize::MAX),
                    corner.y,
                    corner.x,
                )
            };
            let first = self.menu_buttons().min_by_key(|(_, panel)| rank(panel));
            if let Some((button, _)) = first {
                self.set_focus(button);
                self.update(frame);
            }
        }
    }

    pub fn drop_focus(&mut self) {
        self.set_focus(Handle::NONE);
    }

    /// `direction` runs along one axis, with y up the screen.
    pub fn move_focus(&mut self, direction: Vec2) {
        let Ok(from) = self.ui.try_get_node(self.focus).map(|widget| widget.screen_bounds()) else { return };
        let ahead = Vec2::new(direction.x, -direction.y);
        let cost = |(handle, panel): (Handle<UiNode>, &Panel)| {
            let to = panel.screen_bounds();
            let offset = to.center() - from.center();
            let gap = offset.abs() - (to.size + from.size) / 2.0;
            let (gap_ahead, gap_aside) = (gap.dot(&ahead.abs()), gap.dot(&ahead.abs().yx()).max(0.0));
            // Left and right keep to the row, or very nearly.
            let is_ahead = offset.dot(&ahead) > 0.0
                && gap_ahead > -2.0
                && (ahead.x == 0.0 || gap_aside < from.h() / 4.0);
            is_ahead.then(|| (handle, gap_ahead + SIDEWAYS_COST * gap_aside + offset.norm() / 100.0))
        };
        let nearest = self.menu_buttons().filter_map(cost).min_by(|a, b| a.1.total_cmp(&b.1));
        self.set_focus(nearest.map_or(self.focus, |(handle, _)| handle));
    }

    fn set_focus(&mut self, button: Handle<UiNode>) {
        self.change_panel(self.focus, |live| live.has_focus = false);
        self.change_panel(button, |live| live.has_focus = true);
        self.focus = button;
    }
}

fn innermost<'a>(
    buttons: impl Iterator<Item = (Handle<UiNode>, &'a Panel)>,
    pixel: Vec2,
) -> Option<(Handle<UiNode>, &'a Panel)> {
    let under = buttons.filter(|(_, panel)| panel.screen_bounds().contains(pixel));
    under.min_by_key(|(_, panel)| panel.screen_bounds().size.product() as u32)
}

fn press(panel: &Panel) -> Press {
    Press { action: *panel.action, argument: panel.argument.trim().to_lowercase(), row: panel.live.row }
}
