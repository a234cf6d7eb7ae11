//! Keeps a click on a node's fold arrow from selecting that node.
//!
//! Selecting a node unfolds it as the mouse button goes down, and the arrow would fold it again as it comes up.

use arcade::view::*;
use fyrox::{
    engine::ApplicationLoopController,
    gui::{
        message::{MessageDirection, UiMessage},
        tree::{Tree, TreeRoot, TreeRootMessage},
        widget::WidgetMessage,
    },
};
use fyroxed_base::{Editor, plugin::EditorPlugin};

use crate::widgets;

#[derive(Default)]
pub struct FoldArrows {
    /// The tree in which an arrow has been pressed in this update, and the rows that were selected in it.
    pressed: Option<(Handle<UiNode>, Vec<Handle<Tree>>)>,
}

impl EditorPlugin for FoldArrows {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first();
        let widget = message.destination();
        if let Some(WidgetMessage::MouseDown { .. }) = message.data()
            && is_in_arrow(widget, editor)
            && let Some((tree, root)) = ui.find_component_up::<TreeRoot>(widget)
        {
            self.pressed = Some((tree, root.selected.clone()));
        } else if let Some(TreeRootMessage::Select(_)) = message.data()
            && message.direction() == MessageDirection::FromWidget
            && let Some((tree, rows)) = self.pressed.take_if(|(tree, _)| *tree == widget)
        {
            widgets::swallow(message);
            ui.send_sync(tree, TreeRootMessage::Select(rows));
        }
    }

    fn on_post_update(&mut self, _: &mut Editor, _: ApplicationLoopController) {
        self.pressed = None;
    }
}

/// Whether a widget is the arrow of a row of the World Viewer, or a part of one.
fn is_in_arrow(widget: Handle<UiNode>, editor: &Editor) -> bool {
    let ui = editor.engine.user_interfaces.first();
    let Some((_, row)) = ui.find_component_up::<Tree>(widget) else {
        return false;
    };
    let is_arrow = widget == row.expander || ui.is_node_child_of(widget, row.expander);
    is_arrow && ui.is_node_child_of(widget, editor.world_viewer.window)
}
