//! Reads and sets the words, colour and fill of a widget, whether it is one of ours or the engine's.

use fyrox::gui::{
    border::Border,
    brush::Brush,
    font::FontResource,
    image::Image,
    progress_bar::{ProgressBar, ProgressBarMessage},
    text::{Text, TextMessage},
    widget::WidgetMessage,
};

use super::{Label, Panel};
use crate::prelude::*;

pub fn text(widget: &UiNode) -> Option<String> {
    match widget.cast::<Label>() {
        Some(label) => Some(label.text.to_string()),
        None => widget.cast::<Text>().map(Text::text),
    }
}

pub fn font(widget: &UiNode) -> Option<FontResource> {
    match widget.cast::<Label>() {
        Some(label) => Some(label.font()),
        None => widget.cast::<Text>().map(Text::font),
    }
}

/// Whether a font, or one that it falls back on, can draw a letter.
pub fn has_glyph(font: &FontResource, letter: char) -> bool {
    let has_own = |font: &FontResource| {
        let font = font.data_ref();
        let glyphs = font.as_loaded_ref().and_then(|font| font.inner.as_ref());
        glyphs.is_none_or(|glyphs| glyphs.has_glyph(letter))
    };
    let fallbacks = match font.data_ref().as_loaded_ref() {
        Some(font) => font.fallbacks.clone(),
        None => Vec::new(),
    };
    letter.is_whitespace() || has_own(font) || fallbacks.iter().flatten().any(has_own)
}

/// The text with an ellipsis in place of each run of letters that the font would draw as boxes.
pub fn drawable(text: &str, font: &FontResource) -> String {
    let mut shown = String::new();
    for letter in text.chars() {
        if has_glyph(font, letter) {
            shown.push(letter);
        } else if !shown.ends_with('…') {
            shown.push('…');
        }
    }
    shown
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
    if let Some(label) = ui.node_mut(widget).cast_mut::<Label>()
        && *label.color != color
    {
        *label.color = color;
        label.invalidate_visual();
    }

    let node = ui.node(widget);
    let brush = Brush::Solid(color);
    let has_background = node.cast::<Border>().is_some() || node.cast::<Image>().is_some();
    if node.cast::<Text>().is_some() && node.foreground() != brush {
        ui.send(widget, WidgetMessage::Foreground(brush.into()));
    } else if has_background && node.background() != brush {
        ui.send(widget, WidgetMessage::Background(brush.into()));
    }
}

pub fn set_fill(ui: &mut UserInterface, widget: Handle<UiNode>, share: f32) {
    Panel::change(ui, widget, |state| state.emptied = 1.0 - share);
    if ui.node(widget).cast::<ProgressBar>().is_some() {
        ui.send(widget, ProgressBarMessage::Progress(share));
    }
}
