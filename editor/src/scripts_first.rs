//! Readies the inspector for a newly selected node: its scripts, which lie a screenful down, come
//! into view, and its curves are zoomed to fit.

use fyrox::{
    core::pool::Handle,
    engine::ApplicationLoopController,
    graph::SceneGraph,
    gui::{
        UserInterface,
        curve::{CurveEditor, CurveEditorMessage},
        inspector::Inspector,
        scroll_viewer::{ScrollViewer, ScrollViewerMessage},
        text::Text,
    },
};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin, plugins::inspector::InspectorPlugin};

/// The inspector is rebuilt and laid out over this many updates.
const SETTLING_UPDATES: u32 = 6;

#[derive(Default)]
pub struct ScriptsFirst {
    updates_left: u32,
}

fn scroll(ui: &UserInterface, inspector: Handle<Inspector>, has_scripts: bool) -> Option<()> {
    let inspector = inspector.to_base();
    let (_, heading) = ui.find(inspector, &mut |widget| {
        widget
            .cast::<Text>()
            .is_some_and(|text| text.text() == "Scripts")
    })?;
    let (viewer, _) = ui.find_up(inspector, &mut |widget| {
        widget.cast::<ScrollViewer>().is_some()
    })?;
    for (curve, _) in ui
        .traverse_iter(inspector)
        .filter(|(_, widget)| widget.cast::<CurveEditor>().is_some())
    {
        ui.send(
            curve,
            CurveEditorMessage::ZoomToFit {
                after_layout: false,
            },
        );
    }
    let inspector = ui.node(inspector);
    let depth = (heading.screen_position().y - inspector.screen_position().y)
        / inspector.visual_max_scaling();
    ui.send(
        viewer,
        ScrollViewerMessage::VerticalScroll(if has_scripts { depth } else { 0.0 }),
    );
    Some(())
}

fn selected_node_has_scripts(editor: &Editor) -> Option<bool> {
    let entry = editor.scenes.current_scene_entry_ref();
    let scene = entry
        .controller
        .downcast_ref::<fyroxed_base::scene::GameScene>()?
        .scene;
    let node = *entry.selection.as_graph()?.nodes().first()?;
    Some(
        editor.engine.scenes[scene]
            .graph
            .try_get_node(node)
            .ok()?
            .script_count()
            > 0,
    )
}

impl EditorPlugin for ScriptsFirst {
    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if let (Message::SelectionChanged { .. }, Some(plugin)) =
            (message, editor.plugins.try_get::<InspectorPlugin>())
        {
            // Unless it starts afresh, the inspector keeps the last node's script name. A message would
            // come too late: the old fields would first be refilled, and their parts left loose on screen.
            editor.engine.user_interfaces.first_mut()[plugin.inspector].context =
                Default::default();
            self.updates_left = SETTLING_UPDATES;
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if self.updates_left > 0 {
            self.updates_left -= 1;
            if let (Some(plugin), Some(has_scripts)) = (
                editor.plugins.try_get::<InspectorPlugin>(),
                selected_node_has_scripts(editor),
            ) {
                scroll(
                    editor.engine.user_interfaces.first(),
                    plugin.inspector,
                    has_scripts,
                );
            }
        }
    }
}
