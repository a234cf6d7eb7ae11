//! The few kinds of widget that our windows and menus are made of.

use arcade::view::{Handle, SceneGraph, UiNode, UserInterface, Uuid};
use fyrox::gui::{
    BuildContext, HorizontalAlignment, Orientation, Thickness, VerticalAlignment,
    button::{Button, ButtonBuilder, ButtonMessage},
    dropdown_list::{DropdownList, DropdownListBuilder, DropdownListMessage},
    formatted_text::WrapMode,
    grid::{Column, GridBuilder, Row},
    key::HotKey,
    menu::{MenuItem, MenuItemMessage},
    message::UiMessage,
    stack_panel::StackPanelBuilder,
    text::{Text, TextBuilder},
    utils::{make_dropdown_list_option, make_simple_tooltip},
    widget::{WidgetBuilder, WidgetMessage},
    window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
};
use fyroxed_base::{Editor, menu::create_menu_item};

/// Sizes, in pixels.
const GAP: f32 = 3.0;
const MARGIN: f32 = 8.0;
const ROW_HEIGHT: f32 = 28.0;
const LABEL_WIDTH: f32 = 110.0;
const BUTTON_WIDTH: f32 = 110.0;
const NOTE_WIDTH: f32 = 520.0;

/// The start of a widget that leaves a little room round itself.
pub fn spaced() -> WidgetBuilder {
    WidgetBuilder::new().with_margin(Thickness::uniform(GAP))
}

/// Words that wrap.
pub fn paragraph(words: &str, context: &mut BuildContext) -> Handle<Text> {
    TextBuilder::new(spaced())
        .with_text(words)
        .with_wrap(WrapMode::Word)
        .build(context)
}

/// The word that follows a number in a row of a form.
pub fn unit(word: &str, context: &mut BuildContext) -> Handle<UiNode> {
    TextBuilder::new(spaced())
        .with_text(word)
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .build(context)
        .to_base()
}

pub fn button(label: &str, context: &mut BuildContext) -> Handle<Button> {
    let size = spaced().with_width(BUTTON_WIDTH).with_height(ROW_HEIGHT);
    ButtonBuilder::new(size).with_text(label).build(context)
}

/// Buttons side by side, at the right.
pub fn button_row(buttons: &[Handle<Button>], context: &mut BuildContext) -> Handle<UiNode> {
    let row = WidgetBuilder::new()
        .with_horizontal_alignment(HorizontalAlignment::Right)
        .with_children(buttons.iter().map(|button| button.to_base()));
    StackPanelBuilder::new(row)
        .with_orientation(Orientation::Horizontal)
        .build(context)
        .to_base()
}

pub fn drop_down(
    choices: &[impl AsRef<str>],
    chosen: usize,
    context: &mut BuildContext,
) -> Handle<DropdownList> {
    DropdownListBuilder::new(spaced())
        .with_items(choice_items(choices, context))
        .with_selected(chosen)
        .with_close_on_selection(true)
        .build(context)
}

/// Gives a drop-down list other choices, and chooses the first.
pub fn refill(list: Handle<DropdownList>, choices: &[impl AsRef<str>], ui: &mut UserInterface) {
    let items = choice_items(choices, &mut ui.build_ctx());
    ui.send(list, DropdownListMessage::Selection(None));
    ui.send(list, DropdownListMessage::Items(items));
    ui.send(list, DropdownListMessage::Selection(Some(0)));
}

fn choice_items(choices: &[impl AsRef<str>], context: &mut BuildContext) -> Vec<Handle<UiNode>> {
    let item = |choice: &_| make_dropdown_list_option(context, AsRef::as_ref(choice));
    choices.iter().map(item).collect()
}

/// The place of a drop-down list's choice.
pub fn chosen(list: Handle<DropdownList>, ui: &UserInterface) -> usize {
    ui[list].selection.unwrap_or(0)
}

/// A row of a form: a label with a tooltip, and fields that share the rest of the width.
pub fn form_row(
    label: &str,
    tooltip: &str,
    fields: &[Handle<UiNode>],
    context: &mut BuildContext,
) -> Handle<UiNode> {
    let label = TextBuilder::new(spaced().with_tooltip(make_simple_tooltip(context, tooltip)))
        .with_text(label)
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .build(context);
    let mut row = WidgetBuilder::new().with_child(label);
    let mut columns = vec![Column::strict(LABEL_WIDTH)];
    for &field in fields {
        context[field].set_column(columns.len());
        row = row.with_child(field);
        columns.push(Column::stretch());
    }
    GridBuilder::new(row)
        .add_row(Row::strict(ROW_HEIGHT + GAP))
        .add_columns(columns)
        .build(context)
        .to_base()
}

