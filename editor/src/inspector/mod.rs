//! Fits the Inspector to a designer's work.
//!
//! The editor has a *definition* for each type of field, which makes that field's widgets. We replace some:
//!
//! - `rows.rs` puts a node's name, place and scripts first, and shows an action with no headings above it;
//! - `stock.rs` changes a little of what the editor's own definitions make;
//! - `links.rs` words a link, and shortens the list that its green dot opens;
//! - `unassign.rs` lets a link to a prefab be emptied;
//! - `file_names.rs` has a link to a file show that file's name;
//! - `typing.rs` has a click select a field's text, and lets a colour be typed;
//! - `choices.rs` gives each choice of a drop-down list its tooltip;
//! - `script_list.rs` sorts the list of scripts, and gives it a search box.

mod choices;
mod file_names;
mod links;
mod rows;
mod script_list;
mod stock;
mod typing;
mod unassign;

use arcade::view::*;
use fyrox::{
    engine::ApplicationLoopController,
    gui::{
        curve::{CurveEditor, CurveEditorMessage},
        scroll_viewer::{ScrollViewer, ScrollViewerMessage},
        widget::WidgetMessage,
    },
};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin, plugins::inspector::InspectorPlugin};

pub use self::{
    choices::Choices, file_names::FileNames, links::Links, script_list::ScriptList, typing::Typing,
    unassign::Unassign,
};

/// The Inspector takes this many updates to be rebuilt and laid out, so its curves are zoomed after each.
const SETTLING_UPDATES: u32 = 6;

#[derive(Default)]
pub struct Fields {
    updates_left: u32,
}

impl EditorPlugin for Fields {
    fn on_start(&mut self, editor: &mut Editor) {
        rows::register(&editor.property_editors);
        stock::register(&editor.property_editors);

        // A mesh's buttons make colliders of shapes that the games cannot read. Make Solid takes their place.
        let ui = editor.engine.user_interfaces.first();
        for &button in ui[editor.mesh_control_panel.root_widget].children() {
            ui.send(button, WidgetMessage::Visibility(false));
        }
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        let Message::SelectionChanged { .. } = message else {
            return;
        };
        let Some(plugin) = editor.plugins.try_get::<InspectorPlugin>() else {
            return;
        };

        // Unless it starts afresh, the Inspector keeps the last node's script name. A message would
        // come too late: the old fields would first be refilled, and their parts left loose on screen.
        let ui = editor.engine.user_interfaces.first_mut();
        ui[plugin.inspector].context = Default::default();
        self.updates_left = SETTLING_UPDATES;

        let is_viewer = &mut |widget: &UiNode| widget.cast::<ScrollViewer>().is_some();
        if let Some((viewer, _)) = ui.find_up(plugin.inspector, is_viewer) {
            ui.send(viewer, ScrollViewerMessage::VerticalScroll(0.0));
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if self.updates_left == 0 {
            return;
        }
        self.updates_left -= 1;

        if let Some(plugin) = editor.plugins.try_get::<InspectorPlugin>() {
            let ui = editor.engine.user_interfaces.first();
            zoom_curves(ui, plugin.inspector.to_base());
        }
    }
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
