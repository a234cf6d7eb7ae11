//! A window that shows how far a job has come, and then how it has ended.

use std::{path::PathBuf, process::Command};

use arcade::view::{Handle, UserInterface};
use fyrox::gui::{
    button::Button,
    message::UiMessage,
    progress_bar::{ProgressBar, ProgressBarBuilder, ProgressBarMessage},
    text::{Text, TextMessage},
    widget::WidgetMessage,
    window::{Window, WindowMessage},
};
use fyroxed_base::Editor;

use crate::{
    job::{Job, Outcome},
    widgets::{self, is_click, sentence},
};

/// Sizes, in pixels.
const WIDTH: f32 = 620.0;
const BAR_HEIGHT: f32 = 14.0;
/// A failure shows this many lines of its error. The Check panel has every fault.
const MOST_LINES: usize = 8;

pub struct TaskWindow {
    window: Handle<Window>,
    text: Handle<Text>,
    bar: Handle<ProgressBar>,
    show_folder: Handle<Button>,
    cancel: Handle<Button>,
    close: Handle<Button>,
    /// Where the result goes.
    folder: PathBuf,
    job: Option<Job>,
}

impl TaskWindow {
    /// Starts the job, and opens the window. The editor stays usable meanwhile.
    pub fn open(
        title: &str,
        executor: Command,
        folder: PathBuf,
        editor: &mut Editor,
    ) -> anyhow::Result<Self> {
        let job = Job::start(executor)?;
        let ui = editor.engine.user_interfaces.first_mut();
        let context = &mut ui.build_ctx();
        let text = widgets::paragraph("Starting", context);
        let bar = ProgressBarBuilder::new(widgets::spaced().with_height(BAR_HEIGHT)).build(context);
        let show_folder = widgets::button("Show Folder", context);
        let cancel = widgets::button("Cancel", context);
        let close = widgets::button("Close", context);
        context[show_folder].set_visibility(false);
        context[close].set_visibility(false);

        let buttons = widgets::button_row(&[show_folder, cancel, close], context);
        let rows = vec![text.to_base(), bar.to_base(), buttons];
        let window = widgets::dialog(title, WIDTH, rows, context);
        widgets::show(window, false, ui);
        Ok(Self {
            window,
            text,
            bar,
            show_folder,
            cancel,
            close,
            folder,
            job: Some(job),
        })
    }

    /// Shows the job's progress, or its failure. Gives its outcome once, if it has succeeded.
    pub fn update(&mut self, ui: &UserInterface) -> Option<Outcome> {
        if let Some(step) = self.job.as_ref()?.take_step() {
            self.say(step.words, ui);
            ui.send(self.bar, ProgressBarMessage::Progress(step.share));
        }

        let outcome = Job::take_outcome(&mut self.job)?;
        ui.send(self.bar, WidgetMessage::Visibility(false));
        ui.send(self.cancel, WidgetMessage::Visibility(false));
        ui.send(self.close, WidgetMessage::Visibility(true));
        ui.send(
            self.show_folder,
            WidgetMessage::Visibility(outcome.is_success),
        );
        if outcome.is_success {
            return Some(outcome);
        }
        let error = outcome.error();
        let lines: Vec<_> = error.lines().take(MOST_LINES).collect();
        self.say(
            format!("That did not work. {}", sentence(&lines.join("\n"))),
            ui,
        );
        None
    }

    pub fn say(&self, words: String, ui: &UserInterface) {
        ui.send(self.text, TextMessage::Text(words));
    }

    /// Answers the buttons of the window in this slot. Closing it ends its job, and empties the slot.
    pub fn on_ui_message(slot: &mut Option<Self>, message: &UiMessage, ui: &UserInterface) {
        let Some(task) = slot else {
            return;
        };
        if is_click(message, task.show_folder) {
            // If no file manager opens, the window still says where the result is.
            let _ = std::path::absolute(&task.folder).and_then(open::that_detached);
        } else if is_click(message, task.cancel) || is_click(message, task.close) {
            Self::close(slot, ui);
        } else if message.destination() == task.window
            && let Some(WindowMessage::Close) = message.data()
        {
            *slot = None;
        }
    }

    pub fn close(slot: &mut Option<Self>, ui: &UserInterface) {
        if let Some(task) = slot.take() {
            ui.send(task.window, WindowMessage::Close);
        }
    }
}
