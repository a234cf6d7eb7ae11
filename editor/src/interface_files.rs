//! Helps with editing `.ui` files.
//!
//! While one is open, the Create menu gains an Arcade submenu with our own widgets, and the preview is
//! scaled to show the whole screen.

use fyrox::{
    engine::ApplicationLoopController,
    gui::{menu::MenuItemMessage, message::UiMessage, widget::WidgetMessage},
};
use fyroxed_base::{Editor, menu::ui::UiMenu, plugin::EditorPlugin, ui_scene::UiScene};

#[derive(Default)]
pub struct InterfaceFiles {
    menu: Option<UiMenu>,
}

impl EditorPlugin for InterfaceFiles {
    /// Adds the submenu. The editor's own list lacks our widgets, since it is made before any game registers.
    fn on_start(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        let widgets = Default::default();
        arcade::editor::add_widgets(&widgets);
        let menu = UiMenu::new(&widgets, "Arcade", &mut ui.build_ctx());
        ui.send(
            editor.menu.create_entity_menu.menu,
            MenuItemMessage::AddItem(menu.menu),
        );
        self.menu = Some(menu);
    }

    fn on_scene_changed(&mut self, editor: &mut Editor) {
        let Some(menu) = &self.menu else {
            return;
        };
        let is_shown = open_interface(editor).is_some();
        let ui = editor.engine.user_interfaces.first();
        ui.send(menu.menu, WidgetMessage::Visibility(is_shown));
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let Some(menu) = &mut self.menu else {
            return;
        };
        let entry = editor.scenes.current_scene_entry_mut();
        if let Some(scene) = entry.controller.downcast_mut::<UiScene>() {
            menu.handle_ui_message(&editor.message_sender, message, scene, &entry.selection);
        }
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let Some(scene) = open_interface(editor) {
            arcade::editor::preview_interface(&scene.ui);
        }
    }
}

/// The file in the current tab, if it is a `.ui` file.
fn open_interface(editor: &Editor) -> Option<&UiScene> {
    let entry = editor.scenes.current_scene_entry_ref();
    entry.controller.downcast_ref()
}
