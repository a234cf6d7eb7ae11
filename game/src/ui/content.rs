//! The words, colour and fill of a widget, whether it is one of ours or the engine's.

use fyrox::gui::{
    border::Border,
    brush::Brush,
    image::Image,
    progress_bar::{ProgressBar, ProgressBarMessage},
    text::{Text, TextMessage},
    widget::WidgetMessage,
};

use super::{Label, Panel};
use crate::prelude::*;

pub fn text(widget: &UiNode) -> Option<String> {
    widget
        .cast::<Label>()
        .map(|label| label.text.to_string())
        .or_else(|| widget.cast::<Text>().map(Text::text))
}

pub fn set_text(ui: &mut UserInterface, widget: Handle<UiNode>, words: String) {
    if text(ui.node(widget)).is_none_or(|old| old == words) {
        return;
    }
    match ui.node_mut(widget).cast_mut::<Label>() {
        Some(label) => {
            *label.text = words;
            label.invalidate_layout();
        }
        None => ui.send(widget, TextMessage::Text(words)),
    }
}

pub fn set_color(ui: &mut UserInterface, widget: Handle<UiNode>, color: Color) {
    Panel::change(ui, widget, |state| state.color = Some(color));
    if let Some(label) = ui
        .node_mut(widget)
        .cast_mut::<Label>()
        .filter(|label| *label.color != color)
    {
        *label.color = color;
        label.invalidate_visual();
    }
    let (node, brush) = (ui.node(widget), Brush::Solid(color));
    if node.cast::<Text>().is_some() && node.foreground() != brush {
        ui.send(widget, WidgetMessage::Foreground(brush.into()));
    } else if (node.cast::<Border>().is_some() || node.cast::<Image>().is_some())
        && node.background() != brush
    {
        ui.send(widget, WidgetMessage::Background(brush.into()));
    }
}

pub fn set_fill(ui: &mut UserInterface, widget: Handle<UiNode>, share: f32) {
    Panel::change(ui, widget, |state| state.emptied = 1.0 - share);
    if ui.node(widget).cast::<ProgressBar>().is_some() {
        ui.send(widget, ProgressBarMessage::Progress(share));
    }
}
