//! Makes Play start the game beside the editor, which stays usable. The game takes up each save by itself.
//!
//! The editor's own Play locks every panel until the game ends, so its buttons and its key are taken over:
//!
//! 1. Every changed scene is saved.
//! 2. In a checkout of the source, the editor has cargo build the game. The kit has nothing to build.
//! 3. The executor is started on the open level, with the flags that `options.rs` gives.

mod form;
mod options;
mod toolbar;

use std::collections::BTreeMap;

use arcade::{
    Level,
    view::{Result, anyhow},
};
use fyrox::{engine::ApplicationLoopController, gui::message::UiMessage};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin};

use self::{form::Form, options::Options, toolbar::Toolbar};
use crate::{
    job::Job,
    kit, project,
    saving::{AfterSaving, take_typed_value},
    waking::wake,
    widgets::{self, is_click, pressed_key, swallow},
};

const CANNOT_PLAY: &str = "Cannot Play";

#[derive(Default)]
pub struct Play {
    toolbar: Toolbar,
    asked: AfterSaving<()>,
    /// Whether the game is to start once cargo has built it.
    is_building: bool,
    game: Option<Job>,
    /// Each level's options, by its `key`.
    options: BTreeMap<String, Options>,
    /// The window in which a level's options are being changed, and that level's `key`.
    form: Option<(Form, String)>,
}

/// What a level is known by, even after its file has been renamed.
fn key(level: &Level) -> String {
    format!(
        "{}/{}",
        level.game.id,
        level.stored_id().unwrap_or_default()
    )
}

impl Play {
    fn start_game(&mut self, editor: &mut Editor) {
        match self.command(editor).and_then(Job::start) {
            Ok(game) => self.game = Some(game),
            Err(error) => widgets::tell(CANNOT_PLAY, &error, editor),
        }
        self.show_state(editor);
    }

    fn command(&self, editor: &Editor) -> Result<std::process::Command> {
        // With a file that no level uses, the executor starts its game or the launcher.
        let Ok(level) = project::open_level(&project::open()?, editor) else {
            return Ok(kit::executor(&[
                "--override-scene",
                &project::open_path(editor)?,
            ]));
        };
        let mut executor = kit::executor(&["--override-scene", &level.scene]);
        if let Some(options) = self.options.get(&key(&level)) {
            executor.args(options.flags());
        }
        Ok(executor)
    }

    fn open_form(&mut self, editor: &mut Editor) -> Result<()> {
        let project = project::open()?;
        let level = project::open_level(&project, editor)?;
        let options = self.options.entry(key(&level)).or_default();
        let ui = editor.engine.user_interfaces.first_mut();
        let form = Form::open(&project, &level, options, self.toolbar.options, ui)?;
        self.form = Some((form, key(&level)));
        Ok(())
    }

    fn close_form(&mut self, editor: &Editor) {
        if let Some((form, _)) = self.form.take() {
            form.close(editor.engine.user_interfaces.first());
        }
    }

    fn follow_form(&mut self, message: &UiMessage, editor: &mut Editor) {
        let Some((form, level)) = &self.form else {
            return;
        };
        let ui = editor.engine.user_interfaces.first();
        if form.is_changed_by(message, ui) {
            let options = form.read(ui);
            self.toolbar.show_options(&options, ui);
            self.options.insert(level.clone(), options);
        } else if is_click(message, form.play) {
            self.asked.plan(());
            self.close_form(editor);
        } else if form.is_closed_by(message) {
            self.form = None;
        }
    }

    fn show_state(&self, editor: &Editor) {
        let ui = editor.engine.user_interfaces.first();
        self.toolbar.show_playing(self.game.is_some(), ui);
    }
}

impl EditorPlugin for Play {
    fn on_start(&mut self, editor: &mut Editor) {
        self.toolbar = Toolbar::take_over(editor).unwrap_or_default();
    }

    fn on_scene_changed(&mut self, editor: &mut Editor) {
        self.close_form(editor);
        // Finding the level reads many files, which is spared as long as no level has options.
        if self.options.is_empty() {
            return;
        }
        let level = project::open().and_then(|project| project::open_level(&project, editor));
        let options = level
            .ok()
            .and_then(|level| self.options.get(&key(&level)).cloned());
        let ui = editor.engine.user_interfaces.first();
        self.toolbar.show_options(&options.unwrap_or_default(), ui);
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        self.follow_form(message, editor);
        let is_play_key = pressed_key(message, editor)
            .is_some_and(|key| key == editor.settings.key_bindings.run_game);

        if is_play_key || is_click(message, self.toolbar.play) {
            take_typed_value(message, editor);
            swallow(message);
            self.asked.plan(());
        } else if is_click(message, self.toolbar.stop) && editor.mode.is_edit() {
            self.game = None;
            self.show_state(editor);
        } else if is_click(message, self.toolbar.options) {
            if self.form.is_some() {
                self.close_form(editor);
            } else if let Err(error) = self.open_form(editor) {
                widgets::tell("No Play Options", &error, editor);
            }
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if self.asked.take_when_saved(editor).is_some() {
            self.game = None;
            if kit::folder().is_some() {
                self.start_game(editor);
            } else {
                self.is_building = true;
                let play_after_build = false;
                editor
                    .message_sender
                    .send(Message::SwitchToBuildMode { play_after_build });
                wake();
            }
        } else if self.is_building && editor.mode.is_edit() {
            self.is_building = false;
            // A build that has failed leaves its window open.
            if editor.build_window.is_none() {
                self.start_game(editor);
            }
        }

        if let Some(outcome) = Job::take_outcome(&mut self.game) {
            self.show_state(editor);
            if !outcome.is_success {
                widgets::tell(CANNOT_PLAY, &anyhow!(outcome.error()), editor);
            }
        }
    }

    fn on_exit(&mut self, _: &mut Editor) {
        self.game = None;
    }
}
