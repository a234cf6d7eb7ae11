//! Makes a button of any widget, such as the engine's Button or Image, which has no field for an action.

use fyrox::gui::widget::WidgetBuilder;

use super::{Action, Layout, Panel};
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

/// Every button in a file that is not in use yet, whether it is a Panel or a linked widget.
#[cfg(not(target_arch = "wasm32"))]
pub fn buttons_of(ui: &UserInterface) -> Vec<ButtonLink> {
    let mut buttons = super::layout::links_of::<Layout>(ui).buttons;
    for (handle, widget) in ui.pair_iter() {
        if let Some(panel) = widget.cast::<Panel>() {
            buttons.push(ButtonLink {
                widget: handle,
                action: *panel.action,
                argument: panel.argument.to_string(),
                highlight: *panel.highlight,
            });
        }
    }
    buttons
}

/// Lets `change` see the action of each button in such a file, and change its argument.
pub fn change_arguments(ui: &mut UserInterface, change: &mut dyn FnMut(Action, &mut String)) {
    for widget in ui.linear_iter_mut() {
        if let Some(panel) = widget.cast_mut::<Panel>() {
            change(*panel.action, panel.argument.get_value_mut_silent());
        }
    }

    let Some(links) = ui.user_data.value_mut() else {
        return;
    };
    links.fields_mut(&mut |fields| {
        for field in fields {
            let value = field.value.field_value_as_any_mut();
            if let Some(layout) = value.downcast_mut::<Layout>() {
                for button in &mut layout.buttons {
                    change(button.action, &mut button.argument);
                }
            }
        }
    });
}
