//! File, Export Project: `executor export`, in place of the editor's own, which needs cargo and cannot make our site.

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

use crate::{kit, report::Report};

#[derive(Clone, Copy, PartialEq)]
struct Host {
    label: &'static str,
    flag: &'static str,
    folder: &'static str,
}

const WEB: Host = Host {
    label: "For the Web",
    flag: "--web",
    folder: "export/web",
};
const DESKTOP: Host = Host {
    label: "For the Desktop",
    flag: "--desktop",
    folder: "export/desktop",
};

#[derive(Default)]
pub struct ExportMenu {
    items: Vec<(Handle<MenuItem>, Host)>,
    report: Report,
    /// From the click until the export ends.
    chosen: Option<Host>,
    is_saved: bool,
    /// With the site's address.
    server: Option<(Child, String)>,
}

impl ExportMenu {
    fn open_in_browser(&mut self) -> Option<String> {
        if self.server.is_none() {
            let mut server = kit::executor(&["serve", WEB.folder])
                .stdout(Stdio::piped())
                .spawn()
                .ok()?;
            let greeting = BufReader::new(server.stdout.take()?).lines().next()?.ok()?;
            self.server = Some((
                server,
                greeting
                    .split(' ')
                    .find(|word| word.starts_with("http"))?
                    .into(),
            ));
        }
        let (_, address) = self.server.as_ref()?;
        // The report gives the address too.
        let _ = open::that_detached(address);
        Some(format!("While the editor is open, it plays at {address}"))
    }
}

impl EditorPlugin for ExportMenu {
    fn on_start(&mut self, editor: &mut Editor) {
        self.report = Report::new("Export", editor);
        // With its handle gone, the editor no longer answers the item itself.
        let menu = std::mem::take(&mut editor.menu.file_menu.export_project);
        let ui = editor.engine.user_interfaces.first_mut();
        for host in [WEB, DESKTOP] {
            let item =
                create_menu_item(host.label, Uuid::new_v4(), Vec::new(), &mut ui.build_ctx());
            ui.send(menu, MenuItemMessage::AddItem(item));
            self.items.push((item, host));
        }
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let clicked = self
            .items
            .iter()
            .find(|(item, _)| matches!(message.data_from(*item), Some(MenuItemMessage::Click)));
        if let (Some((_, host)), None) = (clicked, self.chosen) {
            (self.chosen, self.is_saved) = (Some(*host), false);
            editor.message_sender.send(Message::SaveAllScenes);
        }
    }

    fn on_message(&mut self, message: &Message, _: &mut Editor) {
        self.is_saved |= matches!(message, Message::SaveAllScenes);
    }

    /// An idle editor sleeps.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.chosen.is_some()
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        let Some(host) = self.chosen.filter(|_| self.is_saved) else {
            return;
        };
        if let Some(outcome) = self.report.take_outcome() {
            let folder = std::path::absolute(host.folder).unwrap_or_default();
            let done = outcome
                .is_success
                .then(|| format!("Exported to {}", folder.display()));
            let served = (outcome.is_success && host == WEB)
                .then(|| self.open_in_browser())
                .flatten();
            let lines: Vec<_> = done
                .into_iter()
                .chain(served)
                .chain([outcome.complaints])
                .collect();
            self.report.show(lines.join("\n"), editor);
            self.chosen = None;
        } else if !self.report.is_running() {
            self.report
                .start(kit::executor(&["export", host.flag, host.folder]));
        }
    }

    fn on_exit(&mut self, _: &mut Editor) {
        self.server
            .iter_mut()
            .for_each(|(server, _)| _ = server.kill());
    }
}
