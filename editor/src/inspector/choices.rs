//! Readies a drop-down list as it opens. It is kept short enough for the window, and each When, action
//! and condition gets its doc comment as a tooltip.

use std::str::FromStr;

use arcade::view::{
    logic::{Condition, Deed, EnumMessage, When, Whom},
    *,
};
use fyrox::gui::{
    dropdown_list::{DropdownList, DropdownListMessage},
    message::{MessageDirection, UiMessage},
    text::Text,
    utils::make_simple_tooltip,
    widget::WidgetMessage,
};
use fyroxed_base::{Editor, plugin::EditorPlugin};

/// A list scrolls if it does not fit below its field. But it may always take this share of the window's height.
const LEAST_ROOM: f32 = 0.4;
/// The room for a list's frame, in pixels.
const FRAME: f32 = 12.0;

pub struct Choices;

impl EditorPlugin for Choices {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let Some(list) = opened_list(message) else {
            return;
        };
        let ui = editor.engine.user_interfaces.first_mut();
        limit_height(list, ui);

        let items = ui[list].items.to_vec();
        explain(&items, ui);
    }
}

/// The list that this message says has opened, if any.
pub fn opened_list(message: &UiMessage) -> Option<Handle<DropdownList>> {
    let is_open = matches!(message.data(), Some(DropdownListMessage::Open));
    let is_news = message.direction() == MessageDirection::FromWidget;
    (is_open && is_news).then(|| message.destination().to_variant())
}

/// A message would come too late: the list would first be moved to where its whole length fits.
fn limit_height(list: Handle<DropdownList>, ui: &mut UserInterface) {
    let window = ui.screen_size().y;
    let below = window - ui[list].screen_bounds().right_bottom_corner().y;
    let room = ui
        .screen_to_root_canvas_space(Vec2::y() * below.max(LEAST_ROOM * window))
        .y
        - FRAME;

    let mut length = 0.0;
    for &item in ui[list].items.iter() {
        ui.measure_node(item, Vec2::repeat(f32::INFINITY));
        length += ui[item].desired_size().y;
    }

    // A greatest size would only cut the list off. It scrolls if it has a height, which NaN takes away.
    let height = if length > room { room } else { f32::NAN };
    let rows = *ui[list].list_view;
    ui[rows].set_height(height);
    ui[rows].invalidate_layout();
}

fn explain(items: &[Handle<UiNode>], ui: &mut UserInterface) {
    let names: Vec<_> = items.iter().map(|&item| name_on(item, ui)).collect();
    let meanings = meanings_as::<When>(&names)
        .or_else(|| meanings_as::<Deed>(&names))
        .or_else(|| meanings_as::<Whom>(&names))
        .or_else(|| meanings_as::<Condition>(&names));

    for (&item, meaning) in items.iter().zip(meanings.unwrap_or_default()) {
        let tooltip = make_simple_tooltip(&mut ui.build_ctx(), meaning.trim());
        ui.send(item, WidgetMessage::Tooltip(Some(tooltip)));
    }
}

pub fn name_on(item: Handle<UiNode>, ui: &UserInterface) -> String {
    let mut widgets = ui.traverse_iter(item);
    let text = widgets.find_map(|(_, widget)| widget.cast::<Text>());
    text.map(Text::text).unwrap_or_default()
}

/// The doc comment of each name, if all of them are variants of this enum.
fn meanings_as<T: FromStr + EnumMessage>(names: &[String]) -> Option<Vec<&'static str>> {
    let meaning = |name: &String| name.parse::<T>().ok()?.get_documentation();
    names.iter().map(meaning).collect()
}
