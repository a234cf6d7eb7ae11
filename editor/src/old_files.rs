//! Brings a scene or `.ui` file of an earlier release up to date as it opens.
//!
//! Old files found their nodes by name, so this must happen before the designer can rename anything.
//! A file that has been changed is marked as unsaved.

use arcade::migration::{self, OldScene};
use fyroxed_base::{Editor, plugin::EditorPlugin, scene::GameScene, ui_scene::UiScene};

pub struct OldFiles;

impl EditorPlugin for OldFiles {
    fn on_scene_changed(&mut self, editor: &mut Editor) {
        let entry = editor.scenes.current_scene_entry_mut();
        // This is called at each change of tab too, and by then the scene may be newer than its file.
        if entry.has_unsaved_changes {
            return;
        }
        let path = match &entry.path {
            Some(path) => path.to_string_lossy().replace('\\', "/"),
            None => String::new(),
        };

        let is_changed = if let Some(edited) = entry.controller.downcast_ref::<GameScene>() {
            let graph = &mut editor.engine.scenes[edited.scene].graph;
            let old = OldScene {
                path: &path,
                bytes: &std::fs::read(&path).unwrap_or_default(),
                graph,
                root: edited.scene_content_root,
            };
            migration::scene(&game::REGISTRY, old)
        } else if let Some(edited) = entry.controller.downcast_mut::<UiScene>() {
            let old = migration::OldInterface {
                path: &path,
                bytes: &std::fs::read(&path).unwrap_or_default(),
                interface: &mut edited.ui,
            };
            migration::interface(&game::REGISTRY, old)
        } else {
            false
        };
        if is_changed {
            entry.has_unsaved_changes = true;
        }
    }
}
