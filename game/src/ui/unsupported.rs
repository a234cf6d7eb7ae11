//! What the editor can put in a `.ui` file, and play leaves out.

use std::collections::BTreeSet;

use fyrox::gui::{
    animation::AnimationPlayer, border::Border, brush::Brush, button::Button, canvas::Canvas,
    decorator::Decorator, font::FontResource, grid::Grid, image::Image, nine_patch::NinePatch,
    progress_bar::ProgressBar, stack_panel::StackPanel, text::Text, vector_image::VectorImage,
    wrap_panel::WrapPanel,
};

use super::{Action, Label, Layout, Panel, content, screen::links_of};
use crate::prelude::*;

fn is<T: fyrox::gui::Control>(widget: &UiNode) -> bool {
    widget.cast::<T>().is_some()
}

const WORKING: [fn(&UiNode) -> bool; 15] = [
    is::<Panel>,
    is::<Label>,
    is::<Text>,
    is::<Image>,
    is::<Border>,
    is::<Button>,
    is::<Decorator>,
    is::<ProgressBar>,
    is::<Grid>,
    is::<StackPanel>,
    is::<WrapPanel>,
    is::<Canvas>,
    is::<NinePatch>,
    is::<VectorImage>,
    is::<AnimationPlayer>,
];

/// Each problem with its widget's name.
pub fn in_interface(ui: &UserInterface) -> Vec<(String, String)> {
    let (buttons, mut found, mut waiting) =
        (links_of::<Layout>(ui).buttons, Vec::new(), vec![ui.root()]);
    while let Some(handle) = waiting.pop() {
        let Ok(widget) = ui.try_get_node(handle) else {
            continue;
        };
        let mut warn = |problem: &str| found.push((widget.name().to_owned(), problem.to_owned()));
        if !WORKING.iter().any(|is| is(widget)) {
            warn(
                "this kind of widget is drawn, but takes no input and may be out of place; use a Button, Grid or Panel",
            );
            continue;
        }
        waiting.extend(widget.children());
        if is::<Button>(widget)
            && !buttons
                .iter()
                .any(|link| link.widget == handle && link.action != Action::None)
        {
            warn(
                "the button does nothing; give it an Action under File, Current Scene Settings: User Data, Layout, Buttons",
            );
        }
        for brush in [widget.background(), widget.foreground()] {
            if matches!(
                &brush,
                Brush::RadialGradient { .. } | Brush::LinearGradient { .. }
            ) && !matches!(&brush, Brush::LinearGradient { stops, .. } if stops.len() <= 2)
            {
                warn("only a linear gradient of two colours is drawn; use an Image for any other");
            }
        }
        if let (Some(text), Some(font)) = (content::text(widget), font(widget)) {
            missing_letters(&text, &[font]).inspect(|problem| warn(problem));
        }
    }
    found
}

fn font(widget: &UiNode) -> Option<FontResource> {
    widget
        .cast::<Label>()
        .map(Label::font)
        .or_else(|| widget.cast::<Text>().map(Text::font))
}

pub fn fonts(ui: &UserInterface) -> Vec<FontResource> {
    ui.nodes().iter().filter_map(font).collect()
}

/// A warning, if the text has letters that none of the fonts has.
pub fn missing_letters(text: &str, fonts: &[FontResource]) -> Option<String> {
    let has = |font: &FontResource, letter| {
        font.data_ref()
            .as_loaded_ref()
            .and_then(|font| font.inner.as_ref())
            .is_none_or(|font| font.has_glyph(letter))
    };
    let with_fallbacks = |font: &FontResource| {
        let fallbacks = font
            .data_ref()
            .as_loaded_ref()
            .map(|font| font.fallbacks.clone());
        fallbacks
            .into_iter()
            .flatten()
            .flatten()
            .chain([font.clone()])
    };
    let is_missing = |letter: &char| {
        !letter.is_whitespace()
            && !fonts
                .iter()
                .flat_map(with_fallbacks)
                .any(|font| has(&font, *letter))
    };
    let missing: String = text
        .chars()
        .collect::<BTreeSet<_>>()
        .into_iter()
        .filter(is_missing)
        .collect();
    (!missing.is_empty() && !fonts.is_empty())
        .then(|| format!("its font has no glyph for `{missing}`; choose a font file that has"))
}
