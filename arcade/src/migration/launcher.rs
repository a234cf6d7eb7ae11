//! Converts a launcher from before the history and the levels page.
//!
//! It has buttons for the two pages that the history has replaced, of which one is enough. Its button
//! for more levels counts pages, and there are now always two: the launcher, and the levels page. Its heading
//! spells out the stock title, and so would not follow the Launcher's. It has no way into the lobby.

use fyrox::gui::wrap_panel::WrapPanel;

use super::old_interface::{OldInterface, stored_link};
use crate::{
    app::menus::Page,
    prelude::*,
    ui::{self, Action, Panel, content},
};

/// Says whether it changed anything.
pub fn interface(old: &mut OldInterface) -> bool {
    let has_old_pages = lead_to_history(old.interface);
    if old.path != Page::Launcher.file() {
        return has_old_pages;
    }
    if has_old_pages {
        hide_saved_runs_button(old);
    }
    let has_old_blanks = fill_page_counts(old.interface);
    let has_old_heading = follow_title(old.interface);
    let lacks_lobby = lead_to_lobby(old.interface).is_some();
    has_old_pages || has_old_blanks || has_old_heading || lacks_lobby
}

/// Adds a button like the one for Options, where that is in a WrapPanel, which makes room for another.
fn lead_to_lobby(interface: &mut UserInterface) -> Option<()> {
    let button_for = |page: Page| {
        interface.pair_iter().find(|(_, widget)| {
            let panel = widget.cast::<Panel>();
            panel.is_some_and(|it| *it.action == Action::Open && *it.argument == page.as_ref())
        })
    };
    if button_for(Page::Online).is_some() {
        return None;
    }
    let (options, widget) = button_for(Page::Options)?;
    let row = widget.parent();
    interface.node(row).cast::<WrapPanel>()?;

    let button = interface.copy_node(options);
    interface.link_nodes(button, row, false);
    let panel = interface.node_mut(button).cast_mut::<Panel>()?;
    *panel.argument = Page::Online.as_ref().into();
    for part in panel.children().to_vec() {
        content::store_text(interface.node_mut(part), "Play online".into());
    }
    Some(())
}

/// A heading of which a designer has reworded either line stays as it is.
fn follow_title(interface: &mut UserInterface) -> bool {
    let with_text = |wanted: &str| -> Vec<_> {
        let widgets = interface.pair_iter();
        let found =
            widgets.filter(|(_, widget)| content::text(widget).is_some_and(|text| text == wanted));
        found.map(|(handle, _)| handle).collect()
    };
    let lines = [
        (with_text("RAT RUMBLE"), "{heading}"),
        (with_text("ARCADE"), "{subheading}"),
    ];
    if lines.iter().any(|(labels, _)| labels.is_empty()) {
        return false;
    }
    for (labels, blank) in lines {
        for label in labels {
            content::store_text(interface.node_mut(label), blank.into());
        }
    }
    true
}

fn lead_to_history(interface: &mut UserInterface) -> bool {
    let mut has_changed = false;
    ui::change_arguments(interface, &mut |action, page| {
        if action == Action::Open && (page == "replays" || page == "runs") {
            *page = Page::History.as_ref().into();
            has_changed = true;
        }
    });
    has_changed
}

fn hide_saved_runs_button(old: &mut OldInterface) {
    for button in stored_link(old.bytes, "AnyRun").unwrap_or_default() {
        if let Ok(button) = old.interface.try_get_node_mut(button) {
            button.set_visibility(false);
        }
    }
}

fn fill_page_counts(interface: &mut UserInterface) -> bool {
    let mut changes = Vec::new();
    for (handle, widget) in interface.pair_iter() {
        let Some(text) = content::text(widget) else {
            continue;
        };
        let filled = text.replace("{page}", "1").replace("{pages}", "2");
        if filled != text {
            changes.push((handle, filled));
        }
    }

    let has_changed = !changes.is_empty();
    for (handle, text) in changes {
        content::store_text(interface.node_mut(handle), text);
    }
    has_changed
}
