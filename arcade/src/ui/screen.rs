//! One `.ui` file in use.
//!
//! The file holds the words and the look. Each frame, the game:
//! 1. gives the `{blanks}` in those words their values, with `set`;
//! 2. shows, hides, colours and repeats widgets, which it reaches through the links in the file's user data;
//! 3. calls `update`, which lays the screen out for the window and draws it.
//!
//! A repeated widget is a *pattern*. It stays hidden, and each of its copies is a *row*, in which a
//! blank such as `{name#}` has that row's own value.

use std::{any::Any, collections::BTreeMap, fmt::Display};

use fyrox::gui::{
    Thickness, UiUpdateSwitches,
    animation::AnimationPlayer,
    image::{Image, ImageMessage},
    widget::WidgetMessage,
};

use super::{
    Action, Layout, Panel, Viewport, content, focus,
    layout::{backdrops, links_of, stretch},
    scroll::Scroll,
    touch_targets,
};
use crate::prelude::*;

/// A screen that still does not fit the window after this many layouts is left as it is.
const MOST_FITTINGS: usize = 8;

/// Linked widgets with all their copies, or only the copies in one row.
pub trait Target: Copy {
    /// The linked widgets, and the row if there is one.
    fn parts(&self) -> (&[Handle<UiNode>], Option<usize>);
}

impl Target for &Widgets {
    fn parts(&self) -> (&[Handle<UiNode>], Option<usize>) {
        (self, None)
    }
}

impl Target for (&Widgets, usize) {
    fn parts(&self) -> (&[Handle<UiNode>], Option<usize>) {
        (self.0, Some(self.1))
    }
}

pub struct Screen {
    pub ui: UserInterface,
    /// For each widget within a pattern, its copy in each row.
    copies: BTreeMap<Handle<UiNode>, Widgets>,
    /// The labels with blanks, and their texts as written.
    templates: Vec<(Handle<UiNode>, String)>,
    values: BTreeMap<String, String>,
    has_new_values: bool,
    /// The window that it was last fitted to.
    viewport: Option<Viewport>,
    animation_players: Widgets,
    /// Whether every animation had ended at the last step.
    has_settled: bool,
    scroll: Scroll,
    /// The action and row of the button that is to have the focus, once it shows.
    wanted_focus: Option<(Action, usize)>,
}

impl Screen {
    pub fn load(library: &Library, path: &str) -> Result<Self> {
        let file = library.get::<UserInterface>(path)?;
        let ui = file.data_ref().clone();
        Ok(Self::of(ui))
    }

    pub fn of(mut ui: UserInterface) -> Self {
        let layout = links_of::<Layout>(&ui);
        for button in &layout.buttons {
            button.cover(&mut ui);
        }
        let backdrops = backdrops(&ui);
        let scroll = Scroll::install(&mut ui, backdrops, layout.scrolls);

        let mut screen = Self {
            ui,
            copies: BTreeMap::new(),
            templates: Vec::new(),
            values: BTreeMap::new(),
            has_new_values: true,
            viewport: None,
            animation_players: Widgets::new(),
            has_settled: true,
            scroll,
            wanted_focus: None,
        };
        screen.adopt(screen.ui.root(), None);
        screen
    }

    /// Takes note of the blanks and animations in a widget and all that it holds. In a row, the row's
    /// number is put after the `#` of each blank.
    fn adopt(&mut self, top: Handle<UiNode>, row: Option<usize>) {
        for handle in self.ui.traverse_handle_iter(top).collect::<Vec<_>>() {
            let widget = self.ui.node_mut(handle);
            widget.invalidate_layout();
            widget.invalidate_visual();
            if widget.cast::<AnimationPlayer>().is_some() {
                self.animation_players.push(handle);
            }
            if let Some(mut text) = content::text(widget).filter(|text| text.contains('{')) {
                if let Some(row) = row {
                    text = text.replace('#', &format!("#{row}"));
                }
                self.templates.push((handle, text));
            }
            Panel::change(&mut self.ui, handle, |state| state.row = row.unwrap_or(0));
        }
        self.has_new_values = true;
    }

    pub fn links<T: Any + Clone + Default>(&self) -> T {
        links_of(&self.ui)
    }

