//! A `.ui` file that has just been loaded, and the changes that a game's migration can make to it.

use crate::{
    app::{overlay::OverlayLinks, replay_bar::MarkLink},
    prelude::*,
    ui::{self, Action},
};

/// An interface that may be of an earlier release.
pub struct OldInterface<'a> {
    /// The file's path, such as `data/starter/hud.ui`.
    pub path: &'a str,
    /// The file itself, for the links that today's structs have no field for.
    pub bytes: &'a [u8],
    /// The widgets to convert.
    pub interface: &'a mut UserInterface,
}

impl OldInterface<'_> {
    /// Gives this argument to each button that has this action and no argument. Says whether there was any.
    pub fn fill_arguments(&mut self, action: Action, argument: &str) -> bool {
        let mut has_changed = false;
        ui::change_arguments(self.interface, &mut |own_action, own_argument| {
            if own_action == action && own_argument.is_empty() {
                own_argument.push_str(argument);
                has_changed = true;
            }
        });
        has_changed
    }

    /// In the overlay, links a game's timeline mark to the widgets that the file has in the timeline's
    /// `old_field`. Says whether the file has that field.
    pub fn link_mark(&mut self, name: &str, old_field: &str) -> bool {
        let Ok(links) = self.interface.user_data.data_mut::<OverlayLinks>() else {
            return false;
        };
        let marks = &mut links.timeline.marks;
        if marks.iter().any(|link| link.name == name) {
            return false;
        }
        let Some(widget) = stored_link(self.bytes, &format!("Timeline/{old_field}")) else {
            return false;
        };
        marks.push(MarkLink {
            name: name.into(),
            widget,
        });
        true
    }
}

/// The widgets that a file links at this path within its User Data. The engine passes over fields that
/// it does not know, so the file is read a second time.
pub(super) fn stored_link(file: &[u8], path: &str) -> Option<Widgets> {
    let mut visitor = Visitor::load_from_memory(file).ok()?;
    let mut widgets = Widgets::new();
    let path = format!("Ui/UserData/DynTypeData/{path}");
    visit_at(&mut visitor, &path, &mut widgets).ok()?;
    Some(widgets)
}

fn visit_at(visitor: &mut Visitor, path: &str, widgets: &mut Widgets) -> VisitResult {
    match path.split_once('/') {
        Some((region, rest)) => visit_at(&mut *visitor.enter_region(region)?, rest, widgets),
        None => widgets.visit(path, visitor),
    }
}
