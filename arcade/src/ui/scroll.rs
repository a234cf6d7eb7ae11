//! Scrolling, for a screen that is too tall for the window.
//!
//! 1. As a screen loads, each of its lists is put into one of the engine's scroll panels, with a
//!    scroll bar beside it.
//! 2. After each layout, the list that shows gets the height that the rest of the page leaves over. So
//!    the heading and the way out stay in view, and only the list moves.
//! 3. What has moved out of the panel is cropped, and takes no clicks.
//!
//! A screen with no list moves as a whole. All distances here are in interface units.

use fyrox::{
    core::math::Rect,
    gui::{
        HorizontalAlignment, Orientation, Thickness, VerticalAlignment,
        scroll_panel::{ScrollPanel, ScrollPanelBuilder, ScrollPanelMessage},
        stack_panel::StackPanel,
        widget::{WidgetBuilder, WidgetMessage},
        wrap_panel::WrapPanel,
    },
};

use super::{Action, Label, Panel, focus};
use crate::prelude::*;

/// The room under the lowest button of a screen that moves as a whole, and round the focused button.
const CLEARANCE: f32 = 20.0;
/// The room between a page and the window's top and bottom edges, together.
const EDGES: f32 = 8.0;
/// A list keeps at least this height, however little the rest of the page leaves.
const LEAST_LIST_HEIGHT: f32 = 60.0;
/// A screen that moves as a whole grows to at most this many times the window's height.
const MOST_WINDOWS: f32 = 10.0;
/// The height of a list that does not follow its content.
const FULL_HEIGHT: f32 = 520.0;
const BAR_WIDTH: f32 = 4.0;
const SHORTEST_BAR: f32 = 24.0;
/// How far to the right of its list a scroll bar reaches.
const BAR_OVERHANG: f32 = 7.0;

/// A widget that scrolls, with the widgets that were put round it.
#[derive(Clone, Copy)]
struct List {
    content: Handle<UiNode>,
    panel: Handle<UiNode>,
    bar: Handle<UiNode>,
}

#[derive(Default)]
pub struct Scroll {
    /// The widgets that fill the window.
    pub backdrops: Widgets,
    pub window_height: f32,
    /// How much of the window's top a notch may hide.
    pub top_inset: f32,
    /// How much of its bottom a rounded corner may hide.
    pub bottom_inset: f32,
    /// A row of the list, and how many such rows it keeps room for even while it has fewer.
    pub reserved_rows: Option<(Handle<UiNode>, usize)>,
    /// Whether the list is `FULL_HEIGHT` high, or as high as there is room for, whatever it holds.
    pub takes_full_height: bool,
    lists: Vec<List>,
    /// How far there is to scroll.
    excess: f32,
    /// How far it has scrolled.
    offset: f32,
}

impl Scroll {
    /// Makes the `linked` widgets scroll. With none, it looks for the page's list.
    pub fn install(ui: &mut UserInterface, backdrops: Widgets, mut linked: Widgets) -> Self {
        linked.retain(|widget| ui.is_valid_handle(*widget) && *widget != ui.root());
        if linked.is_empty()
            && let Some(list) = list_above_back_button(ui)
        {
            linked.push(list);
        }
        Self {
            backdrops,
            lists: linked.into_iter().map(|it| List::wrap(ui, it)).collect(),
            ..Self::default()
        }
    }

    fn shown_list(&self, ui: &UserInterface) -> Option<List> {
        let is_shown = |list: &List| ui.node(list.content).is_globally_visible();
        self.lists.iter().copied().find(is_shown)
    }

    /// Goes back to the top, and forgets how much room was lacking.
    pub fn reset(&mut self, ui: &UserInterface) {
        if self.excess > 0.0 {
            self.excess = 0.0;
            self.offset = 0.0;
            self.apply(ui);
        }
    }

    /// Scrolls towards the end by this distance, and says whether anything moved.
    pub fn move_by(&mut self, ui: &UserInterface, distance: f32) -> bool {
        let offset = (self.offset + distance).clamp(0.0, self.excess);
        if offset == self.offset {
            return false;
        }
        self.offset = offset;
        self.apply(ui);
        true
    }

    /// Fits the screen, as it was last laid out, into the window. Says whether it needs a new layout.
    pub fn make_room(&mut self, ui: &UserInterface, scale: f32) -> bool {
        if self.lists.is_empty() {
            return self.grow_screen(ui, scale);
        }

        let mut has_changed = false;
        for list in &self.lists {
            let is_hidden = !ui.node(list.content).is_globally_visible();
            if is_hidden && !ui.node(list.panel).height().is_nan() {
                ui.send(list.panel, WidgetMessage::Height(f32::NAN));
                ui.send(list.bar, WidgetMessage::Visibility(false));
                has_changed = true;
            }
        }
        if let Some(list) = self.shown_list(ui) {
            has_changed |= self.fit_list(ui, list);
        }
        has_changed
    }

