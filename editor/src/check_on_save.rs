//! After each save, shows what `executor check` has to say.

use fyrox::engine::ApplicationLoopController;
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};

use crate::{kit, report::Report};

#[derive(Default)]
pub struct CheckOnSave {
    report: Report,
    is_due: bool,
}

impl EditorPlugin for CheckOnSave {
    fn on_start(&mut self, editor: &mut Editor) {
        self.report = Report::new("What check says", editor);
    }

    fn on_message(&mut self, message: &Message, _: &mut Editor) {
        self.is_due |= matches!(message, Message::SaveScene { .. });
    }

    /// An idle editor sleeps, and would show the list only once the mouse moved.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.is_due || self.report.is_running()
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let Some(outcome) = self.report.take_outcome() {
            self.report.show(outcome.complaints, editor);
        }
        if !self.report.is_running() && std::mem::take(&mut self.is_due) {
            self.report.start(kit::executor(&["check"]));
        }
    }
}
