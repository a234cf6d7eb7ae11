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

/// The words that a widget shows, if it has any.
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
    let is_different = text(ui.node(widget)).is_some_and(|shown| shown != words);
    if !is_different {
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

/// Changes the words of a widget in a file that is not in use, where no message would reach it.
pub fn store_text(widget: &mut UiNode, words: String) {
    if let Some(label) = widget.cast_mut::<Label>() {
        *label.text = words;
    } else if let Some(text) = widget.cast_mut::<Text>() {
        text.formatted_text.borrow_mut().set_text(words);
    }
}

/// Colours the letters of a text, or the fill of any other widget.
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

/// Fills a Panel or a ProgressBar from the left, by a share from 0 to 1.
pub fn set_fill(ui: &mut UserInterface, widget: Handle<UiNode>, share: f32) {
    Panel::change(ui, widget, |state| state.emptied = 1.0 - share);
    if ui.node(widget).cast::<ProgressBar>().is_some() {
        ui.send(widget, ProgressBarMessage::Progress(share));
    }
}
