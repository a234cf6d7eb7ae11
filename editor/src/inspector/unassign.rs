//! Gives a link to a prefab the button that a link to a node has, to leave it empty again.

use std::sync::Arc;

use arcade::view::*;
use fyrox::{
    core::parking_lot::Mutex,
    gui::{
        BuildContext, HorizontalAlignment, Thickness, VerticalAlignment, button::ButtonMessage,
        message::UiMessage, resources, utils::ImageButtonBuilder,
    },
    resource::model::Model,
};
use fyroxed_base::{
    Editor, plugin::EditorPlugin, plugins::inspector::editors::resource::ResourceFieldMessage,
};

/// The room that the button takes, in pixels.
const WIDTH: f32 = 24.0;

/// What a button keeps: the widget of the link that it empties.
#[derive(Clone)]
struct Empties(Handle<UiNode>);

pub fn add_button(link: Handle<UiNode>, widgets: &mut BuildContext) {
    for part in widgets[link].children().to_vec() {
        widgets[part].set_margin(Thickness::right(WIDTH));
    }
    let button = ImageButtonBuilder::default()
        .with_tooltip("Make Unassigned")
        .with_image(resources::REMOVE.clone())
        .with_image_size(12.0)
        .with_horizontal_alignment(HorizontalAlignment::Right)
        .with_vertical_alignment(VerticalAlignment::Top)
        .build_button(widgets);
    widgets[button].user_data = Some(Arc::new(Mutex::new(Empties(link))));
    widgets.link(button, link);
}

pub struct Unassign;

impl EditorPlugin for Unassign {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first();
        if let Some(ButtonMessage::Click) = message.data()
            && let Ok(button) = ui.try_get_node(message.destination())
            && let Some(Empties(link)) = button.user_data_cloned()
        {
            ui.send(link, ResourceFieldMessage::<Model>::Value(None));
        }
    }
}
