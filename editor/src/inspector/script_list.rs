//! Sorts the drop-down list of scripts as it opens, and gives it a search box.
//!
//! The scripts of the open scene's game come first, then the arcade's, and then those of the other games.
//! Only the rows on screen change places, since the editor knows a script by its place in the list.

use std::path::Path;

use arcade::view::*;
use fyrox::gui::{
    Thickness, VerticalAlignment,
    dropdown_list::DropdownList,
    message::UiMessage,
    text::TextMessage,
    text_box::{EmptyTextPlaceholder, TextBox, TextBoxBuilder, TextCommitMode},
    widget::{WidgetBuilder, WidgetMessage},
};
use fyroxed_base::{Editor, plugin::EditorPlugin};

use super::choices::{name_on, opened_list};

/// What the editor keeps on each item: the script's id, and its source file unless it is `<No Script>`.
type ItemData = (Uuid, Option<String>);

#[derive(Default)]
pub struct ScriptList {
    /// The search box of the list that was last opened.
    search: Handle<TextBox>,
    rows: Vec<Row>,
}

struct Row {
    widget: Handle<UiNode>,
    rank: Rank,
    /// In lower case.
    name: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    NoScript,
    ThisGame,
    Arcade,
    OtherGame,
}

impl Rank {
    /// A game's folders in `data/` and in `game/src/` have the same name.
    fn of(source: Option<String>, scene: Option<&Path>) -> Self {
        let Some(source) = source else {
            return Self::NoScript;
        };
        let Ok(in_games) = Path::new(&source).strip_prefix("game/src") else {
            return Self::Arcade;
        };
        let folder = scene.and_then(|path| path.iter().nth(1));
        if in_games.iter().next() == folder {
            Self::ThisGame
        } else {
            Self::OtherGame
        }
    }
}

impl EditorPlugin for ScriptList {
    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        if let Some(TextMessage::Text(words)) = message.data_from(self.search) {
            self.filter(words, ui);
        } else if let Some(list) = opened_list(message) {
            let scene = editor.scenes.current_scene_entry_ref().path.as_deref();
            self.arrange(list, scene, ui);
        }
    }
}

impl ScriptList {
    fn arrange(
        &mut self,
        list: Handle<DropdownList>,
        scene: Option<&Path>,
        ui: &mut UserInterface,
    ) {
        let mut rows = Vec::new();
        for &item in ui[list].items.iter() {
            let Some((_, source)) = ui.node(item).user_data_cloned::<ItemData>() else {
                return;
            };
            rows.push(Row {
                widget: ui.node(item).parent(),
                rank: Rank::of(source, scene),
                name: name_on(item, ui).to_lowercase(),
            });
        }
        let Some(first) = rows.first() else {
            return;
        };
        let column = ui.node(first.widget).parent();
        rows.sort_by_key(|row| (row.rank, row.name.clone()));

        // The list would stay open, over the fields of the script that was chosen.
        *ui[list].close_on_selection = true;
        if ui.is_valid_handle(self.search) {
            ui.send(self.search, WidgetMessage::Remove);
        }
        self.search = search_box(ui);
        ui.send(self.search, WidgetMessage::LinkWith(column));
        for row in &rows {
            ui.send(row.widget, WidgetMessage::LinkWith(column));
        }
        ui.send(self.search, WidgetMessage::Focus);
        self.rows = rows;
        self.filter("", ui);
    }

    fn filter(&self, words: &str, ui: &UserInterface) {
        let words = words.trim().to_lowercase();
        for row in &self.rows {
            ui.send(
                row.widget,
                WidgetMessage::Visibility(row.name.contains(&words)),
            );
        }
    }
}

fn search_box(ui: &mut UserInterface) -> Handle<TextBox> {
    let place = WidgetBuilder::new()
        .with_height(22.0)
        .with_margin(Thickness::uniform(2.0));
    TextBoxBuilder::new(place)
        .with_empty_text_placeholder(EmptyTextPlaceholder::Text("Search"))
        .with_text_commit_mode(TextCommitMode::Immediate)
        .with_vertical_text_alignment(VerticalAlignment::Center)
        .build(&mut ui.build_ctx())
}
