//! One `.ui` file in use. The file holds the words; the game fills in their `{blanks}`, and reaches
//! widgets through the links in the file's user data.

use std::{any::Any, collections::BTreeMap, fmt::Display};

use fyrox::{
    core::algebra::Matrix3,
    gui::{
        Thickness,
        image::{Image, ImageMessage},
        widget::WidgetMessage,
    },
};

use super::{Action, Label, Panel, Viewport, focus, panel::PanelState};
use crate::prelude::*;

/// The links that every screen has.
#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct Layout {
    /// Kept clear of a phone's notch.
    safe: Widgets,
    /// Shown in a wide window.
    wide: Widgets,
    /// Shown in a narrow window.
    narrow: Widgets,
    /// Shown on the desktop.
    desktop: Widgets,
    /// Shown in a browser.
    browser: Widgets,
}

/// Linked widgets with all their copies, or only the copies in one row.
pub trait Target: Copy {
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
    /// For each widget within a repeated one, its copy in each row.
    copies: BTreeMap<Handle<UiNode>, Widgets>,
    /// The labels with blanks, and their texts as written.
    templates: Vec<(Handle<UiNode>, String)>,
    values: BTreeMap<String, String>,
    has_new_values: bool,
    viewport: Option<Viewport>,
}

impl Screen {
    pub fn load(library: &Library, path: &str) -> Result<Self> {
        let (ui, (copies, templates, values)) =
            (library.get::<UserInterface>(path)?.data_ref().clone(), Default::default());
        let mut screen = Self { ui, copies, templates, values, has_new_values: true, viewport: None };
        screen.adopt(screen.ui.root(), None);
        Ok(screen)
    }

    /// In a row, its number follows the `#` of each blank.
    fn adopt(&mut self, top: Handle<UiNode>, row: Option<usize>) {
        for handle in self.ui.traverse_handle_iter(top).collect::<Vec<_>>() {
            let widget = self.ui.node_mut(handle);
            widget.invalidate_layout();
            widget.invalidate_visual();
            if let Some(text) =
                widget.cast::<Label>().map(|label| &*label.text).filter(|text| text.contains('{'))
            {
                self.templates
                    .push((handle, row.map_or(text.clone(), |row| text.replace('#', &format!("#{row}")))));
            }
            Panel::change(&mut self.ui, handle, |state| state.row = row.unwrap_or(0));
        }
        self.has_new_values = true;
    }

