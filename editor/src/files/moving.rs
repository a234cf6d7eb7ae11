//! Takes over the Asset Browser's moves, and refuses a renaming that would break a game or a model.
//!
//! The editor's own move leaves a model's `.bin` behind, writes over any file of the same name, and
//! deletes every file that it cannot load from a folder that it moves.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use arcade::{
    editor::path_text,
    view::{Handle, SceneGraph, UiNode, UserInterface},
};
use fyrox::{
    core::make_relative_path,
    gui::{
        file_browser::FileBrowserMessage,
        menu::{MenuItem, MenuItemContent, MenuItemMessage},
        message::UiMessage,
        popup::{Placement, PopupMessage},
        text::Text,
        tree::Tree,
        widget::WidgetMessage,
    },
};
use fyroxed_base::{
    Editor,
    asset::item::{AssetItem, AssetItemMessage},
    plugin::EditorPlugin,
};

use crate::{project, widgets};

#[derive(Default)]
pub struct Moving {
    /// The file whose context menu was the last to open, unless that was the menu of something else.
    clicked: Option<PathBuf>,
}

impl EditorPlugin for Moving {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first();
        if let Some(&PopupMessage::Placement(Placement::Cursor(target))) = message.data() {
            let item = ui.try_get_of_type::<AssetItem>(target);
            self.clicked = item.ok().map(|item| item.path.clone());
        }

        if let Some((path, folder)) = dropped(message, editor) {
            widgets::swallow(message);
            match move_into(&path, &folder) {
                Ok(()) => editor.engine.resource_manager.update_or_load_registry(),
                Err(error) => widgets::tell("Not Moved", &error, editor),
            }
        } else if is_rename(message, ui)
            && let Some(path) = &self.clicked
            && let Err(error) = require_free_to_move(path)
        {
            widgets::swallow(message);
            widgets::tell("Not Renamed", &error, editor);
        }
    }
}

/// What has been dropped on a folder of the Asset Browser, and that folder.
fn dropped(message: &UiMessage, editor: &Editor) -> Option<(PathBuf, PathBuf)> {
    if let Some(AssetItemMessage::MoveTo {
        src_item_path,
        dest_dir,
    }) = message.data()
    {
        return Some((src_item_path.clone(), dest_dir.clone()));
    }

    let ui = editor.engine.user_interfaces.first();
    if !ui.is_node_child_of(message.destination(), editor.asset_browser.window) {
        return None;
    }
    if let Some(FileBrowserMessage::Drop {
        path, dropped_path, ..
    }) = message.data()
    {
        return Some((dropped_path.clone(), path.clone()));
    }

    // The tree of folders tells only of its own rows, and ignores a file that is dropped on it.
    let &WidgetMessage::Drop(widget) = message.data()? else {
        return None;
    };
    let item = ui.try_get_of_type::<AssetItem>(widget).ok()?;
    Some((item.path.clone(), folder_of(message.destination(), ui)?))
}

/// The folder that a row of the tree stands for. The row keeps its path to itself, so this reads the labels.
fn folder_of(row: Handle<UiNode>, ui: &UserInterface) -> Option<PathBuf> {
    let tree = ui.try_get_of_type::<Tree>(row).ok()?;
    let (_, label) = widgets::find::<Text>(tree.content, ui)?;
    let above = match ui.find_component_up::<Tree>(tree.parent()) {
        Some((parent, _)) => folder_of(parent, ui)?,
        None => "data".into(),
    };
    Some(above.join(label.text().trim_start_matches('/')))
}

fn is_rename(message: &UiMessage, ui: &UserInterface) -> bool {
    let Some(MenuItemMessage::Click) = message.data() else {
        return false;
    };
    let Ok(item) = ui.try_get_of_type::<MenuItem>(message.destination()) else {
        return false;
    };
    matches!(&*item.content, Some(MenuItemContent::Text { text, .. }) if text == "Rename")
}

fn move_into(path: &Path, folder: &Path) -> Result<()> {
    project::open()?.move_into(&in_data(path)?, &in_data(folder)?)
}

fn require_free_to_move(path: &Path) -> Result<()> {
    project::open()?.require_free_to_move(&in_data(path)?)
}

/// A path as the game has it, which begins with `data`.
fn in_data(path: &Path) -> Result<String> {
    let relative = make_relative_path(path).ok();
    let inside = relative.filter(|path| path.starts_with("data") && path.exists());
    Ok(path_text(
        &inside.context("that is not one of the files in data/")?,
    ))
}