    /// Gives a blank its value.
    pub fn set(&mut self, blank: &str, value: impl Display) {
        let value = value.to_string();
        if self.values.get(blank) != Some(&value) {
            self.values.insert(blank.into(), value);
            self.has_new_values = true;
        }
    }

    /// Gives `{blank#}` its value in one row.
    pub fn set_in_row(&mut self, blank: &str, row: usize, value: impl Display) {
        self.set(&format!("{blank}#{row}"), value);
    }

    /// Gives a blank a value from outside the game, such as a file's name, which may have letters that
    /// the font lacks.
    pub fn set_foreign(&mut self, blank: &str, value: &str) {
        let font = self.labels_with(blank).next().and_then(content::font);
        match font {
            Some(font) => self.set(blank, content::drawable(value, &font)),
            None => self.set(blank, value),
        }
    }

    /// Whether a text with this blank shows.
    pub fn shows_blank(&self, blank: &str) -> bool {
        self.labels_with(blank).any(|it| it.is_globally_visible())
    }

    fn labels_with(&self, blank: &str) -> impl Iterator<Item = &UiNode> {
        let written = format!("{{{blank}}}");
        self.templates
            .iter()
            .filter(move |(_, template)| template.contains(&written))
            .map(|(label, _)| self.ui.node(*label))
    }

    /// Fills in a text from elsewhere with this screen's values.
    pub fn fill(&self, template: &str) -> String {
        fill_blanks(template, |key| self.values.get(key))
    }

    pub fn widgets(&self, target: impl Target) -> Vec<&UiNode> {
        self.handles(target)
            .into_iter()
            .map(|handle| self.ui.node(handle))
            .collect()
    }

    fn handles(&self, target: impl Target) -> Widgets {
        let (linked, row) = target.parts();
        let mut handles = Widgets::new();
        for widget in linked {
            let copies = self.copies.get(widget).map_or(&[][..], Vec::as_slice);
            match row {
                Some(row) => handles.extend(copies.get(row)),
                None => {
                    handles.extend(copies);
                    handles.push(*widget);
                }
            }
        }
        handles.retain(|handle| self.ui.is_valid_handle(*handle));
        handles
    }

    pub fn show(&self, target: impl Target, is_shown: bool) {
        for handle in self.handles(target) {
            if self.ui.node(handle).visibility() != is_shown {
                self.ui.send(handle, WidgetMessage::Visibility(is_shown));
            }
        }
    }

    /// Shows or hides every button that has this action.
    pub fn show_buttons(&self, action: Action, is_shown: bool) {
        let buttons: Widgets = focus::panels(&self.ui)
            .filter(|(_, panel)| *panel.action == action)
            .map(|(handle, _)| handle)
            .collect();
        self.show(&buttons, is_shown);
    }

    /// Shows `count` copies of the pattern in its place.
    pub fn rows(&mut self, pattern: &Widgets, count: usize) {
        for row in 0..self.repeat(pattern, count) {
            self.show((pattern, row), row < count);
        }
    }

    /// Has the list keep room for `count` rows of the pattern even while it shows fewer, so that the page
    /// keeps its size and its buttons stay under the pointer.
    pub fn reserve_rows(&mut self, pattern: &Widgets, count: usize) {
        let first_row = self.handles((pattern, 0)).first().copied();
        self.scroll.reserved_rows = first_row.map(|row| (row, count));
    }

    /// Has the list keep one height whatever it holds, for the same reason.
    pub fn take_full_height(&mut self, is_full: bool) {
        self.scroll.takes_full_height = is_full;
    }

    /// Hides the pattern, makes sure that it has at least `count` copies, and returns how many it has.
    pub fn repeat(&mut self, pattern: &Widgets, count: usize) -> usize {
        let mut most = count;
        for &original in pattern {
            let Ok(widget) = self.ui.try_get_node(original) else {
                continue;
            };
            if widget.visibility() {
                self.ui.send(original, WidgetMessage::Visibility(false));
            }

            let made = self.copies.get(&original).map_or(0, Vec::len);
            for row in made..count {
                self.add_row(original, row);
            }
            if made < count
                && let Some(viewport) = self.viewport
            {
                touch_targets::fit(&mut self.ui, &viewport);
            }
            most = most.max(made);
        }
        most
    }

