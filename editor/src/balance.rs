//! Utils, Balance Report: the bots play the open level, and their report opens in the browser.
//!
//! Each report of a level takes the place of the last, and is drawn against it.

use std::path::PathBuf;

use arcade::view::{Handle, Result};
use fyrox::{
    engine::ApplicationLoopController,
    gui::{menu::MenuItem, message::UiMessage},
};
use fyroxed_base::{Editor, plugin::EditorPlugin};

use crate::{kit, project, saving::AfterSaving, task_window::TaskWindow, widgets};

#[derive(Default)]
pub struct Balance {
    item: Handle<MenuItem>,
    asked: AfterSaving<()>,
    window: Option<TaskWindow>,
    /// Where the report that is being made goes.
    folder: PathBuf,
}

impl Balance {
    fn start(&mut self, editor: &mut Editor) -> Result<()> {
        TaskWindow::close(&mut self.window, editor.engine.user_interfaces.first());
        let level = project::open_level(&project::open()?, editor)?;
        let game = level.game.id;
        let name = project::short_name(&level);
        self.folder = format!("export/balance/{game}-{name}").into();

        let mut executor = kit::executor(&["balance", "--progress", "--game", game]);
        executor.arg(format!("--level={}", level.name()));
        executor.arg("--out").arg(&self.folder);
        if self.folder.join("balance.json").is_file() {
            executor.arg("--against").arg(&self.folder);
        }
        let title = format!("Balance Report of {name}");
        self.window = Some(TaskWindow::open(
            &title,
            executor,
            self.folder.clone(),
            editor,
        )?);
        Ok(())
    }
}

impl EditorPlugin for Balance {
    fn on_start(&mut self, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        self.item = widgets::first_in_menu("Balance Report", editor.menu.utils_menu.menu, ui);
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        if widgets::is_chosen(message, self.item) {
            self.asked.plan(());
        }
        TaskWindow::on_ui_message(
            &mut self.window,
            message,
            editor.engine.user_interfaces.first(),
        );
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if self.asked.take_when_saved(editor).is_some()
            && let Err(error) = self.start(editor)
        {
            widgets::tell("No Balance Report", &error, editor);
        }

        let ui = editor.engine.user_interfaces.first();
        if let Some(window) = &mut self.window
            && let Some(outcome) = window.update(ui)
        {
            // If no browser opens, the window still says where the page is.
            let _ =
                std::path::absolute(self.folder.join("index.html")).and_then(open::that_detached);
            let summary = outcome.said.join("\n");
            let next =
                "That page opens in your browser. The next report shows this one as dashed lines.";
            window.say(format!("{summary}\n\n{next}"), ui);
        }
    }

    fn on_exit(&mut self, _: &mut Editor) {
        self.window = None;
    }
}
