//! Saves what the designer has typed, even if the cursor is still in its field.
//!
//! A field's value reaches the scene through several messages. So a save is asked for only at the end of
//! an update, when those have all been handled.

use fyrox::{
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::{message::UiMessage, text::TextMessage, text_box::TextBox},
};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin, scene::container::EditorSceneEntry};

use crate::{waking::wake, widgets::pressed_key};

/// Makes the keys that save work in a field, which would swallow them.
#[derive(Default)]
pub struct SaveKeys {
    due: Option<Scope>,
}

enum Scope {
    ThisScene,
    AllScenes,
}

impl EditorPlugin for SaveKeys {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let Some(key) = pressed_key(message, editor) else {
            return;
        };
        let bindings = &editor.settings.key_bindings;
        let scope = if key == bindings.save_scene {
            Scope::ThisScene
        } else if key == bindings.save_all_scenes {
            Scope::AllScenes
        } else {
            return;
        };
        if take_typed_value(message, editor) {
            self.due = Some(scope);
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let tab = editor.scenes.current_scene_entry_ref();
        let message = match (self.due.take(), tab.path.clone()) {
            (None, _) => return,
            (Some(Scope::AllScenes), _) => Message::SaveAllScenes,
            (Some(Scope::ThisScene), Some(path)) => Message::SaveScene { id: tab.id, path },
            (Some(Scope::ThisScene), None) => Message::OpenSaveSceneDialog {
                default_file_info: tab.default_file_info(),
            },
        };
        editor.message_sender.send(message);
        wake();
    }
}

/// Does what Enter does in the field that a key has gone to. Says whether it has gone to one.
pub fn take_typed_value(key_press: &UiMessage, editor: &Editor) -> bool {
    let ui = editor.engine.user_interfaces.first();
    let Ok(field) = ui.try_get_of_type::<TextBox>(key_press.destination()) else {
        return false;
    };
    ui.post(key_press.destination(), TextMessage::Text(field.text()));
    true
}

/// An errand that has to wait until every changed scene has been saved.
pub struct AfterSaving<T> {
    errand: Option<T>,
    has_asked: bool,
}

impl<T> Default for AfterSaving<T> {
    fn default() -> Self {
        Self {
            errand: None,
            has_asked: false,
        }
    }
}

impl<T> AfterSaving<T> {
    pub fn plan(&mut self, errand: T) {
        self.errand = Some(errand);
        self.has_asked = false;
    }

    /// Call it at the end of each update. It gives the errand once, unless a save has failed, which the
    /// editor itself tells of.
    pub fn take_when_saved(&mut self, editor: &Editor) -> Option<T> {
        self.errand.as_ref()?;
        let is_unsaved = |tab: &&EditorSceneEntry| tab.has_unsaved_changes && tab.path.is_some();
        let mut unsaved = editor.scenes.iter().filter(is_unsaved).peekable();
        if unsaved.peek().is_none() {
            return self.errand.take();
        }
        if self.has_asked {
            self.errand = None;
            return None;
        }

        self.has_asked = true;
        for tab in unsaved {
            let path = tab.path.clone()?;
            let save = Message::SaveScene { id: tab.id, path };
            editor.message_sender.send(save);
        }
        wake();
        None
    }
}
