//! Lets a screen that is too tall for the window move up and down.

use fyrox::gui::widget::WidgetMessage;

use super::focus;
use crate::prelude::*;

/// Room under the lowest button, and round one that has the focus, in interface units.
const CLEARANCE: f32 = 20.0;

/// The widgets that fill the window are made taller than it, and shifted. All is in interface units.
#[derive(Default)]
pub struct Scroll {
    pub backdrops: Widgets,
    pub height: f32,
    pub insets: [f32; 4],
    excess: f32,
    offset: f32,
}

impl Scroll {
    pub fn of(backdrops: Widgets) -> Self {
        Self {
            backdrops,
            ..Self::default()
        }
    }

    pub fn reset(&mut self, ui: &UserInterface) {
        if self.excess > 0.0 {
            (self.excess, self.offset) = (0.0, 0.0);
            self.apply(ui);
        }
    }

    /// Says whether anything moved.
    pub fn by(&mut self, ui: &UserInterface, distance: f32) -> bool {
        let offset = (self.offset + distance).clamp(0.0, self.excess);
        let has_moved = std::mem::replace(&mut self.offset, offset) != offset;
        if has_moved {
            self.apply(ui);
        }
        has_moved
    }

    /// Makes room for the buttons that the last layout left below the window, and says whether there were any.
    pub fn make_room(&mut self, ui: &UserInterface, scale: f32) -> bool {
        let buttons = focus::buttons(ui).filter(|(_, panel)| panel.highlight.a > 0);
        let lowest = buttons
            .map(|(_, panel)| panel.screen_bounds().right_bottom_corner().y / scale)
            .fold(0.0, f32::max);
        let lacking = lowest + self.offset - self.excess - (self.height - self.insets[3]);
        let is_needed =
            lacking > 1.0 && !self.backdrops.is_empty() && self.excess < 10.0 * self.height;
        if is_needed {
            self.excess += lacking + CLEARANCE;
            self.apply(ui);
        }
        is_needed
    }

    pub fn show_focus(&mut self, ui: &UserInterface, scale: f32) {
        let Some((_, button)) = focus::buttons(ui).find(|(_, panel)| panel.state.has_focus) else {
            return;
        };
        let (top, size) = (
            button.screen_bounds().y() / scale,
            button.screen_bounds().h() / scale,
        );
        let (above, below) = (
            top - self.insets[1] - 4.0 * CLEARANCE,
            top + size + CLEARANCE + self.insets[3] - self.height,
        );
        self.by(ui, above.min(0.0) + below.max(0.0));
    }

    fn apply(&self, ui: &UserInterface) {
        for &backdrop in &self.backdrops {
            ui.send_many(
                backdrop,
                [
                    WidgetMessage::Height(self.height + self.excess),
                    WidgetMessage::DesiredPosition(Vec2::new(0.0, -self.offset)),
                ],
            );
        }
    }
}
