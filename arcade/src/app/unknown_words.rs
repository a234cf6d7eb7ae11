//! Finds the buttons, choices and marks that a `.ui` file names, and that no vocabulary has.
//!
//! A widget with such a name would do nothing in play, so `executor check` warns of it.

use super::overlay::OverlayLinks;
use crate::{assets::Fault, kit::prelude::*, ui};

pub fn in_interface(registry: &Registry, path: &str, interface: &UserInterface) -> Vec<Fault> {
    let mut warnings = unknown_marks(registry, path, interface);
    for game in registry.all::<Ruleset>() {
        if path.starts_with(&game.file("")) {
            warnings.extend(unknown_arguments(&game.vocabulary, path, interface));
        }
    }
    warnings
}

fn unknown_arguments(words: &Vocabulary, path: &str, interface: &UserInterface) -> Vec<Fault> {
    let mut warnings = Vec::new();
    for button in ui::buttons_of(interface) {
        let name = &button.argument;
        let kind = match button.action {
            Action::Hold if words.button(name).is_none() => "button",
            Action::OtherChoice | Action::CostlyChoice if words.choice(name).is_none() => "choice",
            _ => continue,
        };
        if let Ok(widget) = interface.try_get_node(button.widget) {
            let problem = format!("the game has no {kind} called `{name}`; correct the Argument");
            warnings.push(Fault::new(path, widget.name(), problem));
        }
    }
    warnings
}

fn unknown_marks(registry: &Registry, path: &str, interface: &UserInterface) -> Vec<Fault> {
    let Ok(overlay) = interface.user_data.data_ref::<OverlayLinks>() else {
        return Vec::new();
    };

    let mut warnings = Vec::new();
    for link in &overlay.timeline.marks {
        let name = &link.name;
        let games = registry.all::<Ruleset>();
        let mut marks = games.flat_map(|game| game.vocabulary.marks);
        if !marks.any(|mark| same_name(mark.name, name)) {
            let problem = format!("no game has a mark called `{name}`; correct the Name");
            warnings.push(Fault::new(path, "User Data.timeline_marks", problem));
        }
    }
    warnings
}
