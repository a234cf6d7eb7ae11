//! Keeps a drop-down list short enough for the window.

use arcade::view::*;
use fyrox::gui::{
    dropdown_list::{DropdownList, DropdownListMessage},
    message::{MessageDirection, UiMessage},
    text::Text,
    widget::WidgetMessage,
};
use fyroxed_base::{Editor, plugin::EditorPlugin};

/// A list that would be taller than this share of the window scrolls.
const TALLEST: f32 = 0.9;

pub struct Choices;

impl EditorPlugin for Choices {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let Some(list) = opened_list(message) else {
            return;
        };
        let ui = editor.engine.user_interfaces.first();
        let room = Vec2::new(f32::INFINITY, TALLEST * ui.screen_size().y);
        ui.send(*ui[list].list_view, WidgetMessage::MaxSize(room));
    }
}

/// The list that this message says has opened, if any.
pub fn opened_list(message: &UiMessage) -> Option<Handle<DropdownList>> {
    let is_open = matches!(message.data(), Some(DropdownListMessage::Open));
    let is_news = message.direction() == MessageDirection::FromWidget;
    (is_open && is_news).then(|| message.destination().to_variant())
}

pub fn name_on(item: Handle<UiNode>, ui: &UserInterface) -> String {
    let mut widgets = ui.traverse_iter(item);
    let text = widgets.find_map(|(_, widget)| widget.cast::<Text>());
    text.map(Text::text).unwrap_or_default()
}
