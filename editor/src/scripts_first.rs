//! Readies the inspector for a newly selected node: its scripts, which lie a screenful down, come
//! into view, and its curves are zoomed to fit.

use fyrox::{
    core::pool::Handle,
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::{
        UiNode, UserInterface,
        curve::{CurveEditor, CurveEditorMessage},
        inspector::Inspector,
        scroll_viewer::{ScrollViewer, ScrollViewerMessage},
        text::Text,
    },
};
use fyroxed_base::{
    Editor, Message, plugin::EditorPlugin, plugins::inspector::InspectorPlugin, scene::GameScene,
};

/// The inspector takes this many updates to be rebuilt and laid out, so it is readied again after each.
const SETTLING_UPDATES: u32 = 6;

#[derive(Default)]
pub struct ScriptsFirst {
    updates_left: u32,
}

impl EditorPlugin for ScriptsFirst {
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        let Message::SelectionChanged { .. } = message else {
            return;
        };
        let Some(plugin) = editor.plugins.try_get::<InspectorPlugin>() else {
            return;
        };

        // Unless it starts afresh, the inspector keeps the last node's script name. A message would
        // come too late: the old fields would first be refilled, and their parts left loose on screen.
        let ui = editor.engine.user_interfaces.first_mut();
        ui[plugin.inspector].context = Default::default();
        self.updates_left = SETTLING_UPDATES;
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if self.updates_left == 0 {
            return;
        }
        self.updates_left -= 1;

        if let Some(plugin) = editor.plugins.try_get::<InspectorPlugin>()
            && let Some(has_scripts) = selected_node_has_scripts(editor)
        {
            let ui = editor.engine.user_interfaces.first();
            ready_inspector(ui, plugin.inspector, has_scripts);
        }
    }
}

/// Whether the selected node has any script. It is `None` if the selection is not a node of a scene.
fn selected_node_has_scripts(editor: &Editor) -> Option<bool> {
    let entry = editor.scenes.current_scene_entry_ref();
    let edited = entry.controller.downcast_ref::<GameScene>()?;
    let selected = *entry.selection.as_graph()?.nodes().first()?;

    let graph = &editor.engine.scenes[edited.scene].graph;
    let node = graph.try_get_node(selected).ok()?;
    Some(node.script_count() > 0)
}

/// Scrolls to the Scripts heading, or to the top for a node that has none, and zooms the curves.
fn ready_inspector(ui: &UserInterface, inspector: Handle<Inspector>, has_scripts: bool) {
    let inspector = inspector.to_base();
    let Some((_, heading)) = ui.find(inspector, &mut is_scripts_heading) else {
        return;
    };
    let Some((viewer, _)) = ui.find_up(inspector, &mut is_scroll_viewer) else {
        return;
    };
    zoom_curves(ui, inspector);

    let inspector = ui.node(inspector);
    let pixels_down = heading.screen_position().y - inspector.screen_position().y;
    let depth = if has_scripts {
        pixels_down / inspector.visual_max_scaling()
    } else {
        0.0
    };
    ui.send(viewer, ScrollViewerMessage::VerticalScroll(depth));
}

fn is_scripts_heading(widget: &UiNode) -> bool {
    let text = widget.cast::<Text>();
    text.is_some_and(|text| text.text() == "Scripts")
}

fn is_scroll_viewer(widget: &UiNode) -> bool {
    widget.cast::<ScrollViewer>().is_some()
}

fn zoom_curves(ui: &UserInterface, inspector: Handle<UiNode>) {
    for (handle, widget) in ui.traverse_iter(inspector) {
        if widget.cast::<CurveEditor>().is_some() {
            let zoom = CurveEditorMessage::ZoomToFit {
                after_layout: false,
            };
            ui.send(handle, zoom);
        }
    }
}
