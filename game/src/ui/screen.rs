//! One `.ui` file in use. The file holds the words; the game fills in their `{blanks}`, and finds
//! widgets by name. Several widgets may share a name, and a name that none has is ignored.

use std::{collections::BTreeMap, fmt::Display};

use fyrox::{
    core::algebra::Matrix3,
    gui::{
        Thickness, UiNode, UserInterface,
        image::{Image, ImageMessage},
        widget::WidgetMessage,
    },
    resource::texture::TextureResource,
};

use super::{Frame, Label, Panel, filled, panel::Live};
use crate::{
    data::{faults::Fault, library::Library},
    prelude::*,
};

/// Ends the name of a widget that is repeated. In each copy, its number follows every `#`.
const ROW_MARK: char = '#';

struct Blanks {
    widget: Handle<UiNode>,
    template: String,
}

pub struct Screen {
    pub ui: UserInterface,
    pub(super) focus: Handle<UiNode>,
    named: BTreeMap<String, Vec<Handle<UiNode>>>,
    labels: Vec<Blanks>,
    values: BTreeMap<String, String>,
    has_new_values: bool,
    rows: BTreeMap<String, usize>,
    frame: Option<Frame>,
}

pub fn faults(library: &Library, path: &str, needed: &[&str]) -> Vec<Fault> {
    let Ok(interface) = library.get::<UserInterface>(path) else {
        return vec![Fault::new(path, "", "the file is missing")];
    };
    let interface = interface.data_ref();
    let missing = needed.iter().filter(|name| interface.nodes().iter().all(|widget| widget.name() != **name));
    missing.map(|name| Fault::new(path, name, "the game needs a widget of this name")).collect()
}

impl Screen {
    pub fn load(library: &Library, path: &str) -> Result<Self> {
        let ui = library.get::<UserInterface>(path)?.data_ref().clone();
        let mut screen = Self {
            ui,
            focus: Handle::NONE,
            named: BTreeMap::new(),
            labels: Vec::new(),
            values: BTreeMap::new(),
            has_new_values: true,
            rows: BTreeMap::new(),
            frame: None,
        };
        screen.adopt(screen.ui.root(), None);
        Ok(screen)
    }

    fn adopt(&mut self, top: Handle<UiNode>, row: Option<usize>) {
        let numbered = |text: &str| {
            row.map_or_else(|| text.to_owned(), |row| text.replace(ROW_MARK, &format!("{ROW_MARK}{row}")))
        };
        for handle in self.ui.traverse_handle_iter(top).collect::<Vec<_>>() {
            let widget = self.ui.node_mut(handle);
            widget.invalidate_layout();
            widget.invalidate_visual();
            self.named.entry(numbered(widget.name())).or_default().push(handle);
            if let Some(template) =
                widget.cast::<Label>().map(|label| &*label.text).filter(|text| text.contains('{'))
            {
                self.labels.push(Blanks { widget: handle, template: numbered(template) });
            }
            if let Some(panel) = widget.cast_mut::<Panel>() {
                panel.live.row = row.unwrap_or(0);
            }
        }
        self.has_new_values = true;
    }

    pub fn set(&mut self, key: &str, value: impl Display) {
        let value = value.to_string();
        if self.values.get(key) != Some(&value) {
            self.values.insert(key.into(), value);
            self.has_new_values = true;
        }
    }

    /// Fills in a text from elsewhere with this screen's values.
    pub fn fill(&self, template: &str) -> String {
        filled(template, |key| self.values.get(key))
    }

    pub fn has(&self, name: &str) -> bool {
        self.named.contains_key(name)
    }

    pub fn widgets(&self, name: &str) -> impl Iterator<Item = (Handle<UiNode>, &UiNode)> {
        self.named.get(name).into_iter().flatten().map(|&handle| (handle, self.ui.node(handle)))
    }

    pub fn show(&self, name: &str, is_shown: bool) {
        for (handle, _) in self.widgets(name).filter(|(_, widget)| widget.visibility() != is_shown) {
            self.ui.send(handle, WidgetMessage::Visibility(is_shown));
        }
    }

    /// Shows `count` copies of the widget named `name#`: `name#0` and on.
    pub fn rows(&mut self, name: &str, count: usize) {
        for row in 0..self.copies(name, count) {
            self.show(&format!("{name}{ROW_MARK}{row}"), row < count);
        }
    }

