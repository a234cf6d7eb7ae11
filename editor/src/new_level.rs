//! File, New Level: asks for a game, a name and what to start from, and opens the new level.

use arcade::{
    editor::Origin,
    view::{Handle, Result, UserInterface},
};
use fyrox::gui::{
    VerticalAlignment,
    button::Button,
    dropdown_list::{DropdownList, DropdownListMessage},
    menu::MenuItem,
    message::{KeyCode, UiMessage},
    style::{Style, resource::StyleResourceExt},
    text::{Text, TextMessage},
    text_box::{TextBox, TextBoxBuilder},
    widget::WidgetMessage,
    window::{Window, WindowMessage},
};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};

use crate::{
    project,
    widgets::{self, chosen, form_row, is_click},
};

/// In pixels.
const WIDTH: f32 = 440.0;

#[derive(Default)]
pub struct NewLevel {
    item: Handle<MenuItem>,
    dialog: Option<Dialog>,
}

struct Dialog {
    window: Handle<Window>,
    game: Handle<DropdownList>,
    name: Handle<TextBox>,
    origin: Handle<DropdownList>,
    complaint: Handle<Text>,
    create: Handle<Button>,
    cancel: Handle<Button>,
    /// What each game's levels can start from.
    origins: Vec<Vec<Origin>>,
}

impl Dialog {
    fn open(editor: &mut Editor) -> Result<Self> {
        let project = project::open()?;
        let games = project.games();
        let titles: Vec<_> = games.iter().map(|game| project.title(game)).collect();
        let origins: Vec<_> = games.iter().map(|game| project.origins(game)).collect();
        let open_game = project::open_level(&project, editor)
            .map(|level| level.game.id)
            .ok();
        let first = games
            .iter()
            .position(|game| Some(game.game.id) == open_game)
            .unwrap_or(0);

        let ui = editor.engine.user_interfaces.first_mut();
        let context = &mut ui.build_ctx();
        let game = widgets::drop_down(&titles, first, context);
        let name = TextBoxBuilder::new(widgets::spaced())
            .with_vertical_text_alignment(VerticalAlignment::Center)
            .build(context);
        let origin = widgets::drop_down(&labels(&origins[first]), 0, context);
        let complaint = widgets::paragraph("", context);
        let create = widgets::button("Create", context);
        let cancel = widgets::button("Cancel", context);
        let rows = vec![
            form_row(
                "Game",
                "The game whose rules the level has.",
                &[game.to_base()],
                context,
            ),
            form_row(
                "Name",
                "The title on the level's card.",
                &[name.to_base()],
                context,
            ),
            form_row(
                "Start from",
                "The new level is a copy, with files of its own.",
                &[origin.to_base()],
                context,
            ),
            complaint.to_base(),
            widgets::button_row(&[create, cancel], context),
        ];
        let window = widgets::dialog("New Level", WIDTH, rows, context);

        ui.send(
            complaint,
            WidgetMessage::Foreground(ui.style().property(Style::BRUSH_WARNING)),
        );
        widgets::show(window, true, ui);
        ui.send(name, WidgetMessage::Focus);
        Ok(Self {
            window,
            game,
            name,
            origin,
            complaint,
            create,
            cancel,
            origins,
        })
    }

    fn on_ui_message(&self, message: &UiMessage, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        let is_enter = message.destination() == self.name
            && matches!(
                message.data(),
                Some(WidgetMessage::KeyDown(
                    KeyCode::Enter | KeyCode::NumpadEnter
                ))
            );

        if let Some(&DropdownListMessage::Selection(Some(game))) = message.data_from(self.game) {
            widgets::refill(self.origin, &labels(&self.origins[game]), ui);
        } else if is_click(message, self.cancel) {
            ui.send(self.window, WindowMessage::Close);
        } else if is_click(message, self.create) || is_enter {
            match self.write_level(ui) {
                Ok(path) => {
                    ui.send(self.window, WindowMessage::Close);
                    editor.engine.resource_manager.update_or_load_registry();
                    editor
                        .message_sender
                        .send(Message::ShowInAssetBrowser(path.clone().into()));
                    editor.message_sender.send(Message::LoadScene(path.into()));
                }
                Err(error) => {
                    let words = widgets::sentence(&format!("{error:#}"));
                    ui.send(self.complaint, TextMessage::Text(words));
                }
            }
        }
    }

    fn write_level(&self, ui: &UserInterface) -> Result<String> {
        let origin = &self.origins[chosen(self.game, ui)][chosen(self.origin, ui)];
        project::open()?.new_level(&ui[self.name].text(), origin)
    }
}

fn labels(origins: &[Origin]) -> Vec<&str> {
    let titles = origins.iter().map(|origin| origin.title.as_deref());
    titles
        .map(|title| title.unwrap_or("An empty level"))
        .collect()
}

impl EditorPlugin for NewLevel {
    fn on_start(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        self.item = widgets::first_in_menu("New Level...", editor.menu.file_menu.menu, ui);
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if widgets::is_chosen(message, self.item) {
            match Dialog::open(editor) {
                Ok(dialog) => self.dialog = Some(dialog),
                Err(error) => widgets::tell("No New Level", &error, editor),
            }
        }

        let Some(dialog) = &self.dialog else {
            return;
        };
        if message.destination() == dialog.window
            && let Some(WindowMessage::Close) = message.data()
        {
            self.dialog = None;
        } else {
            dialog.on_ui_message(message, editor);
        }
    }
}