    fn add_row(&mut self, original: Handle<UiNode>, row: usize) {
        let parent = self.ui.node(original).parent();
        let copy = self.ui.copy_node(original);
        self.ui.link_nodes(copy, parent, false);

        let parts = self.ui.traverse_handle_iter(original);
        for (part, its_copy) in parts.zip(self.ui.traverse_handle_iter(copy)) {
            self.copies.entry(part).or_default().push(its_copy);
        }
        self.adopt(copy, Some(row));
    }

    /// Shows a copy of the pattern at each of these shares of its parent's width. Call `update` first.
    pub fn spread(&mut self, pattern: &Widgets, shares: &[f32]) {
        self.rows(pattern, shares.len());
        for (row, share) in shares.iter().enumerate() {
            for widget in self.widgets((pattern, row)) {
                let parent_width = self.ui.node(widget.parent()).actual_local_size().x;
                let own_width = widget.actual_local_size().x.max(widget.width());
                let margin = Thickness {
                    left: ((parent_width - own_width) * share).round(),
                    ..widget.margin()
                };
                if margin != widget.margin() {
                    self.ui.send(widget.handle(), WidgetMessage::Margin(margin));
                }
            }
        }
    }

    /// Gives a widget a share, from 0 to 1, of the Height that its parent has in the file.
    pub fn column(&self, target: impl Target, share: f32) {
        for widget in self.widgets(target) {
            let full_height = self.ui.node(widget.parent()).height();
            // The engine takes a height of 0 to mean none.
            let height = (full_height * share).round().max(1.0);
            if height != widget.height() {
                self.ui.send(widget.handle(), WidgetMessage::Height(height));
            }
        }
    }

    /// Fills a Panel or a ProgressBar from the left, by a share from 0 to 1.
    pub fn bar(&mut self, target: impl Target, share: f32) {
        for bar in self.handles(target) {
            content::set_fill(&mut self.ui, bar, share.clamp(0.0, 1.0));
        }
    }

    pub fn highlight(&mut self, target: impl Target, is_chosen: bool) {
        for panel in self.handles(target) {
            Panel::change(&mut self.ui, panel, |state| state.is_chosen = is_chosen);
        }
    }

    /// Colours a fill, or a text.
    pub fn paint(&mut self, target: impl Target, color: Color) {
        for widget in self.handles(target) {
            content::set_color(&mut self.ui, widget, color);
        }
    }

    pub fn picture(&self, target: impl Target, picture: &Option<TextureResource>) {
        for widget in self.widgets(target) {
            if let Some(image) = widget.cast::<Image>()
                && *image.texture != *picture
            {
                let message = ImageMessage::Texture(picture.clone());
                self.ui.send(image.handle(), message);
            }
        }
    }

    /// Centres a widget on a pixel. Its parent must be a canvas that fills the window. Call `fit` first.
    pub fn centre(&self, target: impl Target, pixel: Vec2) {
        for widget in self.widgets(target) {
            let corner = pixel / self.scale() - Vec2::new(widget.width(), widget.height()) / 2.0;
            let message = WidgetMessage::DesiredPosition(corner);
            self.ui.send(widget.handle(), message);
        }
    }

    fn scale(&self) -> f32 {
        self.viewport.map_or(1.0, |viewport| viewport.scale())
    }

    /// Moves the file's own animations on, and says whether any is running.
    pub fn animate(&mut self, dt: f32) -> bool {
        let has_ended = self
            .animation_players
            .iter()
            .filter_map(|player| self.ui.node(*player).cast::<AnimationPlayer>())
            .flat_map(|player| player.animations().iter())
            .all(|clip| !clip.is_enabled() || clip.has_ended());

        // A clip shows each pose one step late, so it needs one more step after its end.
        let had_ended = std::mem::replace(&mut self.has_settled, has_ended);
        if had_ended && has_ended {
            return false;
        }
        let switches = UiUpdateSwitches {
            node_overrides: Some(self.animation_players.iter().copied().collect()),
        };
        self.ui.update(self.ui.screen_size(), dt, &switches);
        true
    }

