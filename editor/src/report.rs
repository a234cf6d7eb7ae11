//! Runs the executor in the background, and shows what it has to say in a window and in the log.

use std::{
    process::{Command, Output},
    thread::JoinHandle,
};

use fyrox::{
    core::{algebra::Vector2, log::Log, pool::Handle},
    gui::{
        Thickness,
        formatted_text::WrapMode,
        scroll_viewer::ScrollViewerBuilder,
        text::{Text, TextBuilder, TextMessage},
        widget::WidgetBuilder,
        window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
    },
};
use fyroxed_base::Editor;

#[derive(Default)]
pub struct Report {
    window: Handle<Window>,
    text: Handle<Text>,
    running: Option<JoinHandle<std::io::Result<Output>>>,
}

pub struct Outcome {
    pub is_success: bool,
    /// Its warnings and errors.
    pub complaints: String,
}

impl Report {
    pub fn new(title: &str, editor: &mut Editor) -> Self {
        let context = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let text = TextBuilder::new(WidgetBuilder::new().with_margin(Thickness::uniform(6.0)));
        let text = text.with_wrap(WrapMode::Word).build(context);
        let content = ScrollViewerBuilder::new(WidgetBuilder::new())
            .with_content(text)
            .build(context);
        let window = WindowBuilder::new(WidgetBuilder::new().with_width(720.0).with_height(180.0))
            .with_title(WindowTitle::text(title))
            .with_content(content)
            .open(false)
            .build(context);
        Self {
            window,
            text,
            running: None,
        }
    }

    /// It needs a process of its own, since loading the data silences the engine's log.
    pub fn start(&mut self, mut executor: Command) {
        self.running = Some(std::thread::spawn(move || executor.output()));
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn take_outcome(&mut self) -> Option<Outcome> {
        let (is_success, complaints) = match self
            .running
            .take_if(|running| running.is_finished())?
            .join()
            .ok()?
        {
            Ok(output) => (
                output.status.success(),
                String::from_utf8_lossy(&output.stderr).trim().into(),
            ),
            Err(error) => (
                false,
                format!("The executor does not start: {error}. It must lie beside the editor."),
            ),
        };
        Some(Outcome {
            is_success,
            complaints,
        })
    }

    /// With no words, closes the window.
    pub fn show(&self, words: String, editor: &Editor) {
        words.lines().for_each(Log::warn);
        let alignment = WindowAlignment::Position(Vector2::new(420.0, 130.0));
        let open = WindowMessage::Open {
            alignment,
            modal: false,
            focus_content: false,
        };
        let ui = editor.engine.user_interfaces.first();
        ui.send(
            self.window,
            if words.is_empty() {
                WindowMessage::Close
            } else {
                open
            },
        );
        ui.send(self.text, TextMessage::Text(words));
    }
}
