//! The Export menu, which runs `executor export`. The editor's own export needs cargo, and cannot make our site.
//!
//! A click saves every scene, and the export then runs in the background. Its window ends by saying what
//! to do next. A web site is also served, and opened in the browser.

use arcade::view::{Handle, Result, Uuid};
use fyrox::{
    engine::ApplicationLoopController,
    gui::{
        menu::{MenuItem, MenuItemPlacement, make_menu_splitter},
        message::UiMessage,
        widget::WidgetMessage,
    },
};
use fyroxed_base::{Editor, menu::create_root_menu_item, plugin::EditorPlugin};

use crate::{
    job::Job,
    kit, project,
    saving::AfterSaving,
    task_window::TaskWindow,
    widgets::{self, is_chosen},
};

const FOLDER: &str = "export";

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Pack,
    Site,
    ItchZip,
    Windows,
    Linux,
}

/// One item of the menu.
#[derive(Clone, Copy)]
struct Export {
    form: Form,
    /// Whether it is of the whole arcade, and not of the open level.
    is_whole: bool,
}

impl Export {
    fn label(self) -> String {
        let what = if self.is_whole {
            "The Whole Arcade"
        } else {
            "This Level"
        };
        let how = match self.form {
            Form::Pack => "as a Pack",
            Form::Site => "as a Web Site",
            Form::ItchZip => "as a Zip for itch.io",
            Form::Windows => "for Windows",
            Form::Linux => "for Linux",
        };
        format!("{what} {how}")
    }

    /// Starts it. Gives its window, and the path of what it will write.
    fn start(self, editor: &mut Editor) -> Result<(TaskWindow, String)> {
        let mut executor = kit::executor(&["export"]);
        let mut name = "arcade".to_owned();
        if !self.is_whole {
            let level = project::open_level(&project::open()?, editor)?;
            executor.args(["--level", &level.scene]);
            name = project::short_name(&level).into();
        }

        let (flags, ending): (&[&str], _) = match self.form {
            Form::Pack => (&["--pack"], ".rrpack"),
            Form::Site => (&["--web"], "-web"),
            Form::ItchZip => (&["--web"], "-itch.zip"),
            Form::Windows => (&["--system", "windows", "--desktop"], "-windows"),
            Form::Linux => (&["--system", "linux", "--desktop"], "-linux"),
        };
        let path = format!("{FOLDER}/{name}{ending}");
        executor.args(flags).arg(&path);

        let title = format!("Export {}", self.label());
        let window = TaskWindow::open(&title, executor, FOLDER.into(), editor)?;
        Ok((window, path))
    }
}

#[derive(Default)]
pub struct ExportMenu {
    items: Vec<(Handle<MenuItem>, Export)>,
    chosen: AfterSaving<Export>,
    window: Option<TaskWindow>,
    /// The folder that is being exported, if it is a site.
    site: Option<String>,
    /// It serves the last site, until the editor closes.
    server: Option<Job>,
    /// The export's last words, until the server has given its address to add to them.
    closing_words: Option<String>,
}

impl ExportMenu {
    fn start(&mut self, export: Export, editor: &mut Editor) {
        TaskWindow::close(&mut self.window, editor.engine.user_interfaces.first());
        self.closing_words = None;
        match export.start(editor) {
            Ok((window, path)) => {
                self.window = Some(window);
                self.site = (export.form == Form::Site).then_some(path);
            }
            Err(error) => widgets::tell("Cannot Export", &error, editor),
        }
    }

    fn follow_export(&mut self, editor: &Editor) {
        let ui = editor.engine.user_interfaces.first();
        let Some(window) = &mut self.window else {
            return;
        };
        if let Some(outcome) = window.update(ui) {
            let words = outcome.said.join("\n");
            window.say(words.clone(), ui);
            if let Some(site) = self.site.take() {
                // The last server must first give up its port.
                self.server = None;
                self.server = Job::start(kit::executor(&["serve", &site])).ok();
                self.closing_words = Some(words);
            }
        }

        if let Some(line) = self.server.as_ref().and_then(Job::first_line)
            && let Some(address) = line.split(' ').find(|word| word.starts_with("http"))
            && let Some(words) = self.closing_words.take()
        {
            // If no browser opens, the designer still finds the address in the window.
            let _ = open::that_detached(address);
            window.say(
                format!("{words}\n\nWhile the editor is open, it plays at {address}"),
                ui,
            );
        }
    }
}

impl EditorPlugin for ExportMenu {
    fn on_start(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        let forms = [
            Form::Pack,
            Form::Site,
            Form::ItchZip,
            Form::Windows,
            Form::Linux,
        ];
        let mut rows = Vec::new();
        for is_whole in [false, true] {
            if is_whole {
                rows.push(make_menu_splitter(&mut ui.build_ctx()).to_variant());
            }
            for form in forms
                .into_iter()
                .filter(|form| !is_whole || *form != Form::Pack)
            {
                let export = Export { form, is_whole };
                let item = widgets::menu_item(&export.label(), ui);
                self.items.push((item, export));
                rows.push(item);
            }
        }

        let menu = create_root_menu_item("Export", Uuid::new_v4(), rows, &mut ui.build_ctx());
        *ui[menu].placement = MenuItemPlacement::Bottom;
        let help = editor.menu.help_menu.menu;
        let bar = ui[help].parent();
        ui.send(menu, WidgetMessage::LinkWith(bar));
        ui.send(help, WidgetMessage::LinkWith(bar));
        ui.send(
            editor.menu.file_menu.export_project,
            WidgetMessage::Visibility(false),
        );
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        for &(item, export) in &self.items {
            if is_chosen(message, item) {
                self.chosen.plan(export);
            }
        }
        TaskWindow::on_ui_message(
            &mut self.window,
            message,
            editor.engine.user_interfaces.first(),
        );
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let Some(export) = self.chosen.take_when_saved(editor) {
            self.start(export, editor);
        }
        self.follow_export(editor);
    }

    fn on_exit(&mut self, _: &mut Editor) {
        self.window = None;
        self.server = None;
    }
}