    fn fit_list(&mut self, ui: &UserInterface, list: List) -> bool {
        let content_height = ui.node(list.content).desired_size().y;
        let wanted = if self.takes_full_height {
            FULL_HEIGHT
        } else {
            content_height.max(self.reserved_height(ui))
        };
        let room = self.window_height - EDGES - height_around(ui, list.panel);
        let height = wanted.min(room.floor().max(LEAST_LIST_HEIGHT));
        let excess = (content_height - height).max(0.0);
        if height == ui.node(list.panel).height() && excess == self.excess {
            return false;
        }

        self.excess = excess;
        self.offset = self.offset.min(excess);
        ui.send(list.panel, WidgetMessage::Height(height));
        list.scroll_to(ui, self.offset, excess, height);
        true
    }

    fn reserved_height(&self, ui: &UserInterface) -> f32 {
        let Some((row, count)) = self.reserved_rows else {
            return 0.0;
        };
        let row = ui.node(row);
        let line_width = ui.node(row.parent()).actual_local_size().x;
        let rows_in_a_line = (line_width / row.desired_size().x.max(1.0)).floor();
        (count as f32 / rows_in_a_line.max(1.0)).ceil() * row.desired_size().y
    }

    /// Makes the whole screen tall enough for its lowest button.
    fn grow_screen(&mut self, ui: &UserInterface, scale: f32) -> bool {
        let lowest = focus::buttons(ui)
            .filter(|(_, panel)| panel.highlight.a > 0)
            .map(|(_, panel)| panel.screen_bounds().right_bottom_corner().y / scale)
            .fold(0.0, f32::max);
        let bottom_edge = self.window_height - self.bottom_inset;
        let lacking = lowest + self.offset - self.excess - bottom_edge;
        let can_grow =
            !self.backdrops.is_empty() && self.excess < MOST_WINDOWS * self.window_height;
        if lacking <= 1.0 || !can_grow {
            return false;
        }

        self.excess += lacking + CLEARANCE;
        self.apply(ui);
        true
    }

    /// Scrolls until the focused button is in view, and says whether anything moved.
    pub fn show_focus(&mut self, ui: &UserInterface, scale: f32) -> bool {
        let Some((handle, button)) = focus::buttons(ui).find(|(_, it)| it.state.has_focus) else {
            return false;
        };
        // A heading usually stands above the first button.
        let mut top_edge = self.top_inset + 3.0 * CLEARANCE;
        let mut bottom_edge = self.window_height - self.bottom_inset;
        if let Some(view) = view_onto(ui, handle) {
            top_edge = view.y() / scale;
            bottom_edge = (view.y() + view.h()) / scale;
        } else if !self.lists.is_empty() {
            return false;
        }

        let bounds = button.screen_bounds();
        let above = bounds.y() / scale - CLEARANCE - top_edge;
        let below = (bounds.y() + bounds.h()) / scale + CLEARANCE - bottom_edge;
        self.move_by(ui, above.min(0.0) + below.max(0.0))
    }

    /// Crops all that is in a list to the part in view, and says whether it must be drawn anew.
    pub fn crop(&self, ui: &mut UserInterface) -> bool {
        let Some(list) = self.shown_list(ui) else {
            return false;
        };
        let view = view_onto(ui, list.content);
        let mut has_changed = false;
        for handle in ui.traverse_handle_iter(list.content).collect::<Vec<_>>() {
            let widget = ui.node_mut(handle);
            if set_crop(widget, view) {
                widget.invalidate_visual();
                has_changed = true;
            }
        }
        has_changed
    }

    /// Moves the lists, or else the whole screen, to the present offset.
    fn apply(&self, ui: &UserInterface) {
        for list in &self.lists {
            let height = ui.node(list.panel).actual_local_size().y;
            let is_shown = ui.node(list.content).is_globally_visible();
            let excess = if is_shown { self.excess } else { 0.0 };
            list.scroll_to(ui, self.offset.min(excess), excess, height);
        }
        if !self.lists.is_empty() {
            return;
        }
        for &backdrop in &self.backdrops {
            let height = self.window_height + self.excess;
            let position = Vec2::new(0.0, -self.offset);
            ui.send(backdrop, WidgetMessage::Height(height));
            ui.send(backdrop, WidgetMessage::DesiredPosition(position));
        }
    }
}

impl List {
    /// Puts a scroll panel and its bar in the place of `content`, and `content` into that panel.
    fn wrap(ui: &mut UserInterface, content: Handle<UiNode>) -> Self {
        let parent = ui.node(content).parent();
        let siblings = ui.node(parent).children().to_vec();

        let frame = WidgetBuilder::new()
            .on_row(ui.node(content).row())
            .on_column(ui.node(content).column())
            .with_clip_to_bounds(false);
        let frame = Panel::clear(frame.build(&ui.build_ctx()));
        let frame = ui.add_node(UiNode::new(frame));

        let panel = ScrollPanelBuilder::new(WidgetBuilder::new())
            .with_vertical_scroll_allowed(true)
            .with_horizontal_scroll_allowed(false)
            .build(&mut ui.build_ctx())
            .to_base();

        let bar = WidgetBuilder::new()
            .with_name("Scroll bar")
            .with_width(BAR_WIDTH)
            .with_visibility(false)
            .with_horizontal_alignment(HorizontalAlignment::Right)
            .with_vertical_alignment(VerticalAlignment::Top);
        let mut bar = Panel::clear(bar.build(&ui.build_ctx()));
        let color = bar_color(ui);
        *bar.fill = color;
        *bar.fill_end = color;
        *bar.corner_radius = BAR_WIDTH / 2.0;
        let bar = ui.add_node(UiNode::new(bar));

        // A widget can only be linked last, so all are linked again to keep their order.
        for sibling in siblings {
            let child = if sibling == content { frame } else { sibling };
            ui.link_nodes(child, parent, false);
        }
        ui.link_nodes(panel, frame, false);
        ui.link_nodes(bar, frame, false);
        ui.link_nodes(content, panel, false);
        Self {
            content,
            panel,
            bar,
        }
    }

