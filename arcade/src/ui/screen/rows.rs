//! Repeats a widget, to make a list of as many rows as there are things to show.
//!
//! The file has the widget once, as a hidden *pattern*. Its copies are made when they are first needed,
//! and from then on are only shown and hidden.

use fyrox::gui::{Thickness, widget::WidgetMessage};

use super::Screen;
use crate::{
    prelude::*,
    ui::{Panel, touch_targets},
};

impl Screen {
    /// Shows `count` copies of the pattern in its place.
    pub fn rows(&mut self, pattern: &Widgets, count: usize) {
        for row in 0..self.repeat(pattern, count) {
            self.show((pattern, row), row < count);
        }
    }

    /// Has the list keep room for `count` rows of the pattern even while it shows fewer, so that the page
    /// keeps its size and its buttons stay under the pointer.
    pub fn reserve_rows(&mut self, pattern: &Widgets, count: usize) {
        let first_row = self.handles((pattern, 0)).first().copied();
        self.scroll.reserved_rows = first_row.map(|row| (row, count));
    }

    /// Has the list keep one height whatever it holds, so that the page's buttons stay under the pointer.
    pub fn take_full_height(&mut self, is_full: bool) {
        self.scroll.takes_full_height = is_full;
    }

    /// Hides the pattern, makes sure that it has at least `count` copies, and returns how many it has.
    pub fn repeat(&mut self, pattern: &Widgets, count: usize) -> usize {
        let mut most = count;
        for &original in pattern {
            let Ok(widget) = self.ui.try_get_node(original) else {
                continue;
            };
            if widget.visibility() {
                self.ui.send(original, WidgetMessage::Visibility(false));
            }

            let made = self.copies.get(&original).map_or(0, Vec::len);
            for row in made..count {
                self.add_row(original, row);
            }
            if made < count
                && let Some(viewport) = self.viewport
            {
                touch_targets::fit(&mut self.ui, &viewport);
            }
            most = most.max(made);
        }
        most
    }

    fn add_row(&mut self, original: Handle<UiNode>, row: usize) {
        let parent = self.ui.node(original).parent();
        let copy = self.ui.copy_node(original);
        self.ui.link_nodes(copy, parent, false);

        let parts: Widgets = self.ui.traverse_handle_iter(original).collect();
        let copies: Widgets = self.ui.traverse_handle_iter(copy).collect();
        for (part, its_copy) in parts.into_iter().zip(copies) {
            self.copies.entry(part).or_default().push(its_copy);
            self.adopt(its_copy);
            self.copy_template(part, its_copy, row);
            Panel::change(&mut self.ui, its_copy, |state| state.row = row);
        }
    }

    /// Shows a copy of the pattern at each of these shares of its parent's width. Call `update` first.
    pub fn spread(&mut self, pattern: &Widgets, shares: &[f32]) {
        self.rows(pattern, shares.len());
        for (row, share) in shares.iter().enumerate() {
            for widget in self.widgets((pattern, row)) {
                let parent_width = self.ui.node(widget.parent()).actual_local_size().x;
                let own_width = widget.actual_local_size().x.max(widget.width());
                let margin = Thickness {
                    left: ((parent_width - own_width) * share).round(),
                    ..widget.margin()
                };
                if margin != widget.margin() {
                    self.ui.send(widget.handle(), WidgetMessage::Margin(margin));
                }
            }
        }
    }
}
