//! Lays a screen out for the window, and has the engine draw it.
//!
//! The engine's widgets change only when they are sent a message and that has been polled. So an update
//! first sends all that the window and the texts call for, then polls, and only then lays out.

use fyrox::gui::{Thickness, UiUpdateSwitches, widget::WidgetMessage};

use super::Screen;
use crate::ui::{Layout, Viewport, layout::stretch, touch_targets};

impl Screen {
    /// Brings the layout and the drawing up to date.
    pub fn update(&mut self, viewport: &Viewport) {
        self.fit(viewport);
        self.refill_texts();

        self.take_messages();
        self.lay_out(viewport);
        // Some of the engine's widgets size their parts by message, once they are laid out themselves.
        if self.take_messages() {
            self.lay_out(viewport);
        }
    }

    /// Lets the widgets act on their messages, and says whether there were any.
    fn take_messages(&mut self) -> bool {
        let mut has_any = false;
        while self.ui.poll_message().is_some() {
            has_any = true;
        }
        has_any
    }

    fn lay_out(&mut self, viewport: &Viewport) {
        // The engine crops pictures to this size before it scales them.
        let size = viewport.size / viewport.scale().min(1.0);
        let no_animations = UiUpdateSwitches {
            node_overrides: Some(Default::default()),
        };
        self.ui.update(size, 0.0, &no_animations);
    }

    /// Suits the screen to a window's size and notch, and to the device in use.
    pub fn fit(&mut self, viewport: &Viewport) {
        if self.viewport == Some(*viewport) {
            return;
        }
        self.viewport = Some(*viewport);

        let scale = viewport.scale();
        let size = viewport.size / scale;
        stretch(&self.ui, &self.scroll.backdrops, size, scale);

        let layout = self.links::<Layout>();
        let [left, top, right, bottom] = viewport.insets.map(|pixels| pixels / scale);
        for handle in self.handles(&layout.safe) {
            let margin = Thickness {
                left,
                top,
                right,
                bottom: bottom + viewport.covered_below / scale,
            };
            self.ui.send(handle, WidgetMessage::Margin(margin));
        }

        self.scroll.window_height = size.y;
        self.scroll.top_inset = top;
        self.scroll.bottom_inset = bottom;
        self.scroll.reset(&self.ui);
        touch_targets::fit(&mut self.ui, viewport);
        for (widgets, is_shown) in layout.variants(viewport) {
            self.show(widgets, is_shown);
        }
    }
}
