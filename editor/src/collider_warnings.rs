//! Has the World Viewer's warning triangle on a collider say what our games need of one.
//!
//! The editor gives a triangle to every collider that has no rigid body, and ours need none. So it is
//! hidden, unless the rules cannot read the collider's shape.

use arcade::view::*;
use fyrox::{
    engine::ApplicationLoopController,
    gui::{utils::make_simple_tooltip, widget::WidgetMessage},
    scene::collider::Collider,
};
use fyroxed_base::{Editor, plugin::EditorPlugin, scene::GameScene, world::item::SceneItem};

#[derive(Default)]
pub struct ColliderWarnings {
    /// Whether the scene has changed since the triangles were last seen to.
    is_due: bool,
}

impl EditorPlugin for ColliderWarnings {
    fn on_sync_to_model(&mut self, _: &mut Editor) {
        self.is_due = true;
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let entry = editor.scenes.current_scene_entry_ref();
        let Some(edited) = entry.controller.downcast_ref::<GameScene>() else {
            return;
        };
        if !std::mem::take(&mut self.is_due) {
            return;
        }
        let graph = &editor.engine.scenes[edited.scene].graph;
        let ui = editor.engine.user_interfaces.first_mut();

        let mut triangles = Vec::new();
        for (_, widget) in ui.traverse_iter(editor.world_viewer.window) {
            if let Some(row) = widget.cast::<SceneItem>()
                && let Ok(node) = graph.try_get_node(row.entity_handle.into())
                && let Some(collider) = node.cast::<Collider>()
                && row.warning_icon.is_some()
            {
                triangles.push((row.warning_icon, Volume::of(graph, collider).err()));
            }
        }
        for (triangle, problem) in triangles {
            ui.send(triangle, WidgetMessage::Visibility(problem.is_some()));
            if let Some(problem) = problem {
                let tooltip = make_simple_tooltip(&mut ui.build_ctx(), problem);
                ui.send(triangle, WidgetMessage::Tooltip(Some(tooltip)));
            }
        }
    }
}
