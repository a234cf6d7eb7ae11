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

/// The window's size and place, in pixels.
const WIDTH: f32 = 720.0;
const HEIGHT: f32 = 180.0;
const POSITION: Vector2<f32> = Vector2::new(420.0, 130.0);
const MARGIN: f32 = 6.0;

/// A window in the editor, and the command whose output it is waiting for.
#[derive(Default)]
pub struct Report {
    window: Handle<Window>,
    text: Handle<Text>,
    running: Option<JoinHandle<std::io::Result<Output>>>,
}

/// How a command ended.
pub struct Outcome {
    pub is_success: bool,
    /// Its warnings and errors.
    pub complaints: String,
}

impl Report {
    /// Makes the window, closed.
    pub fn new(title: &str, editor: &mut Editor) -> Self {
        let context = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let text = TextBuilder::new(WidgetBuilder::new().with_margin(Thickness::uniform(MARGIN)))
            .with_wrap(WrapMode::Word)
            .build(context);
        let content = ScrollViewerBuilder::new(WidgetBuilder::new())
            .with_content(text)
            .build(context);
        let window = WindowBuilder::new(WidgetBuilder::new().with_width(WIDTH).with_height(HEIGHT))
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

    /// Starts the command. The work cannot be done in the editor's own process, since loading the data
    /// silences the engine's log.
    pub fn start(&mut self, mut executor: Command) {
        self.running = Some(std::thread::spawn(move || executor.output()));
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Returns the outcome once, after the command has ended.
    pub fn take_outcome(&mut self) -> Option<Outcome> {
        let finished = self.running.take_if(|running| running.is_finished())?;
        let outcome = match finished.join().ok()? {
            Ok(output) => Outcome {
                is_success: output.status.success(),
                complaints: String::from_utf8_lossy(&output.stderr).trim().into(),
            },
            Err(error) => Outcome {
                is_success: false,
                complaints: format!(
                    "The executor does not start: {error}. It must lie beside the editor."
                ),
            },
        };
        Some(outcome)
    }

    /// Opens the window with these words, and logs them. With no words, it closes the window.
    pub fn show(&self, words: String, editor: &Editor) {
        for line in words.lines() {
            Log::warn(line);
        }

        let message = if words.is_empty() {
            WindowMessage::Close
        } else {
            WindowMessage::Open {
                alignment: WindowAlignment::Position(POSITION),
                modal: false,
                focus_content: false,
            }
        };
        let ui = editor.engine.user_interfaces.first();
        ui.send(self.window, message);
        ui.send(self.text, TextMessage::Text(words));
    }
}
