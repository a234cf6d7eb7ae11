//! Help, Manual: opens the manual in the browser.

use std::path::Path;

use anyhow::{Context, Result};
use arcade::view::Handle;
use fyrox::gui::{menu::MenuItem, message::UiMessage};
use fyroxed_base::{Editor, plugin::EditorPlugin};

use crate::widgets;

/// The kit's manual, and then that of a checkout, which is not made into web pages.
const FIRST_PAGES: [&str; 2] = ["manual/index.html", "docs/README.md"];

#[derive(Default)]
pub struct Manual {
    item: Handle<MenuItem>,
}

impl EditorPlugin for Manual {
    fn on_start(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        self.item = widgets::first_in_menu("Manual", editor.menu.help_menu.menu, ui);
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if widgets::is_chosen(message, self.item)
            && let Err(error) = open_manual()
        {
            widgets::tell("Cannot Open the Manual", &error, editor);
        }
    }
}

fn open_manual() -> Result<()> {
    let page = FIRST_PAGES
        .into_iter()
        .find(|page| Path::new(page).is_file());
    let page = page.context("manual/index.html is missing; unpack the kit again")?;
    let page = std::path::absolute(page)?;
    open::that_detached(&page).with_context(|| format!("open {} in a browser", page.display()))
}
