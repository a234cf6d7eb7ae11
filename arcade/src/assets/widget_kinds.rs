//! The engine's kinds of widget that a `.ui` file may hold.
//!
//! The engine's own list includes the editor's tools, such as the inspector and the editors of numbers.
//! They take no input in a game, and their code would swell the web program. So each of them loads as a
//! [`StandIn`], which shows the borders and texts that the tool is made of.

use fyrox::{
    core::uuid::Uuid,
    graph::constructor::{ConstructorProvider, GraphNodeConstructor},
    gui::{
        self, Control,
        bit::BitField,
        constructor::WidgetConstructorContainer,
        message::UiMessage,
        numeric::{NumericType, NumericUpDown},
        range::RangeEditor,
        rect::RectEditor,
        vec::VecEditor,
        widget::Widget,
    },
};

use crate::engine::*;

/// A constructor for each of the engine's kinds of widget.
pub fn constructors() -> WidgetConstructorContainer {
    let kinds = WidgetConstructorContainer::default();
    add_ordinary_kinds(&kinds);
    for tool in tools() {
        kinds.add_custom(tool, StandIn::constructor());
    }
    kinds
}

fn add_ordinary_kinds(kinds: &WidgetConstructorContainer) {
    kinds.add::<gui::absm::AbsmEventProvider>();
    kinds.add::<gui::absm::AnimationBlendingStateMachine>();
    kinds.add::<gui::animation::AnimationPlayer>();
    kinds.add::<gui::border::Border>();
    kinds.add::<gui::button::Button>();
    kinds.add::<gui::canvas::Canvas>();
    kinds.add::<gui::check_box::CheckBox>();
    kinds.add::<gui::decorator::Decorator>();
    kinds.add::<gui::dropdown_list::DropdownList>();
    kinds.add::<gui::expander::Expander>();
    kinds.add::<gui::grid::Grid>();
    kinds.add::<gui::image::Image>();
    kinds.add::<gui::list_view::ListView>();
    kinds.add::<gui::list_view::ListViewItem>();
    kinds.add::<gui::menu::ContextMenu>();
    kinds.add::<gui::menu::Menu>();
    kinds.add::<gui::menu::MenuItem>();
    kinds.add::<gui::messagebox::MessageBox>();
    kinds.add::<gui::nine_patch::NinePatch>();
    kinds.add::<gui::popup::Popup>();
    kinds.add::<gui::progress_bar::ProgressBar>();
    kinds.add::<gui::screen::Screen>();
    kinds.add::<gui::scroll_bar::ScrollBar>();
    kinds.add::<gui::scroll_panel::ScrollPanel>();
    kinds.add::<gui::scroll_viewer::ScrollViewer>();
    kinds.add::<gui::searchbar::SearchBar>();
    kinds.add::<gui::selector::Selector>();
    kinds.add::<gui::stack_panel::StackPanel>();
    kinds.add::<gui::tab_control::TabControl>();
    kinds.add::<gui::text::Text>();
    kinds.add::<gui::text_box::TextBox>();
    kinds.add::<gui::toggle::ToggleButton>();
    kinds.add::<gui::tree::Tree>();
    kinds.add::<gui::tree::TreeRoot>();
    kinds.add::<gui::vector_image::VectorImage>();
    kinds.add::<gui::window::Window>();
    kinds.add::<gui::wrap_panel::WrapPanel>();
}

/// The ids of the kinds that are the editor's tools.
fn tools() -> Vec<Uuid> {
    let mut tools = vec![
        gui::color::AlphaBar::type_uuid(),
        gui::color::ColorField::type_uuid(),
        gui::color::ColorPicker::type_uuid(),
        gui::color::HueBar::type_uuid(),
        gui::color::SaturationBrightnessField::type_uuid(),
        gui::color::gradient::ColorGradientEditor::type_uuid(),
        gui::color::gradient::ColorGradientField::type_uuid(),
        gui::color::gradient::ColorPoint::type_uuid(),
        gui::curve::CurveEditor::type_uuid(),
        gui::dock::DockingManager::type_uuid(),
        gui::dock::Tile::type_uuid(),
        gui::file_browser::FileBrowser::type_uuid(),
        gui::file_browser::FileSelector::type_uuid(),
        gui::file_browser::FileSelectorField::type_uuid(),
        gui::inspector::Inspector::type_uuid(),
        gui::key::HotKeyEditor::type_uuid(),
        gui::key::KeyBindingEditor::type_uuid(),
        gui::path::PathEditor::type_uuid(),
        gui::uuid::UuidEditor::type_uuid(),
        BitField::<u8>::type_uuid(),
        BitField::<i8>::type_uuid(),
        BitField::<u16>::type_uuid(),
        BitField::<i16>::type_uuid(),
        BitField::<u32>::type_uuid(),
        BitField::<i32>::type_uuid(),
        BitField::<u64>::type_uuid(),
        BitField::<i64>::type_uuid(),
    ];
    tools.extend(editors_of::<u8>());
    tools.extend(editors_of::<i8>());
    tools.extend(editors_of::<u16>());
    tools.extend(editors_of::<i16>());
    tools.extend(editors_of::<u32>());
    tools.extend(editors_of::<i32>());
    tools.extend(editors_of::<u64>());
    tools.extend(editors_of::<i64>());
    tools.extend(editors_of::<f32>());
    tools.extend(editors_of::<f64>());
    tools
}

/// The ids of the tools that edit this type of number.
fn editors_of<T: NumericType>() -> [Uuid; 6] {
    [
        NumericUpDown::<T>::type_uuid(),
        RangeEditor::<T>::type_uuid(),
        RectEditor::<T>::type_uuid(),
        VecEditor::<T, 2>::type_uuid(),
        VecEditor::<T, 3>::type_uuid(),
        VecEditor::<T, 4>::type_uuid(),
    ]
}

/// A widget that only holds its children.
#[derive(Clone, Debug, Default, Visit, Reflect, ComponentProvider, TypeUuidProvider)]
#[type_uuid(id = "618c1b5f-b408-4180-a43f-f1e421076477")]
#[reflect(derived_type = "UiNode")]
struct StandIn {
    widget: Widget,
}

gui::define_widget_deref!(StandIn);

impl ConstructorProvider<UiNode, UserInterface> for StandIn {
    fn constructor() -> GraphNodeConstructor<UiNode, UserInterface> {
        GraphNodeConstructor::new::<Self>()
    }
}

impl Control for StandIn {
    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }
}
