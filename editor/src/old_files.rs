//! Gives a file of an earlier release its links as it opens, before the designer can rename anything.

use arcade::ArcadePlugin;
use fyroxed_base::{Editor, plugin::EditorPlugin, scene::GameScene, ui_scene::UiScene};

pub struct OldFiles;

impl EditorPlugin for OldFiles {
    fn on_scene_changed(&mut self, editor: &mut Editor) {
        let entry = editor.scenes.current_scene_entry_mut();
        let path = entry
            .path
            .as_deref()
            .unwrap_or("".as_ref())
            .to_string_lossy()
            .replace('\\', "/");
        if let Some(GameScene {
            scene,
            scene_content_root: root,
            ..
        }) = entry.controller.downcast_ref()
        {
            entry.has_unsaved_changes |=
                ArcadePlugin::migrate_scene(&path, &mut editor.engine.scenes[*scene].graph, *root);
        } else if let Some(UiScene { ui, .. }) = entry.controller.downcast_mut() {
            entry.has_unsaved_changes |= ArcadePlugin::migrate_interface(&path, ui);
        }
    }
}
