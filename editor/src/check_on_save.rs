//! After each save, shows what `executor check` has to say, in a window and in the log.

use std::{process::Command, thread::JoinHandle};

use fyrox::{
    core::{algebra::Vector2, log::Log, pool::Handle},
    engine::ApplicationLoopController,
    gui::{
        Thickness,
        formatted_text::WrapMode,
        scroll_viewer::ScrollViewerBuilder,
        text::{Text, TextBuilder, TextMessage},
        widget::WidgetBuilder,
        window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
    },
};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};

#[derive(Default)]
pub struct CheckOnSave {
    window: Handle<Window>,
    text: Handle<Text>,
    is_due: bool,
    running: Option<JoinHandle<String>>,
}

/// In a process of its own, since loading the data silences the engine's log.
fn check() -> String {
    let name = format!("executor{}", std::env::consts::EXE_SUFFIX);
    let run = |editor: std::path::PathBuf| {
        Command::new(editor.with_file_name(name)).args(["check", "--data", "data"]).output()
    };
    match std::env::current_exe().and_then(run) {
        Ok(output) => String::from_utf8_lossy(&output.stderr).trim().into(),
        Err(error) => format!("The data is not checked: {error}. `cargo xtask edit` builds the executor."),
    }
}

impl EditorPlugin for CheckOnSave {
    fn on_start(&mut self, editor: &mut Editor) {
        let context = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let text = TextBuilder::new(WidgetBuilder::new().with_margin(Thickness::uniform(6.0)));
        self.text = text.with_wrap(WrapMode::Word).build(context);
        let content = ScrollViewerBuilder::new(WidgetBuilder::new()).with_content(self.text).build(context);
        self.window = WindowBuilder::new(WidgetBuilder::new().with_width(720.0).with_height(180.0))
            .with_title(WindowTitle::text("What check says"))
            .with_content(content)
            .open(false)
            .build(context);
    }

    fn on_message(&mut self, message: &Message, _: &mut Editor) {
        self.is_due |= matches!(message, Message::SaveScene { .. });
    }

    /// An idle editor sleeps, and would show the list only once the mouse moved.
    fn is_in_preview_mode(&self, _: &Editor) -> bool {
        self.is_due || self.running.is_some()
    }

    fn on_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if let Some(Ok(report)) = self.running.take_if(|running| running.is_finished()).map(JoinHandle::join)
        {
            report.lines().for_each(Log::warn);
            let alignment = WindowAlignment::Position(Vector2::new(420.0, 130.0));
            let open = WindowMessage::Open { alignment, modal: false, focus_content: false };
            let ui = editor.engine.user_interfaces.first();
            ui.send(self.window, if report.is_empty() { WindowMessage::Close } else { open });
            ui.send(self.text, TextMessage::Text(report));
        }
        if self.running.is_none() && std::mem::take(&mut self.is_due) {
            self.running = Some(std::thread::spawn(check));
        }
    }
}
