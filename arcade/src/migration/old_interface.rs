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
        let Some(widget) = stored_timeline_link(self.bytes, old_field) else {
            return false;
        };
        marks.push(MarkLink {
            name: name.into(),
            widget,
        });
        true
    }
}

/// The engine passes over fields that it does not know, so the file is read a second time.
fn stored_timeline_link(file: &[u8], field: &str) -> Option<Widgets> {
    let mut visitor = Visitor::load_from_memory(file).ok()?;
    let mut interface = visitor.enter_region("Ui").ok()?;
    let mut user_data = interface.enter_region("UserData").ok()?;
    let mut links = user_data.enter_region("DynTypeData").ok()?;
    let mut timeline = links.enter_region("Timeline").ok()?;

    let mut widgets = Widgets::new();
    widgets.visit(field, &mut timeline).ok()?;
    Some(widgets)
}