/// A window with these rows from top to bottom, which is gone once it has been closed.
///
/// It is visible from the start, and so as high as its rows. A hidden one would open 200 pixels high.
pub fn dialog(
    title: &str,
    width: f32,
    rows: Vec<Handle<UiNode>>,
    context: &mut BuildContext,
) -> Handle<Window> {
    let column = WidgetBuilder::new()
        .with_margin(Thickness::uniform(MARGIN))
        .with_children(rows);
    let content = StackPanelBuilder::new(column).build(context);
    WindowBuilder::new(WidgetBuilder::new().with_width(width))
        .with_title(WindowTitle::text(title))
        .with_content(content)
        .can_minimize(false)
        .can_maximize(false)
        .can_resize(false)
        .with_remove_on_close(true)
        .build(context)
}

/// Opens a window in the middle of the screen. A modal one must be closed before anything else is done.
pub fn show(window: Handle<Window>, modal: bool, ui: &UserInterface) {
    let open = WindowMessage::Open {
        alignment: WindowAlignment::Center,
        modal,
        focus_content: false,
    };
    ui.send(window, open);
}

/// Tells the designer why something has not been done.
pub fn tell(title: &str, error: &anyhow::Error, editor: &mut Editor) {
    use fyrox::gui::messagebox::{MessageBoxBuilder, MessageBoxButtons, MessageBoxMessage};

    let ui = editor.engine.user_interfaces.first_mut();
    let window = WindowBuilder::new(WidgetBuilder::new().with_width(NOTE_WIDTH))
        .with_title(WindowTitle::text(title))
        .can_minimize(false)
        .can_maximize(false)
        .with_remove_on_close(true);
    let note = MessageBoxBuilder::new(window)
        .with_text(&sentence(&format!("{error:#}")))
        .with_buttons(MessageBoxButtons::Ok)
        .build(&mut ui.build_ctx());
    let open = MessageBoxMessage::Open {
        title: None,
        text: None,
    };
    ui.send(note, open);
}

/// An error's words, with a capital and a full stop. A path keeps its spelling.
pub fn sentence(error: &str) -> String {
    let mut words = error.trim_end_matches('.').to_owned();
    if !words.starts_with("data/")
        && let Some(first) = words.get_mut(..1)
    {
        first.make_ascii_uppercase();
    }
    words + "."
}

pub fn menu_item(label: &str, ui: &mut UserInterface) -> Handle<MenuItem> {
    create_menu_item(label, Uuid::new_v4(), Vec::new(), &mut ui.build_ctx())
}

/// Makes an item at the top of a menu.
pub fn first_in_menu(
    label: &str,
    menu: Handle<MenuItem>,
    ui: &mut UserInterface,
) -> Handle<MenuItem> {
    let item = menu_item(label, ui);
    ui[menu].items_container.items.insert(0, item);
    ui.send(
        item,
        WidgetMessage::LinkWithReverse(ui[menu].panel.to_base()),
    );
    item
}

pub fn is_click(message: &UiMessage, button: Handle<Button>) -> bool {
    matches!(message.data_from(button), Some(ButtonMessage::Click))
}

pub fn is_chosen(message: &UiMessage, item: Handle<MenuItem>) -> bool {
    matches!(message.data_from(item), Some(MenuItemMessage::Click))
}

/// The key that a message tells of, with those that are held.
pub fn pressed_key(message: &UiMessage, editor: &Editor) -> Option<HotKey> {
    let &WidgetMessage::KeyDown(code) = message.data()? else {
        return None;
    };
    let modifiers = editor.engine.user_interfaces.first().keyboard_modifiers();
    Some(HotKey::Some { code, modifiers })
}

/// Keeps the editor's own code, which hears of a message after its plugins, from acting on it.
pub fn swallow(message: &mut UiMessage) {
    *message = UiMessage::with_data(WidgetMessage::MouseLeave).with_handled(true);
}

/// The first widget of a type at or below another.
pub fn find<T: fyrox::gui::Control>(
    top: Handle<UiNode>,
    ui: &UserInterface,
) -> Option<(Handle<UiNode>, &T)> {
    let mut widgets = ui.traverse_iter(top);
    widgets.find_map(|(handle, widget)| Some((handle, widget.cast()?)))
}
