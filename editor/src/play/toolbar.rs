//! The buttons above the viewport: the editor's Play and Stop, and ours for the options.

use arcade::view::{Handle, SceneGraph, UserInterface};
use fyrox::gui::{
    Thickness, VerticalAlignment,
    button::{Button, ButtonBuilder},
    text::{Text, TextBuilder, TextMessage},
    utils::make_simple_tooltip,
    widget::{WidgetBuilder, WidgetMessage},
};
use fyroxed_base::Editor;

use super::options::Options;

const TOOLTIP: &str = "Choose where Play starts, as whom, and who plays.";

#[derive(Default)]
pub struct Toolbar {
    pub play: Handle<Button>,
    pub stop: Handle<Button>,
    pub options: Handle<Button>,
    summary: Handle<Text>,
}

impl Toolbar {
    /// Hides the editor's build button and its list of build profiles, and puts our button in their place.
    pub fn take_over(editor: &mut Editor) -> Option<Self> {
        let ui = editor.engine.user_interfaces.first_mut();
        // The editor keeps its handles to itself, so they are found by their places in its window.
        let frame = editor.scene_viewer.frame();
        let content = ui[ui[frame].parent()].parent();
        let ribbon = *ui[content].children().first()?;
        let row = *ui[ribbon].children().get(1)?;
        let &[profiles, play, build, stop] = ui[row].children() else {
            return None;
        };
        ui.try_get_of_type::<Button>(play).ok()?;

        let context = &mut ui.build_ctx();
        let summary =
            TextBuilder::new(WidgetBuilder::new().with_margin(Thickness::left_right(8.0)))
                .with_text(Options::default().summary())
                .with_vertical_text_alignment(VerticalAlignment::Center)
                .build(context);
        let button = WidgetBuilder::new()
            .with_margin(Thickness::uniform(1.0))
            .with_tooltip(make_simple_tooltip(context, TOOLTIP));
        let options = ButtonBuilder::new(button)
            .with_content(summary)
            .build(context);

        ui.send(options, WidgetMessage::LinkWithReverse(row));
        ui.send(profiles, WidgetMessage::Visibility(false));
        ui.send(build, WidgetMessage::Visibility(false));
        Some(Self {
            play: play.to_variant(),
            stop: stop.to_variant(),
            options,
            summary,
        })
    }

    pub fn show_options(&self, options: &Options, ui: &UserInterface) {
        ui.send(self.summary, TextMessage::Text(options.summary()));
    }

    pub fn show_playing(&self, is_playing: bool, ui: &UserInterface) {
        ui.send(self.stop, WidgetMessage::Enabled(is_playing));
    }
}
