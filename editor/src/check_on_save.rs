//! After each save, puts what `executor check` says into the editor's message log.

use std::{process::Command, thread::JoinHandle};

use fyrox::{core::log::Log, engine::ApplicationLoopController};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};

#[derive(Default)]
pub struct CheckOnSave {
    is_due: bool,
    running: Option<JoinHandle<()>>,
}

/// In a process of its own, since loading the data silences the engine's log.
fn check() -> std::io::Result<()> {
    let executor =
        std::env::current_exe()?.with_file_name(format!("executor{}", std::env::consts::EXE_SUFFIX));
    let output = Command::new(executor).args(["check", "--data", "data"]).output()?;
    for line in String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).lines() {
        match line.strip_prefix("warning: ") {
            Some(warning) => Log::warn(warning),
            // The log hides plain information at first.
            None if output.status.success() => Log::warn(line),
            None => Log::err(line.trim_start_matches("error: ")),
        }
    }
    Ok(())
}

impl EditorPlugin for CheckOnSave {
    fn on_message(&mut self, message: &Message, _: &mut Editor) {
        self.is_due |= matches!(message, Message::SaveScene { .. });
    }

    /// An idle editor sleeps, and would show the lines only once the mouse moved.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.running.is_some()
    }

    fn on_post_update(&mut self, _: &mut Editor, _: ApplicationLoopController) {
        self.running.take_if(|running| running.is_finished());
        if self.running.is_none() && std::mem::take(&mut self.is_due) {
            let report = |error| {
                Log::err(format!("The data is not checked: {error}. `cargo xtask edit` builds the executor."))
            };
            self.running = Some(std::thread::spawn(move || check().unwrap_or_else(report)));
        }
    }
}
