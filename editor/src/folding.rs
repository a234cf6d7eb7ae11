//! Keeps a quick double click on a row of a tree from hanging the editor.
//!
//! Selecting a row unfolds it, and a double click folds it. If both come in one update, the row and its
//! arrow tell each other of the two changes for ever. So the row is parted from its arrow until that
//! update is over.

use std::collections::HashMap;

use arcade::view::*;
use fyrox::{
    engine::ApplicationLoopController,
    gui::{
        check_box::{CheckBox, CheckBoxMessage},
        message::UiMessage,
        tree::{Tree, TreeMessage},
    },
};
use fyroxed_base::{Editor, plugin::EditorPlugin};

#[derive(Default)]
pub struct Folding {
    /// Whether each row has been told to unfold or to fold, in this update.
    orders: HashMap<Handle<UiNode>, bool>,
    /// Each row that has been told both, with its arrow.
    parted: Vec<(Handle<UiNode>, Handle<CheckBox>)>,
}

impl EditorPlugin for Folding {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let Some(&TreeMessage::Expand { expand, .. }) = message.data() else {
            return;
        };
        let row = message.destination();
        let earlier = self.orders.insert(row, expand);
        if earlier == Some(!expand)
            && let Some(tree) = tree_of(row, editor)
            && tree.expander.is_some()
        {
            self.parted.push((row, std::mem::take(&mut tree.expander)));
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        self.orders.clear();
        for (row, arrow) in self.parted.drain(..) {
            if let Some(tree) = tree_of(row, editor) {
                tree.expander = arrow;
                let state = CheckBoxMessage::Check(Some(tree.is_expanded));
                editor
                    .engine
                    .user_interfaces
                    .first()
                    .send_sync(arrow, state);
            }
        }
    }
}

fn tree_of(row: Handle<UiNode>, editor: &mut Editor) -> Option<&mut Tree> {
    let ui = editor.engine.user_interfaces.first_mut();
    ui.try_get_mut_of_type(row).ok()
}
