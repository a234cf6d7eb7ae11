//! After each save, runs `executor check` on the data, and shows what it has to say.
//!
//! The check runs in the background. A save that comes during one is checked once that has ended.

use fyrox::engine::ApplicationLoopController;
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};

use crate::{kit, report::Report};

#[derive(Default)]
pub struct CheckOnSave {
    report: Report,
    /// Whether there has been a save since the last check started.
    is_due: bool,
}

impl EditorPlugin for CheckOnSave {
    fn on_start(&mut self, editor: &mut Editor) {
        self.report = Report::new("What check says", editor);
    }

    fn on_message(&mut self, message: &Message, _: &mut Editor) {
        if let Message::SaveScene { .. } = message {
            self.is_due = true;
        }
    }

    /// Keeps the editor awake. An idle one sleeps, and would show the report only once the mouse moved.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.is_due || self.report.is_running()
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let Some(outcome) = self.report.take_outcome() {
            self.report.show(outcome.complaints, editor);
        }
        if self.is_due && !self.report.is_running() {
            self.is_due = false;
            self.report.start(kit::executor(&["check"]));
        }
    }
}
