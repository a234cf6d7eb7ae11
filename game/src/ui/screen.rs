//! One `.ui` file in use. The file holds the words; the game fills in their `{blanks}`, and reaches
//! widgets through the links in the file's user data.

use std::{any::Any, collections::BTreeMap, fmt::Display};

use fyrox::{
    core::algebra::Matrix3,
    gui::{
        Thickness, UiUpdateSwitches,
        animation::AnimationPlayer,
        image::{Image, ImageMessage},
        widget::WidgetMessage,
    },
};

use super::{
    Action, Panel, Viewport,
    buttons::ButtonLink,
    content, focus,
    scroll::Scroll,
    touch_targets,
    viewport::{TIGHTEST, USUAL},
};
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
    /// Shown while a finger is in use.
    touch: Widgets,
    /// Shown while keys, a pad or a mouse are in use.
    not_touch: Widgets,
    /// Gives the engine's Buttons, or any other widgets, something to do.
    pub(super) buttons: Vec<ButtonLink>,
}

/// A file's links, or the group of them that has this type. Loading has checked that it is there.
pub(super) fn links_of<T: Any + Clone + Default>(ui: &UserInterface) -> T {
    let Some(links) = ui.user_data.value_ref() else {
        return T::default();
    };
    let as_wanted = |part: &dyn FieldValue| part.field_value_as_any_ref().downcast_ref().cloned();
    let mut group = None;
    links.fields_ref(&mut |fields| group = fields.iter().find_map(|field| as_wanted(field.value)));
    group.or_else(|| as_wanted(links)).unwrap_or_default()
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

    players: Widgets,
    has_settled: bool,
    scroll: Scroll,
}

impl Screen {
    pub fn load(library: &Library, path: &str) -> Result<Self> {
        Ok(Self::of(
            library.get::<UserInterface>(path)?.data_ref().clone(),
        ))
    }

    pub fn of(mut ui: UserInterface) -> Self {
        links_of::<Layout>(&ui)
            .buttons
            .iter()
            .for_each(|button| button.cover(&mut ui));
        let scroll = Scroll::of(backdrops(&ui));
        let (copies, templates, values, players) = Default::default();
        let mut screen = Self {
            ui,
            copies,
            templates,
            values,
            has_new_values: true,
            viewport: None,
            players,
            has_settled: true,
            scroll,
        };
        screen.adopt(screen.ui.root(), None);
        screen
    }

