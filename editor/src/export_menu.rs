//! Makes File, Export Project run `executor export`. The editor's own export needs cargo, and cannot make our site.
//!
//! A click saves every scene, and the export then runs in the background. When it ends, a window says
//! where the result is. A web site is also served, and opened in the browser.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Stdio},
};

use fyrox::{
    core::{pool::Handle, uuid::Uuid},
    engine::ApplicationLoopController,
    gui::{
        menu::{MenuItem, MenuItemMessage},
        message::UiMessage,
    },
};
use fyroxed_base::{Editor, Message, menu::create_menu_item, plugin::EditorPlugin};

use crate::{
    kit,
    report::{Outcome, Report},
};

/// One item of the menu: what the game can be exported for.
#[derive(Clone, Copy, PartialEq)]
struct Target {
    label: &'static str,
    flag: &'static str,
    folder: &'static str,
}

const WEB: Target = Target {
    label: "For the Web",
    flag: "--web",
    folder: "export/web",
};
const DESKTOP: Target = Target {
    label: "For the Desktop",
    flag: "--desktop",
    folder: "export/desktop",
};

/// A running `executor serve`.
struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start() -> Option<Self> {
        let mut process = kit::executor(&["serve", WEB.folder])
            .stdout(Stdio::piped())
            .spawn()
            .ok()?;

        // Its first line says where the site is.
        let output = BufReader::new(process.stdout.take()?);
        let first_line = output.lines().next()?.ok()?;
        let address = first_line
            .split(' ')
            .find(|word| word.starts_with("http"))?;
        Some(Self {
            process,
            address: address.into(),
        })
    }
}

#[derive(Default)]
pub struct ExportMenu {
    items: Vec<(Handle<MenuItem>, Target)>,
    report: Report,
    /// What is being exported, from the click until the export ends.
    chosen: Option<Target>,
    /// Whether the editor has saved its scenes since the click.
    is_saved: bool,
    /// The first web export starts it, and it runs until the editor closes.
    server: Option<Server>,
}

impl ExportMenu {
    fn clicked_target(&self, message: &UiMessage) -> Option<Target> {
        for &(item, target) in &self.items {
            if let Some(MenuItemMessage::Click) = message.data_from(item) {
                return Some(target);
            }
        }
        None
    }

    fn finish(&mut self, target: Target, outcome: Outcome, editor: &Editor) {
        let mut lines = Vec::new();
        if outcome.is_success {
            let folder = std::path::absolute(target.folder).unwrap_or_default();
            lines.push(format!("Exported to {}", folder.display()));

            if target == WEB
                && let Some(address) = self.open_in_browser()
            {
                lines.push(format!("While the editor is open, it plays at {address}"));
            }
        }
        lines.push(outcome.complaints);

        self.report.show(lines.join("\n"), editor);
        self.chosen = None;
    }

    /// Returns the site's address, or `None` if it cannot be served.
    fn open_in_browser(&mut self) -> Option<&str> {
        if self.server.is_none() {
            self.server = Server::start();
        }
        let address = &self.server.as_ref()?.address;

        // If no browser opens, the designer still finds the address in the report.
        let _ = open::that_detached(address);
        Some(address)
    }
}

impl EditorPlugin for ExportMenu {
    fn on_start(&mut self, editor: &mut Editor) {
        self.report = Report::new("Export", editor);

        // Taking the item's handle from the editor stops it from opening its own export window.
        let menu = std::mem::take(&mut editor.menu.file_menu.export_project);
        let ui = editor.engine.user_interfaces.first_mut();
        for target in [WEB, DESKTOP] {
            let item = create_menu_item(
                target.label,
                Uuid::new_v4(),
                Vec::new(),
                &mut ui.build_ctx(),
            );
            ui.send(menu, MenuItemMessage::AddItem(item));
            self.items.push((item, target));
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if self.chosen.is_none()
            && let Some(target) = self.clicked_target(message)
        {
            self.chosen = Some(target);
            self.is_saved = false;
            editor.message_sender.send(Message::SaveAllScenes);
        }
    }

    fn on_message(&mut self, message: &Message, _: &mut Editor) {
        if let Message::SaveAllScenes = message {
            self.is_saved = true;
        }
    }

    /// Keeps the editor awake during an export. An idle one sleeps, and would not notice its end.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.chosen.is_some()
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let Some(target) = self.chosen else {
            return;
        };
        if !self.is_saved {
            return;
        }

        if let Some(outcome) = self.report.take_outcome() {
            self.finish(target, outcome, editor);
        } else if !self.report.is_running() {
            let export = kit::executor(&["export", target.flag, target.folder]);
            self.report.start(export);
        }
    }

    fn on_exit(&mut self, _: &mut Editor) {
        if let Some(server) = &mut self.server {
            // This fails only if it has ended already.
            let _ = server.process.kill();
        }
    }
}
