//! A screen as a menu: one of its buttons has the focus, and it scrolls to keep that one in view.

use super::Screen;
use crate::{
    prelude::*,
    ui::{Action, Viewport, focus},
};

/// A screen that still does not fit the window after this many layouts is left as it is.
const MOST_FITTINGS: usize = 8;

impl Screen {
    /// The row of the button that has the focus, if it has this action.
    pub fn focused_row(&self, action: Action) -> Option<usize> {
        match focus::focused(&self.ui) {
            Some(press) if press.action == action => Some(press.row),
            _ => None,
        }
    }

    /// Has the screen start afresh: at its top, with the focus on its preferred button.
    pub fn drop_focus(&mut self) {
        focus::give(&mut self.ui, Handle::NONE);
        self.scroll.reset(&self.ui);
    }

    /// At the next `update_with_focus`, gives the focus to the button with this action in this row.
    pub fn focus_on(&mut self, action: Action, row: usize) {
        self.wanted_focus = Some((action, row));
    }

    /// Moves the focus in a `direction` that runs along one axis, with y up the screen.
    pub fn move_focus(&mut self, direction: Vec2) {
        focus::step(&mut self.ui, direction);
        let scale = self.scale();
        self.scroll.show_focus(&self.ui, scale);
    }

    /// Scrolls towards the end, and says whether anything moved.
    pub fn scroll(&mut self, pixels: f32) -> bool {
        let distance = pixels / self.scale();
        self.scroll.move_by(&self.ui, distance)
    }

    /// Updates a menu. If no showing button has the focus, a `preferred` one gets it.
    pub fn update_with_focus(&mut self, viewport: &Viewport, preferred: &[Action]) {
        self.update(viewport);
        for _ in 0..MOST_FITTINGS {
            if !self.scroll.make_room(&self.ui, viewport.scale()) {
                break;
            }
            self.update(viewport);
        }

        let mut button = None;
        if let Some((action, row)) = self.wanted_focus.take() {
            button = focus::find(&self.ui, action, row);
        }
        if button.is_none() && focus::focused(&self.ui).is_none() {
            button = focus::first(&self.ui, preferred);
        }
        if let Some(button) = button {
            focus::give(&mut self.ui, button);
            self.scroll.show_focus(&self.ui, viewport.scale());
            self.update(viewport);
        }

        if self.scroll.crop(&mut self.ui) {
            self.update(viewport);
        }
    }
}
