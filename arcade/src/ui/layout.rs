//! Fits a `.ui` file to the window.
//!
//! Each such file keeps a struct of links as its User Data. A link is a list of widgets that the designer
//! has picked, such as those that show only in a narrow window. `Layout` is the part that every file has.
//!
//! The engine's interface knows nothing of pixel density, so the whole of it is scaled, and the
//! widgets at its top are stretched to fill the window at that scale.

use std::any::Any;

use fyrox::{core::algebra::Matrix3, gui::widget::WidgetMessage};

use super::{Viewport, buttons::ButtonLink, viewport::TIGHTEST};
use crate::prelude::*;

/// The links that every screen has.
#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct Layout {
    /// Kept clear of a phone's notch.
    pub(super) safe: Widgets,
    /// Shown in a wide window.
    wide: Widgets,
    /// Shown in a narrow window.
    narrow: Widgets,
    /// Shown on the desktop.
    desktop: Widgets,
    /// Shown in a browser.
    browser: Widgets,
    /// Shown while a finger is in use.
    touch: Widgets,
    /// Shown while keys, a pad or a mouse are in use.
    not_touch: Widgets,
    /// Scrolls if the window is too low, while the rest stays in view. Only one may show at a time. With
    /// none, it is the last WrapPanel above the row of the Back button, or else the whole screen.
    pub(super) scrolls: Widgets,
    /// Gives the engine's Buttons, or any other widgets, something to do.
    pub(super) buttons: Vec<ButtonLink>,
}

impl Layout {
    /// The widgets that show only in some windows, each with whether it shows in this one.
    pub(super) fn variants(&self, viewport: &Viewport) -> [(&Widgets, bool); 6] {
        [
            (&self.touch, viewport.is_touch),
            (&self.not_touch, !viewport.is_touch),
            (&self.narrow, viewport.is_narrow()),
            (&self.wide, !viewport.is_narrow()),
            (&self.desktop, !viewport.is_browser),
            (&self.browser, viewport.is_browser),
        ]
    }
}

/// A copy of the links of type `T`, which is either a field of the file's User Data or the whole of it.
/// Loading has checked that they are there, so the empty default is only a fallback.
pub(super) fn links_of<T: Any + Clone + Default>(ui: &UserInterface) -> T {
    let Some(links) = ui.user_data.value_ref() else {
        return T::default();
    };
    let as_wanted = |part: &dyn FieldValue| part.field_value_as_any_ref().downcast_ref().cloned();

    let mut group = None;
    links.fields_ref(&mut |fields| {
        group = fields.iter().find_map(|field| as_wanted(field.value));
    });
    group.or_else(|| as_wanted(links)).unwrap_or_default()
}

/// The widgets that are to fill the window: those at the top that hold others, unless they are
/// narrower than any window. A widget with no set width has NaN for one, and so does not count as small.
pub(super) fn backdrops(ui: &UserInterface) -> Widgets {
    let mut backdrops = Widgets::new();
    for &handle in ui.node(ui.root()).children() {
        let widget = ui.node(handle);
        let is_small = widget.width() < TIGHTEST.short;
        if !widget.children().is_empty() && !is_small {
            backdrops.push(handle);
        }
    }
    backdrops
}

/// Scales the whole screen, and gives its backdrops this `size` in interface units.
pub(super) fn stretch(ui: &UserInterface, backdrops: &Widgets, size: Vec2, scale: f32) {
    let scaling = Matrix3::new_scaling(scale);
    ui.send(ui.root(), WidgetMessage::RenderTransform(scaling));
    for &backdrop in backdrops {
        ui.send(backdrop, WidgetMessage::Width(size.x));
        ui.send(backdrop, WidgetMessage::Height(size.y));
    }
}