    /// In a row, its number follows the `#` of each blank.
    fn adopt(&mut self, top: Handle<UiNode>, row: Option<usize>) {
        for handle in self.ui.traverse_handle_iter(top).collect::<Vec<_>>() {
            let widget = self.ui.node_mut(handle);
            widget.invalidate_layout();
            widget.invalidate_visual();
            self.players
                .extend(widget.cast::<AnimationPlayer>().map(|_| handle));
            if let Some(text) = content::text(widget).filter(|text| text.contains('{')) {
                self.templates.push((
                    handle,
                    row.map_or(text.clone(), |row| text.replace('#', &format!("#{row}"))),
                ));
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
        handles
            .filter_map(|handle| self.ui.try_get_node(*handle).ok())
            .collect()
    }

    fn handles(&self, target: impl Target) -> Widgets {
        self.widgets(target)
            .iter()
            .map(|widget| widget.handle())
            .collect()
    }

    pub fn show(&self, target: impl Target, is_shown: bool) {
        for widget in self
            .widgets(target)
            .into_iter()
            .filter(|widget| widget.visibility() != is_shown)
        {
            self.ui
                .send(widget.handle(), WidgetMessage::Visibility(is_shown));
        }
    }

    /// Shows or hides every button that has this action.
    pub fn show_buttons(&self, action: Action, is_shown: bool) {
        let buttons = focus::panels(&self.ui).filter(|(_, panel)| *panel.action == action);
        self.show(
            &buttons.map(|(handle, _)| handle).collect::<Widgets>(),
            is_shown,
        );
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
            let Ok(widget) = self.ui.try_get_node(original) else {
                continue;
            };
            let (parent, made) = (
                widget.parent(),
                self.copies.get(&original).map_or(0, Vec::len),
            );
            if widget.visibility() {
                self.ui.send(original, WidgetMessage::Visibility(false));
            }
            for row in made..count {
                let copy = self.ui.copy_node(original);
                self.ui.link_nodes(copy, parent, false);
                for (part, copy) in self
                    .ui
                    .traverse_handle_iter(original)
                    .zip(self.ui.traverse_handle_iter(copy))
                {
                    self.copies.entry(part).or_default().push(copy);
                }
                self.adopt(copy, Some(row));
            }
            if let Some(viewport) = self.viewport.filter(|_| made < count) {
                touch_targets::fit(&mut self.ui, &viewport);
            }
            most = most.max(made);
        }
        most
    }

    /// Shows a copy of the pattern at each of these shares of its parent's width. Call `update` first.
    pub fn spread(&mut self, pattern: &Widgets, shares: &[f32]) {
        self.rows(pattern, shares.len());
        for (row, share) in shares.iter().enumerate() {
            for widget in self.widgets((pattern, row)) {
                let room = self.ui.node(widget.parent()).actual_local_size().x
                    - widget.actual_local_size().x.max(widget.width());
                let margin = Thickness {
                    left: (room * share).round(),
                    ..widget.margin()
                };
                if margin != widget.margin() {
                    self.ui.send(widget.handle(), WidgetMessage::Margin(margin));
                }
            }
        }
    }

    /// Fills a Panel or a ProgressBar from the left, by a share from 0 to 1.
    pub fn bar(&mut self, target: impl Target, share: f32) {
        self.handles(target)
            .into_iter()
            .for_each(|bar| content::set_fill(&mut self.ui, bar, share.clamp(0.0, 1.0)));
    }

    pub fn highlight(&mut self, target: impl Target, is_chosen: bool) {
        for panel in self.handles(target) {
            Panel::change(&mut self.ui, panel, |state| state.is_chosen = is_chosen);
        }
    }

    /// Colours a fill, or a text.
    pub fn paint(&mut self, target: impl Target, color: Color) {
        self.handles(target)
            .into_iter()
            .for_each(|widget| content::set_color(&mut self.ui, widget, color));
    }

    pub fn picture(&self, target: impl Target, picture: &Option<TextureResource>) {
        let images = self
            .widgets(target)
            .into_iter()
            .filter_map(|widget| widget.cast::<Image>());
        for image in images.filter(|image| *image.texture != *picture) {
            self.ui
                .send(image.handle(), ImageMessage::Texture(picture.clone()));
        }
    }

    /// Centres a widget on a pixel. Its parent must be a canvas that fills the window. Call `fit` first.
    pub fn centre(&self, target: impl Target, pixel: Vec2) {
        let scale = self.viewport.map_or(1.0, |viewport| viewport.scale());
        for widget in self.widgets(target) {
            let corner = pixel / scale - Vec2::new(widget.width(), widget.height()) / 2.0;
            self.ui
                .send(widget.handle(), WidgetMessage::DesiredPosition(corner));
        }
    }

    /// Moves the file's own animations on, and says whether any is running.
    pub fn animate(&mut self, dt: f32) -> bool {
        let players = self
            .players
            .iter()
            .filter_map(|player| self.ui.node(*player).cast::<AnimationPlayer>());

        // A clip shows each pose one step late, so it has ended only once it has shown its last.
        let has_ended = players
            .flat_map(|player| player.animations().iter())
            .all(|clip| !clip.is_enabled() || clip.has_ended());
        if std::mem::replace(&mut self.has_settled, has_ended) && has_ended {
            return false;
        }
        let node_overrides = Some(self.players.iter().copied().collect());
        self.ui.update(
            self.ui.screen_size(),
            dt,
            &UiUpdateSwitches { node_overrides },
        );
        true
    }

    /// The row of the button that has the focus, if it has this action.
    pub fn focused_row(&self, action: Action) -> Option<usize> {
        focus::focused(&self.ui)
            .filter(|press| press.action == action)
            .map(|press| press.row)
    }

    pub fn drop_focus(&mut self) {
        focus::give(&mut self.ui, Handle::NONE);
        self.scroll.reset(&self.ui);
    }

    /// `direction` runs along one axis, with y up the screen.
    pub fn move_focus(&mut self, direction: Vec2) {
        focus::step(&mut self.ui, direction);
        if let Some(viewport) = self.viewport {
            self.scroll.show_focus(&self.ui, viewport.scale());
        }
    }

    /// Says whether anything moved.
    pub fn scroll(&mut self, pixels: f32) -> bool {
        self.scroll.by(
            &self.ui,
            pixels / self.viewport.map_or(1.0, |viewport| viewport.scale()),
        )
    }

    /// Updates the screen, and gives the focus to a `preferred` button if none that shows has it.
    pub fn update_with_focus(&mut self, viewport: &Viewport, preferred: &[Action]) {
        self.update(viewport);
        while self.scroll.make_room(&self.ui, viewport.scale()) {
            self.update(viewport);
        }
        if let (None, Some(button)) = (focus::focused(&self.ui), focus::first(&self.ui, preferred))
        {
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
                content::set_text(&mut self.ui, *widget, text);
            }
        }
        // Some of the engine's widgets size their parts by message, once they are laid out themselves.
        for pass in 0..2 {
            if std::iter::from_fn(|| self.ui.poll_message()).count() > 0 || pass == 0 {
                // The engine crops pictures to this size before it scales them.
                let size = viewport.size / viewport.scale().min(1.0);
                self.ui.update(
                    size,
                    0.0,
                    &UiUpdateSwitches {
                        node_overrides: Some(Default::default()),
                    },
                );
            }
        }
    }

