//! One `.ui` file in use.
//!
//! The file holds the words and the look. Each frame, the game:
//! 1. gives the `{blanks}` in those words their values, with `set`;
//! 2. shows, hides, colours and repeats widgets, which it reaches through the links in the file's user data;
//! 3. calls `update`, which lays the screen out for the window and draws it.
//!
//! A repeated widget is a *pattern*. It stays hidden, and each of its copies is a *row*, in which a
//! blank such as `{name#}` has that row's own value.
//!
//! This file has the methods that change single widgets. The others are in `blanks`, `rows`, `menu`,
//! `fitting` and `clearing`.

mod blanks;
mod clearing;
mod fitting;
mod menu;
mod rows;

use std::{any::Any, collections::BTreeMap};

use fyrox::gui::{
    UiUpdateSwitches,
    animation::AnimationPlayer,
    image::{Image, ImageMessage},
    widget::WidgetMessage,
};

use super::{
    Action, Layout, Panel, Viewport, content, focus,
    layout::{backdrops, links_of},
    scroll::Scroll,
};
use crate::prelude::*;

/// The widgets that a method of [`Screen`] acts on. Give `&widgets` for those widgets and all their
/// copies, or `(&widgets, row)` for only the copies in one row of a list.
pub trait ScreenTarget: Copy {
    /// The linked widgets, and the row if there is one.
    fn parts(&self) -> (&[Handle<UiNode>], Option<usize>);
}

impl ScreenTarget for &Widgets {
    fn parts(&self) -> (&[Handle<UiNode>], Option<usize>) {
        (self, None)
    }
}

impl ScreenTarget for (&Widgets, usize) {
    fn parts(&self) -> (&[Handle<UiNode>], Option<usize>) {
        (self.0, Some(self.1))
    }
}

/// A `.ui` file in use, which a view fills in each frame.
///
/// ```
/// use arcade::view::*;
///
/// fn show_health(screen: &mut Screen, bar: &Widgets, hp: u32, max_hp: u32) {
///     // A label that reads "{hp} HP" now shows the number.
///     screen.set("hp", hp);
///     screen.bar(bar, hp as f32 / max_hp as f32);
/// }
/// ```
pub struct Screen {
    /// The engine's widgets, for whatever the methods here do not do.
    pub ui: UserInterface,
    /// For each widget within a pattern, its copy in each row.
    copies: BTreeMap<Handle<UiNode>, Widgets>,
    /// The labels with blanks, and their texts as written.
    templates: BTreeMap<Handle<UiNode>, String>,
    /// The value of each blank, by its name.
    values: BTreeMap<String, String>,
    /// The level's counters by their names. They fill the blanks that `values` has left.
    counters: BTreeMap<String, String>,
    has_new_values: bool,
    /// How far each widget that keeps clear of other screens is from its home, in interface units.
    nudges: BTreeMap<Handle<UiNode>, Vec2>,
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
    /// A copy of the `.ui` file at this path, such as `data/starter/hud.ui`.
    pub fn load(library: &Library, path: &str) -> Result<Self> {
        let file = library.get::<UserInterface>(path)?;
        let ui = file.data_ref().clone();
        Ok(Self::of(ui))
    }

    /// Takes these widgets into use.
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
            templates: BTreeMap::new(),
            values: BTreeMap::new(),
            counters: BTreeMap::new(),
            has_new_values: true,
            nudges: BTreeMap::new(),
            viewport: None,
            animation_players: Widgets::new(),
            has_settled: true,
            scroll,
            wanted_focus: None,
        };
        let widgets: Widgets = screen.ui.traverse_handle_iter(screen.ui.root()).collect();
        for widget in widgets {
            screen.adopt(widget);
            screen.note_template(widget);
        }
        screen
    }

    /// Readies a widget that is new to the screen.
    fn adopt(&mut self, handle: Handle<UiNode>) {
        let widget = self.ui.node_mut(handle);
        widget.invalidate_layout();
        widget.invalidate_visual();
        if widget.cast::<AnimationPlayer>().is_some() {
            self.animation_players.push(handle);
        }
    }

    /// A copy of the links in the file's user data, or of the group among them that has this type.
    pub fn links<T: Any + Clone + Default>(&self) -> T {
        links_of(&self.ui)
    }

    /// The widgets themselves. Any that has been deleted from the file is left out.
    pub fn widgets(&self, target: impl ScreenTarget) -> Vec<&UiNode> {
        self.handles(target)
            .into_iter()
            .map(|handle| self.ui.node(handle))
            .collect()
    }

    fn handles(&self, target: impl ScreenTarget) -> Widgets {
        let (linked, row) = target.parts();
        let mut handles = Widgets::new();
        for widget in linked {
            let copies = match self.copies.get(widget) {
                Some(copies) => copies.as_slice(),
                None => &[],
            };
            if let Some(row) = row {
                if let Some(copy) = copies.get(row) {
                    handles.push(*copy);
                }
            } else {
                handles.extend(copies);
                handles.push(*widget);
            }
        }
        handles.retain(|handle| self.ui.is_valid_handle(*handle));
        handles
    }

    /// Shows or hides widgets, with all that they hold.
    pub fn show(&self, target: impl ScreenTarget, is_shown: bool) {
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

    /// Whether it has a button with this action and argument, shown or not.
    pub(crate) fn has_button(&self, action: Action, argument: &str) -> bool {
        focus::panels(&self.ui).any(|(_, panel)| {
            *panel.action == action && panel.argument.trim().eq_ignore_ascii_case(argument)
        })
    }

    /// Sets a widget's height to a share, from 0 to 1, of the Height that its parent has in the file.
    pub fn column(&self, target: impl ScreenTarget, share: f32) {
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
    pub fn bar(&mut self, target: impl ScreenTarget, share: f32) {
        for bar in self.handles(target) {
            content::set_fill(&mut self.ui, bar, share.clamp(0.0, 1.0));
        }
    }

    /// Lights a Panel up as the chosen one of several, or puts it out.
    pub fn highlight(&mut self, target: impl ScreenTarget, is_chosen: bool) {
        for panel in self.handles(target) {
            Panel::change(&mut self.ui, panel, |state| state.is_chosen = is_chosen);
        }
    }

    /// Colours a fill, or a text.
    pub fn paint(&mut self, target: impl ScreenTarget, color: Color) {
        for widget in self.handles(target) {
            content::set_color(&mut self.ui, widget, color);
        }
    }

    /// Gives an Image its picture.
    pub fn picture(&self, target: impl ScreenTarget, picture: &Option<TextureResource>) {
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
    pub fn centre(&self, target: impl ScreenTarget, pixel: Vec2) {
        for widget in self.widgets(target) {
            let corner = pixel / self.scale() - Vec2::new(widget.width(), widget.height()) / 2.0;
            let message = WidgetMessage::DesiredPosition(corner);
            self.ui.send(widget.handle(), message);
        }
    }

    /// Pixels for each interface unit.
    fn scale(&self) -> f32 {
        match self.viewport {
            Some(viewport) => viewport.scale(),
            None => 1.0,
        }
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
        let had_ended = self.has_settled;
        self.has_settled = has_ended;
        if had_ended && has_ended {
            return false;
        }
        let switches = UiUpdateSwitches {
            node_overrides: Some(self.animation_players.iter().copied().collect()),
        };
        self.ui.update(self.ui.screen_size(), dt, &switches);
        true
    }
}