    /// The row of the button that has the focus, if it has this action.
    pub fn focused_row(&self, action: Action) -> Option<usize> {
        focus::focused(&self.ui)
            .filter(|press| press.action == action)
            .map(|press| press.row)
    }

    /// Has the screen start afresh: at its top, with the focus on its preferred button.
    pub fn drop_focus(&mut self) {
        focus::give(&mut self.ui, Handle::NONE);
        self.scroll.reset(&self.ui);
    }

    /// At the next `update_with_focus`, gives the focus to the button with this action in this row.
    pub fn focus_on(&mut self, action: Action, row: usize) {
        self.wanted_focus = Some((action, row));
    }

    /// Moves the focus in a `direction` that runs along one axis, with y up the screen.
    pub fn move_focus(&mut self, direction: Vec2) {
        focus::step(&mut self.ui, direction);
        let scale = self.scale();
        self.scroll.show_focus(&self.ui, scale);
    }

    /// Scrolls towards the end, and says whether anything moved.
    pub fn scroll(&mut self, pixels: f32) -> bool {
        let distance = pixels / self.scale();
        self.scroll.by(&self.ui, distance)
    }

    /// Updates a menu. If no showing button has the focus, a `preferred` one gets it.
    pub fn update_with_focus(&mut self, viewport: &Viewport, preferred: &[Action]) {
        self.update(viewport);
        for _ in 0..MOST_FITTINGS {
            if !self.scroll.make_room(&self.ui, viewport.scale()) {
                break;
            }
            self.update(viewport);
        }

        let wanted = self.wanted_focus.take();
        let mut button = wanted.and_then(|(action, row)| focus::find(&self.ui, action, row));
        if button.is_none() && focus::focused(&self.ui).is_none() {
            button = focus::first(&self.ui, preferred);
        }
        if let Some(button) = button {
            focus::give(&mut self.ui, button);
            self.scroll.show_focus(&self.ui, viewport.scale());
            self.update(viewport);
        }

        if self.scroll.crop(&mut self.ui) {
            self.update(viewport);
        }
    }

    /// Brings the layout and the drawing up to date.
    pub fn update(&mut self, viewport: &Viewport) {
        self.fit(viewport);
        if std::mem::take(&mut self.has_new_values) {
            for (widget, template) in &self.templates {
                let text = self.fill(template);
                content::set_text(&mut self.ui, *widget, text);
            }
        }

        self.take_messages();
        self.lay_out(viewport);
        // Some of the engine's widgets size their parts by message, once they are laid out themselves.
        if self.take_messages() {
            self.lay_out(viewport);
        }
    }

    /// Lets the widgets act on their messages, and says whether there were any.
    fn take_messages(&mut self) -> bool {
        let mut has_any = false;
        while self.ui.poll_message().is_some() {
            has_any = true;
        }
        has_any
    }

    fn lay_out(&mut self, viewport: &Viewport) {
        // The engine crops pictures to this size before it scales them.
        let size = viewport.size / viewport.scale().min(1.0);
        let no_animations = UiUpdateSwitches {
            node_overrides: Some(Default::default()),
        };
        self.ui.update(size, 0.0, &no_animations);
    }

    /// Suits the screen to a window's size and notch, and to the device in use.
    pub fn fit(&mut self, viewport: &Viewport) {
        if self.viewport == Some(*viewport) {
            return;
        }
        self.viewport = Some(*viewport);

        let scale = viewport.scale();
        let size = viewport.size / scale;
        stretch(&self.ui, &self.scroll.backdrops, size, scale);

        let layout = self.links::<Layout>();
        let insets = viewport.insets.map(|pixels| pixels / scale);
        let [left, top, right, bottom] = insets;
        for handle in self.handles(&layout.safe) {
            let margin = Thickness {
                left,
                top,
                right,
                bottom,
            };
            self.ui.send(handle, WidgetMessage::Margin(margin));
        }

        self.scroll.window_height = size.y;
        self.scroll.insets = insets;
        self.scroll.reset(&self.ui);
        touch_targets::fit(&mut self.ui, viewport);
        for (widgets, is_shown) in layout.variants(viewport) {
            self.show(widgets, is_shown);
        }
    }
}
