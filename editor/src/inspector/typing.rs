//! Makes a value quick to type. The first click in a field selects all of its text, and a colour has a
//! box that takes it as `FF8800`, or with its alpha as `FF880080`.

use arcade::view::*;
use fyrox::gui::{
    BuildContext, HorizontalAlignment, VerticalAlignment,
    brush::Brush,
    color::{ColorField, ColorFieldMessage},
    message::{MessageDirection, UiMessage},
    text::TextMessage,
    text_box::{Position, SelectionRange, TextBox, TextBoxBuilder, TextCommitMode},
    widget::{WidgetBuilder, WidgetMessage},
};
use fyroxed_base::{Editor, plugin::EditorPlugin};

/// The width of a colour's box, in pixels.
const COLOR_BOX_WIDTH: f32 = 80.0;

#[derive(Default)]
pub struct Typing {
    /// The widget that has just taken the focus, until a key or a mouse button is next used.
    entered: Handle<UiNode>,
}

impl EditorPlugin for Typing {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if message.direction() != MessageDirection::FromWidget {
            return;
        }
        let ui = editor.engine.user_interfaces.first_mut();
        let widget = message.destination();

        if let Some(TextMessage::Text(text)) = message.data() {
            take_color(widget, text, ui);
        }
        match message.data() {
            Some(WidgetMessage::Focus) => self.entered = widget,
            Some(WidgetMessage::KeyDown(_)) => self.entered = Handle::NONE,
            Some(WidgetMessage::MouseUp { .. }) => {
                select_all(std::mem::take(&mut self.entered), ui)
            }
            _ => {}
        }
    }
}

/// Does nothing if the widget is no text box, or the mouse has been dragged over a part of its text.
fn select_all(widget: Handle<UiNode>, ui: &mut UserInterface) {
    if let Ok(widget) = ui.try_get_node_mut(widget)
        && let Some(field) = widget.cast_mut::<TextBox>()
        && field
            .selection_range
            .is_none_or(|range| range.is_collapsed())
    {
        let begin = Position::default();
        let end = field.end_position();
        if end != begin {
            *field.caret_position = end;
            *field.selection_range = Some(SelectionRange { begin, end });
            field.invalidate_visual();
        }
    }
}

pub fn add_color_box(swatch: Handle<UiNode>, color: Color, widgets: &mut BuildContext) {
    let place = WidgetBuilder::new()
        .with_width(COLOR_BOX_WIDTH)
        .with_horizontal_alignment(HorizontalAlignment::Right)
        .with_background(Brush::Solid(Color::repeat_opaque(20)).into());
    let field = TextBoxBuilder::new(place)
        .with_text(spelled(color))
        .with_text_commit_mode(TextCommitMode::Changed)
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .build(widgets);
    widgets.link(field, swatch);
}

pub fn show_color(swatch: Handle<UiNode>, color: Color, ui: &UserInterface) {
    for &field in ui.node(swatch).children() {
        ui.send_sync(field, TextMessage::Text(spelled(color)));
    }
}

/// If the widget is a colour's box, gives its swatch the colour. Text that is no colour is put back as it was.
fn take_color(widget: Handle<UiNode>, text: &str, ui: &UserInterface) {
    if let Ok(field) = ui.try_get_node(widget)
        && let Ok(parent) = ui.try_get_node(field.parent())
        && let Some(swatch) = parent.cast::<ColorField>()
    {
        match parsed(text) {
            Some(color) => ui.send(field.parent(), ColorFieldMessage::Color(color)),
            None => show_color(field.parent(), swatch.color, ui),
        }
    }
}

fn spelled(color: Color) -> String {
    let Color { r, g, b, a } = color;
    if a == u8::MAX {
        format!("{r:02X}{g:02X}{b:02X}")
    } else {
        format!("{r:02X}{g:02X}{b:02X}{a:02X}")
    }
}

fn parsed(text: &str) -> Option<Color> {
    let digits = text.trim().trim_start_matches('#');
    let number = u32::from_str_radix(digits, 16).ok()?;
    match (digits.len(), number.to_be_bytes()) {
        (6, [_, r, g, b]) => Some(Color::opaque(r, g, b)),
        (8, [r, g, b, a]) => Some(Color::from_rgba(r, g, b, a)),
        _ => None,
    }
}
