//! The Check panel: a docked list of what `executor check` finds. A click on a row goes to its node.
//!
//! The check runs in the background as the editor opens, and after each change to `data/`.

mod findings;

use std::time::Duration;

use arcade::{
    editor::{NodeNames, path_text},
    view::{Handle, SceneGraph},
};
use fyrox::{
    core::pool::ErasedHandle,
    engine::ApplicationLoopController,
    gui::{
        BuildContext, Thickness,
        button::{Button, ButtonBuilder},
        formatted_text::WrapMode,
        message::UiMessage,
        scroll_viewer::ScrollViewerBuilder,
        stack_panel::{StackPanel, StackPanelBuilder},
        style::{Style, resource::StyleResourceExt},
        text::TextBuilder,
        text::{Text, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
        window::{WindowBuilder, WindowTitle},
    },
};
use fyroxed_base::{Editor, Message, plugin::EditorPlugin, ui_scene::UiScene};

use self::findings::Finding;
use crate::{files::Changes, job::Job, kit, open_scene::OpenScene, waking::wake, widgets};

/// What layouts know the panel by.
pub const NAME: &str = "Check";
/// The check waits this long after a save, to leave the processor to a game that is taking it up.
const QUIET: Duration = Duration::from_millis(700);
const MOST_ROWS: usize = 100;

pub struct CheckPanel {
    changes: Changes,
    check: Option<Job>,
    summary: Handle<Text>,
    list: Handle<StackPanel>,
    rows: Vec<(Handle<Button>, Finding)>,
    /// The file and the detail of the row that was clicked, until that file is open.
    wanted: Option<(String, String)>,
}

impl CheckPanel {
    /// Makes the panel's window, for the layout to find.
    pub fn new(editor: &mut Editor) -> Self {
        let context = &mut editor.engine.user_interfaces.first_mut().build_ctx();
        let summary = widgets::paragraph("", context);
        let list = StackPanelBuilder::new(WidgetBuilder::new().with_child(summary)).build(context);
        let content = ScrollViewerBuilder::new(WidgetBuilder::new())
            .with_horizontal_scroll_allowed(false)
            .with_content(list)
            .build(context);
        WindowBuilder::new(WidgetBuilder::new().with_name(NAME))
            .with_title(WindowTitle::text(NAME))
            .with_tab_label(NAME)
            .with_content(content)
            .can_close(false)
            .build(context);
        Self {
            changes: Changes::watch(QUIET),
            check: None,
            summary,
            list,
            rows: Vec::new(),
            wanted: None,
        }
    }

    /// A check that is still running is of files that have changed since, so it is ended. The rows of
    /// the last one are as stale.
    fn start_check(&mut self, editor: &Editor) {
        self.check = None;
        let mut words = "Checking the data...".to_owned();
        match Job::start(kit::executor(&["check"])) {
            Ok(check) => self.check = Some(check),
            Err(error) => words = widgets::sentence(&format!("{error:#}")),
        }
        let ui = editor.engine.user_interfaces.first();
        ui.send(self.summary, TextMessage::Text(words));
        for (row, _) in self.rows.drain(..) {
            ui.send(row, WidgetMessage::Remove);
        }
    }

    fn show(&mut self, findings: Vec<Finding>, editor: &mut Editor) {
        let ui = editor.engine.user_interfaces.first_mut();
        let mut summary = widgets::sentence(&findings::summary(&findings));
        if findings.len() > MOST_ROWS {
            summary += &format!(" These are the first {MOST_ROWS}.");
        }
        ui.send(self.summary, TextMessage::Text(summary));

        for finding in findings.into_iter().take(MOST_ROWS) {
            let row = row_for(&finding, &mut ui.build_ctx());
            ui.send(row, WidgetMessage::link_with(self.list));
            self.rows.push((row, finding));
        }
    }

    /// Selects the wanted node, once its file is in the current tab.
    fn select_wanted(&mut self, editor: &mut Editor) {
        let tab = editor.scenes.current_scene_entry_ref();
        let is_open = |(file, _): &mut (String, String)| {
            tab.path.as_deref().map(path_text).as_ref() == Some(file)
        };
        if let Some((_, detail)) = self.wanted.take_if(is_open)
            && let Some(handle) = named_by(&detail, editor)
        {
            editor.message_sender.send(Message::SelectObject { handle });
            editor.message_sender.send(Message::LocateObject { handle });
            wake();
        }
    }
}

fn row_for(finding: &Finding, context: &mut BuildContext) -> Handle<Button> {
    let color = if finding.is_fault {
        Style::BRUSH_ERROR
    } else {
        Style::BRUSH_WARNING
    };
    let text = TextBuilder::new(widgets::spaced().with_foreground(context.style.property(color)))
        .with_text(&finding.line)
        .with_wrap(WrapMode::Word)
        .build(context);
    ButtonBuilder::new(WidgetBuilder::new().with_margin(Thickness::uniform(1.0)))
        .with_content(text)
        .build(context)
}

/// The node or the widget of the current tab that a finding's detail begins with.
fn named_by(detail: &str, editor: &mut Editor) -> Option<ErasedHandle> {
    if let Some(open) = OpenScene::of(editor) {
        let names = NodeNames::below(open.root, &open.scene.graph);
        return Some(names.named_by(detail)?.into());
    }
    let tab = editor.scenes.current_scene_entry_ref();
    let interface = &tab.controller.downcast_ref::<UiScene>()?.ui;
    let (name, _) = detail.split_once(": ")?;
    Some(interface.find_by_name_from_root(name)?.0.into())
}

impl EditorPlugin for CheckPanel {
    fn on_start(&mut self, editor: &mut Editor) {
        self.start_check(editor);
    }

    fn on_ui_message(&mut self, message: &mut UiMessage, editor: &mut Editor) {
        let clicked = self
            .rows
            .iter()
            .find(|(row, _)| widgets::is_click(message, *row));
        let Some((
            _,
            Finding {
                file: Some(file),
                detail,
                ..
            },
        )) = clicked
        else {
            return;
        };
        let has_nodes = file.ends_with(".rgs") || file.ends_with(".ui");
        if has_nodes && !detail.starts_with(findings::UNUSED) {
            editor.message_sender.send(Message::LoadScene(file.into()));
            self.wanted = Some((file.clone(), detail.clone()));
        } else {
            editor
                .message_sender
                .send(Message::ShowInAssetBrowser(file.into()));
        }
    }

    fn on_post_update(&mut self, editor: &mut Editor, _: ApplicationLoopController) {
        if self.changes.take() {
            self.start_check(editor);
        }
        if let Some(outcome) = Job::take_outcome(&mut self.check) {
            self.show(findings::of(&outcome), editor);
        }
        self.select_wanted(editor);
    }

    fn on_exit(&mut self, _: &mut Editor) {
        self.check = None;
    }
}
