//! Makes a button of any widget, such as the engine's Button or Image, which has no field for an action.

use fyrox::gui::widget::WidgetBuilder;

use super::{Action, Panel};
use crate::prelude::*;

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "5e0c8a71-2f64-4b9d-a3c5-81d7f6b0e942")]
#[visit(optional)]
pub struct ButtonLink {
    /// The Button, Image or other widget.
    pub widget: Handle<UiNode>,
    /// What pressing it does.
    pub action: Action,
    /// What the action applies to, as for a Panel.
    pub argument: String,
    /// The colour of its outline while it has the focus.
    pub highlight: Color,
}

impl ButtonLink {
    /// Lays a clear Panel over the widget, which keys, pads and fingers can then reach like any other.
    pub fn cover(&self, ui: &mut UserInterface) {
        if !ui.is_valid_handle(self.widget) {
            return;
        }
        let mut cover = Panel::clear(WidgetBuilder::new().build(&ui.build_ctx()));
        *cover.highlight = self.highlight;
        *cover.border_width = 1.0;
        *cover.action = self.action;
        *cover.argument = self.argument.clone();

        let cover = ui.add_node(UiNode::new(cover));
        ui.link_nodes(cover, self.widget, false);
    }
}