    /// The file's links, or the group of them that has this type. Loading has checked that it is there.
    pub fn links<T: Any + Clone + Default>(&self) -> T {
        let Some(links) = self.ui.user_data.value_ref() else { return T::default() };
        let as_wanted = |part: &dyn FieldValue| part.field_value_as_any_ref().downcast_ref().cloned();
        let mut group = None;
        links.fields_ref(&mut |fields| group = fields.iter().find_map(|field| as_wanted(field.value)));
        group.or_else(|| as_wanted(links)).unwrap_or_default()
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

    /// Fills in a text from elsewhere with this screen's values.
    pub fn fill(&self, template: &str) -> String {
        fill_blanks(template, |key| self.values.get(key))
    }

    pub fn widgets(&self, target: impl Target) -> Vec<&UiNode> {
        let (linked, row) = target.parts();
        let handles = linked.iter().flat_map(|widget| {
            let copies = self.copies.get(widget).map_or(&[][..], Vec::as_slice);
            let wanted = row.map_or(copies, |row| copies.get(row..=row).unwrap_or_default());
            wanted.iter().chain(row.is_none().then_some(widget))
        });
        handles.filter_map(|handle| self.ui.try_get_node(*handle).ok()).collect()
    }

    fn handles(&self, target: impl Target) -> Widgets {
        self.widgets(target).iter().map(|widget| widget.handle()).collect()
    }

    pub fn show(&self, target: impl Target, is_shown: bool) {
        for widget in self.widgets(target).into_iter().filter(|widget| widget.visibility() != is_shown) {
            self.ui.send(widget.handle(), WidgetMessage::Visibility(is_shown));
        }
    }

    /// Shows `count` copies of the pattern in its place.
    pub fn rows(&mut self, pattern: &Widgets, count: usize) {
        for row in 0..self.repeat(pattern, count) {
            self.show((pattern, row), row < count);
        }
    }

    /// Hides the pattern, makes sure that it has at least `count` copies, and returns how many it has.
    pub fn repeat(&mut self, pattern: &Widgets, count: usize) -> usize {
        let mut most = count;
        for &original in pattern {
            let Ok(widget) = self.ui.try_get_node(original) else { continue };
            let (parent, made) = (widget.parent(), self.copies.get(&original).map_or(0, Vec::len));
            if widget.visibility() {
                self.ui.send(original, WidgetMessage::Visibility(false));
            }
            for row in made..count {
                let copy = self.ui.copy_node(original);
                self.ui.link_nodes(copy, parent, false);
                for (part, copy) in
                    self.ui.traverse_handle_iter(original).zip(self.ui.traverse_handle_iter(copy))
                {
                    self.copies.entry(part).or_default().push(copy);
                }
                self.adopt(copy, Some(row));
            }
            most = most.max(made);
        }
        most
    }

    /// Fills a panel from the left, by a share from 0 to 1.
    pub fn bar(&mut self, target: impl Target, share: f32) {
        self.change_panels(target, |state| state.emptied = 1.0 - share.clamp(0.0, 1.0));
    }

    pub fn highlight(&mut self, target: impl Target, is_chosen: bool) {
        self.change_panels(target, |state| state.is_chosen = is_chosen);
    }

    /// Colours a panel's fill, or a text.
    pub fn paint(&mut self, target: impl Target, color: Color) {
        self.change_panels(target, |state| state.color = Some(color));
        for handle in self.handles(target) {
            if let Some(label) =
                self.ui.node_mut(handle).cast_mut::<Label>().filter(|label| *label.color != color)
            {
                *label.color = color;
                label.invalidate_visual();
            }
        }
    }

    pub fn picture(&self, target: impl Target, picture: &Option<TextureResource>) {
        let images = self.widgets(target).into_iter().filter_map(|widget| widget.cast::<Image>());
        for image in images.filter(|image| *image.texture != *picture) {
            self.ui.send(image.handle(), ImageMessage::Texture(picture.clone()));
        }
    }

    /// Centres a widget on a pixel. Its parent must be a canvas that fills the window. Call `fit` first.
    pub fn centre(&self, target: impl Target, pixel: Vec2) {
        let scale = self.viewport.map_or(1.0, |viewport| viewport.scale());
        for widget in self.widgets(target) {
            let corner = pixel / scale - Vec2::new(widget.width(), widget.height()) / 2.0;
            self.ui.send(widget.handle(), WidgetMessage::DesiredPosition(corner));
        }
    }

    fn change_panels(&mut self, target: impl Target, change: impl Fn(&mut PanelState)) {
        self.handles(target).into_iter().for_each(|handle| Panel::change(&mut self.ui, handle, &change));
    }

    pub fn drop_focus(&mut self) {
        focus::give(&mut self.ui, Handle::NONE);
    }

    /// Updates the screen, and gives the focus to a `preferred` button if none that shows has it.
    pub fn update_with_focus(&mut self, viewport: &Viewport, preferred: &[Action]) {
        self.update(viewport);
        if let (None, Some(button)) = (focus::focused(&self.ui), focus::first(&self.ui, preferred)) {
            focus::give(&mut self.ui, button);
            self.update(viewport);
        }
    }

    /// Brings the layout and the drawing up to date.
    pub fn update(&mut self, viewport: &Viewport) {
        self.fit(viewport);
        if std::mem::take(&mut self.has_new_values) {
            for (widget, template) in &self.templates {
                let text = self.fill(template);
                if let Some(label) =
                    self.ui.node_mut(*widget).cast_mut::<Label>().filter(|label| *label.text != text)
                {
                    *label.text = text;
                    label.invalidate_layout();
                }
            }
        }
        while self.ui.poll_message().is_some() {}
        self.ui.update(viewport.size, 0.0, &Default::default());
    }

    /// The engine's interface knows nothing of pixel density, so the whole of it is scaled.
    pub fn fit(&mut self, viewport: &Viewport) {
        if self.viewport.replace(*viewport) == Some(*viewport) {
            return;
        }
        let (scale, root, layout) = (viewport.scale(), self.ui.root(), self.links::<Layout>());
        self.ui.send(root, WidgetMessage::RenderTransform(Matrix3::new_scaling(scale)));
        let size = viewport.size / scale;
        for &top in self.ui.node(root).children() {
            self.ui.send_many(top, [WidgetMessage::Width(size.x), WidgetMessage::Height(size.y)]);
        }
        let [left, top, right, bottom] = viewport.insets.map(|pixels| pixels / scale);
        for handle in self.handles(&layout.safe) {
            self.ui.send(handle, WidgetMessage::Margin(Thickness { left, top, right, bottom }));
        }
        self.show(&layout.narrow, viewport.is_narrow());
        self.show(&layout.wide, !viewport.is_narrow());
        self.show(&layout.desktop, !viewport.is_browser);
        self.show(&layout.browser, viewport.is_browser);
    }
}
