//! For `.ui` files: a menu that creates our widgets, and a preview that shows the whole screen.

use arcade::ArcadePlugin;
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
    /// The editor builds its own Create menu before any game has registered its widgets.
    fn on_start(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        let menu = UiMenu::new(&ArcadePlugin::widgets(), "Arcade", &mut ui.build_ctx());
        ui.send(
            editor.menu.create_entity_menu.menu,
            MenuItemMessage::AddItem(menu.menu),
        );
        self.menu = Some(menu);
    }

    fn on_scene_changed(&mut self, editor: &mut Editor) {
        let is_interface = editor
            .scenes
            .current_scene_entry_ref()
            .controller
            .downcast_ref::<UiScene>()
            .is_some();
        if let Some(menu) = &self.menu {
            editor
                .engine
                .user_interfaces
                .first()
                .send(menu.menu, WidgetMessage::Visibility(is_interface));
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let entry = editor.scenes.current_scene_entry_mut();
        if let (Some(menu), Some(scene)) =
            (&mut self.menu, entry.controller.downcast_mut::<UiScene>())
        {
            menu.handle_ui_message(&editor.message_sender, message, scene, &entry.selection);
        }
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        editor
            .scenes
            .current_scene_entry_ref()
            .controller
            .downcast_ref::<UiScene>()
            .inspect(|scene| ArcadePlugin::preview_interface(&scene.ui));
    }
}