    /// The engine's interface knows nothing of pixel density, so the whole of it is scaled.
    pub fn fit(&mut self, viewport: &Viewport) {
        if self.viewport.replace(*viewport) == Some(*viewport) {
            return;
        }
        let (scale, layout) = (viewport.scale(), self.links::<Layout>());
        stretch(
            &self.ui,
            &self.scroll.backdrops,
            viewport.size / scale,
            scale,
        );
        let insets @ [left, top, right, bottom] = viewport.insets.map(|pixels| pixels / scale);
        for handle in self.handles(&layout.safe) {
            self.ui.send(
                handle,
                WidgetMessage::Margin(Thickness {
                    left,
                    top,
                    right,
                    bottom,
                }),
            );
        }
        (self.scroll.height, self.scroll.insets) = (viewport.size.y / scale, insets);
        self.scroll.reset(&self.ui);
        touch_targets::fit(&mut self.ui, viewport);
        self.show(&layout.touch, viewport.is_touch);
        self.show(&layout.not_touch, !viewport.is_touch);
        self.show(&layout.narrow, viewport.is_narrow());
        self.show(&layout.wide, !viewport.is_narrow());
        self.show(&layout.desktop, !viewport.is_browser);
        self.show(&layout.browser, viewport.is_browser);
    }
}

/// The widgets at the top that hold others, but for any with a width that no window has.
fn backdrops(ui: &UserInterface) -> Widgets {
    let is_small = |widget: &UiNode| widget.width() < TIGHTEST[1];
    let tops = ui
        .node(ui.root())
        .children()
        .iter()
        .map(|top| ui.node(*top));
    tops.filter(|top| !top.children().is_empty() && !is_small(top))
        .map(|top| top.handle())
        .collect()
}

fn stretch(ui: &UserInterface, backdrops: &Widgets, size: Vec2, scale: f32) {
    ui.send(
        ui.root(),
        WidgetMessage::RenderTransform(Matrix3::new_scaling(scale)),
    );
    for &top in backdrops {
        ui.send_many(
            top,
            [WidgetMessage::Width(size.x), WidgetMessage::Height(size.y)],
        );
    }
}

/// Lays a file out as a window of the usual size has it, scaled to fit an editor's preview.
pub fn preview(ui: &UserInterface) {
    let (size, backdrops) = (Vec2::from(USUAL), backdrops(ui));
    let scale = ((ui.screen_size().component_div(&size).min() * 20.0).floor() / 20.0).max(0.1);
    let is_stretched = backdrops.iter().all(|top| ui.node(*top).width() == size.x);
    if !is_stretched || *ui.node(ui.root()).render_transform() != Matrix3::new_scaling(scale) {
        stretch(ui, &backdrops, size, scale);
    }
}
