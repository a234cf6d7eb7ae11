//! Keeps keys such as Ctrl+S and Ctrl+Z working once a menu or a dialog has closed.
//!
//! The engine leaves the focus on the widget that was last clicked, and drops every key while that
//! widget is hidden or gone. So the focus is handed back to the editor as a whole.

use fyrox::{
    core::pool::Handle,
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::{
        UiNode, UserInterface,
        message::{MessageDirection, UiMessage},
        widget::WidgetMessage,
    },
};
use fyroxed_base::{Editor, plugin::EditorPlugin};

use crate::waking::wake;

#[derive(Default)]
pub struct KeyFocus {
    /// The widget that keys go to. The engine tells of each change, but has no way to ask.
    focused: Option<Handle<UiNode>>,
}

impl EditorPlugin for KeyFocus {
    fn on_ui_message(&mut self, message: &mut UiMessage, _: &mut Editor) {
        if let Some(WidgetMessage::Focus) = message.data()
            && message.direction() == MessageDirection::FromWidget
        {
            self.focused = Some(message.destination());
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let ui = editor.engine.user_interfaces.first();
        let lost = self.focused.take_if(|widget| !is_shown(*widget, ui));
        if lost.is_some() {
            ui.send(ui.root(), WidgetMessage::Focus);
            wake();
        }
    }
}

/// The engine's own answer is a frame late, and so would call a dialog that has just opened hidden.
fn is_shown(widget: Handle<UiNode>, ui: &UserInterface) -> bool {
    let Ok(node) = ui.try_get_node(widget) else {
        return false;
    };
    node.visibility() && (node.parent().is_none() || is_shown(node.parent(), ui))
}