    /// Makes sure that there are at least `count` copies, and returns how many there are.
    pub(super) fn copies(&mut self, name: &str, count: usize) -> usize {
        let pattern = format!("{name}{ROW_MARK}");
        let made = self.rows.get(name).copied().unwrap_or(0);
        for row in made..count {
            for original in self.named.get(&pattern).cloned().unwrap_or_default() {
                let copy = self.ui.copy_node(original);
                self.ui.link_nodes(copy, self.ui.node(original).parent(), false);
                self.adopt(copy, Some(row));
            }
        }
        self.rows.insert(name.into(), made.max(count));
        self.show(&pattern, false);
        made.max(count)
    }

    /// Fills a panel from the left, by a share from 0 to 1.
    pub fn bar(&mut self, name: &str, share: f32) {
        self.change_panels(name, |live| live.emptied = 1.0 - share.clamp(0.0, 1.0));
    }

    pub fn choose(&mut self, name: &str, is_chosen: bool) {
        self.change_panels(name, |live| live.is_chosen = is_chosen);
    }

    /// Colours a panel's fill, or a text.
    pub fn paint(&mut self, name: &str, color: Color) {
        self.change_panels(name, |live| live.color = Some(color));
        for &handle in self.named.get(name).into_iter().flatten() {
            if let Some(label) =
                self.ui.node_mut(handle).cast_mut::<Label>().filter(|label| *label.color != color)
            {
                *label.color = color;
                label.invalidate_visual();
            }
        }
    }

    pub fn picture(&self, name: &str, picture: &Option<TextureResource>) {
        let is_other =
            |widget: &UiNode| widget.cast::<Image>().is_some_and(|image| *image.texture != *picture);
        for (handle, _) in self.widgets(name).filter(|(_, widget)| is_other(widget)) {
            self.ui.send(handle, ImageMessage::Texture(picture.clone()));
        }
    }

    /// Centres a widget on a pixel. Its parent must be a canvas that fills the window. Call `fit` first.
    pub fn centre(&self, name: &str, pixel: Vec2) {
        let scale = self.frame.map_or(1.0, |frame| frame.scale());
        for (handle, widget) in self.widgets(name) {
            let corner = pixel / scale - Vec2::new(widget.width(), widget.height()) / 2.0;
            self.ui.send(handle, WidgetMessage::DesiredPosition(corner));
        }
    }

    fn change_panels(&mut self, name: &str, change: impl Fn(&mut Live)) {
        for handle in self.named.get(name).cloned().unwrap_or_default() {
            self.change_panel(handle, &change);
        }
    }

    pub(super) fn change_panel(&mut self, handle: Handle<UiNode>, change: impl Fn(&mut Live)) {
        if let Some(panel) =
            self.ui.try_get_node_mut(handle).ok().and_then(|widget| widget.cast_mut::<Panel>())
        {
            let before = panel.live.clone();
            change(&mut panel.live);
            if panel.live != before {
                panel.invalidate_visual();
            }
        }
    }

    /// Brings the layout and the drawing up to date.
    pub fn update(&mut self, frame: &Frame) {
        self.fit(frame);
        if std::mem::take(&mut self.has_new_values) {
            for blanks in &self.labels {
                let text = self.fill(&blanks.template);
                if let Some(label) =
                    self.ui.node_mut(blanks.widget).cast_mut::<Label>().filter(|label| *label.text != text)
                {
                    *label.text = text;
                    label.invalidate_layout();
                }
            }
        }
        while self.ui.poll_message().is_some() {}
        self.ui.update(frame.size, 0.0, &Default::default());
    }

    /// The engine's interface knows nothing of pixel density, so the whole of it is scaled.
    pub fn fit(&mut self, frame: &Frame) {
        if self.frame.replace(*frame) == Some(*frame) {
            return;
        }
        let (scale, root) = (frame.scale(), self.ui.root());
        self.ui.send(root, WidgetMessage::RenderTransform(Matrix3::new_scaling(scale)));
        for &top in self.ui.node(root).children() {
            self.ui.send_many(
                top,
                [WidgetMessage::Width(frame.size.x / scale), WidgetMessage::Height(frame.size.y / scale)],
            );
        }
        let [left, top, right, bottom] = frame.insets.map(|pixels| pixels / scale);
        for (handle, _) in self.widgets("Safe") {
            self.ui.send(handle, WidgetMessage::Margin(Thickness { left, top, right, bottom }));
        }
        self.show("Narrow", frame.is_narrow());
        self.show("Wide", !frame.is_narrow());
    }
}