    fn scroll_to(&self, ui: &UserInterface, offset: f32, excess: f32, height: f32) {
        ui.send(self.panel, ScrollPanelMessage::VerticalScroll(offset));
        ui.send(self.bar, WidgetMessage::Visibility(excess > 0.0));
        if excess <= 0.0 {
            return;
        }

        // A list that is as wide as the window has no room beside it.
        let width = ui.node(self.panel).actual_local_size().x;
        let widest = ancestors(ui, self.panel)
            .filter(|outer| outer.handle() != ui.root())
            .map(|outer| outer.actual_local_size().x)
            .fold(width, f32::max);
        let overhang = ((widest - width) / 2.0 - 1.0).min(BAR_OVERHANG);

        let bar_height = (height * height / (height + excess)).max(SHORTEST_BAR);
        let margin = Thickness {
            top: ((height - bar_height) * offset / excess).floor(),
            right: -overhang,
            ..Thickness::zero()
        };
        ui.send(self.bar, WidgetMessage::Height(bar_height.floor()));
        ui.send(self.bar, WidgetMessage::Margin(margin));
    }
}

/// Lets a widget be drawn only within `view`, and says whether that changed anything.
fn set_crop(widget: &mut UiNode, view: Option<Rect<f32>>) -> bool {
    let before;
    if let Some(label) = widget.cast_mut::<Label>() {
        before = label.crop;
        label.crop = view;
    } else if let Some(panel) = widget.cast_mut::<Panel>() {
        before = panel.state.crop;
        panel.state.crop = view;
    } else if let Some(view) = view {
        // The engine crops its own widgets, except those that lie wholly outside the panel.
        before = Some(widget.clip_bounds.get());
        widget.clip_bounds.set(view);
    } else {
        return false;
    }
    before != view
}

/// The part of the window, in pixels, through which a widget in a list is seen. There is none for a
/// widget in no list, or while the whole of its list fits.
pub fn view_onto(ui: &UserInterface, widget: Handle<UiNode>) -> Option<Rect<f32>> {
    let panel = ancestors(ui, widget).find(|it| it.cast::<ScrollPanel>().is_some())?;
    let content = ui.node(*panel.children().first()?);
    if content.desired_size().y <= panel.actual_local_size().y {
        return None;
    }

    // Shadows may still reach out at the sides.
    let bounds = panel.screen_bounds();
    Some(Rect::new(0.0, bounds.y(), super::UNCROPPED, bounds.h()))
}

/// A widget's parent, its parent's parent, and so on.
pub fn ancestors(ui: &UserInterface, widget: Handle<UiNode>) -> impl Iterator<Item = &UiNode> {
    let parent_of = |child: &UiNode| ui.try_get_node(child.parent()).ok();
    std::iter::successors(parent_of(ui.node(widget)), move |child| parent_of(child))
}

/// The height that all the margins and all the widgets above and below a widget take.
fn height_around(ui: &UserInterface, widget: Handle<UiNode>) -> f32 {
    let mut height = 0.0;
    let mut inner = widget;
    for outer in ancestors(ui, widget) {
        height += outer.margin().axes_margin().y;
        let stack = outer.cast::<StackPanel>();
        if stack.is_some_and(|stack| *stack.orientation == Orientation::Vertical) {
            for &sibling in outer.children().iter().filter(|it| **it != inner) {
                height += ui.node(sibling).desired_size().y;
            }
        }
        inner = outer.handle();
    }
    height
}

/// The last WrapPanel that stands above the row of the Back button.
fn list_above_back_button(ui: &UserInterface) -> Option<Handle<UiNode>> {
    let (back, _) = focus::panels(ui).find(|(_, panel)| *panel.action == Action::Back)?;
    let row = ancestors(ui, back).next()?;
    let column = ancestors(ui, row.handle()).next()?;
    column
        .children()
        .iter()
        .copied()
        .take_while(|child| *child != row.handle())
        .filter(|child| ui.node(*child).cast::<WrapPanel>().is_some())
        .last()
}

/// A scroll bar has the colour of the screen's focus.
fn bar_color(ui: &UserInterface) -> Color {
    focus::panels(ui)
        .map(|(_, panel)| *panel.highlight)
        .find(|highlight| highlight.a > 0)
        .unwrap_or(Color::WHITE)
}
