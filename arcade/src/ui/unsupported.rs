//! Finds what the editor can put in a `.ui` file, and play leaves out.
//!
//! `executor check` turns each into a warning, so that nothing a designer makes is ignored in silence.

use std::collections::BTreeSet;

use fyrox::gui::{
    animation::AnimationPlayer, border::Border, brush::Brush, button::Button, canvas::Canvas,
    decorator::Decorator, font::FontResource, grid::Grid, image::Image, nine_patch::NinePatch,
    progress_bar::ProgressBar, stack_panel::StackPanel, text::Text, vector_image::VectorImage,
    wrap_panel::WrapPanel,
};

use super::{Action, Label, Layout, Panel, content, layout::links_of};
use crate::prelude::*;

fn is<T: fyrox::gui::Control>(widget: &UiNode) -> bool {
    widget.cast::<T>().is_some()
}

/// The kinds of widget that play as the editor shows them.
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

/// Each problem in a file, as its widget's name and what is wrong.
pub fn in_interface(ui: &UserInterface) -> Vec<(String, String)> {
    let button_links = links_of::<Layout>(ui).buttons;
    let mut found = Vec::new();
    let mut waiting = vec![ui.root()];
    while let Some(handle) = waiting.pop() {
        let Ok(widget) = ui.try_get_node(handle) else {
            continue;
        };
        let mut warn = |problem: &str| found.push((widget.name().to_owned(), problem.to_owned()));
        if !WORKING.iter().any(|is_kind| is_kind(widget)) {
            warn(
                "this kind of widget takes no input, and may be out of place or partly drawn; use a Button, Grid or Panel",
            );
            continue;
        }
        waiting.extend(widget.children());

        let has_action = button_links
            .iter()
            .any(|link| link.widget == handle && link.action != Action::None);
        if is::<Button>(widget) && !has_action {
            warn(
                "the button does nothing; give it an Action under File, Current Scene Settings: User Data, Layout, Buttons",
            );
        }
        for brush in [widget.background(), widget.foreground()] {
            if !is_drawn(&brush) {
                warn("only a linear gradient of two colours is drawn; use an Image for any other");
            }
        }
        if let Some(text) = content::text(widget)
            && let Some(font) = content::font(widget)
            && let Some(problem) = missing_letters(&text, &[font])
        {
            warn(&problem);
        }
    }
    found
}

fn is_drawn(brush: &Brush) -> bool {
    match brush {
        Brush::Solid(_) => true,
        Brush::LinearGradient { stops, .. } => stops.len() <= 2,
        Brush::RadialGradient { .. } => false,
    }
}

/// The font of each text in a file.
pub fn fonts(ui: &UserInterface) -> Vec<FontResource> {
    ui.nodes().iter().filter_map(content::font).collect()
}

/// A warning, if the text has letters that none of the fonts has.
pub fn missing_letters(text: &str, fonts: &[FontResource]) -> Option<String> {
    let is_missing = |letter: &char| !fonts.iter().any(|font| content::has_glyph(font, *letter));
    let letters: BTreeSet<char> = text.chars().collect();
    let missing: String = letters.into_iter().filter(is_missing).collect();
    if missing.is_empty() || fonts.is_empty() {
        return None;
    }
    Some(format!(
        "its font has no glyph for `{missing}`; choose a font file that has"
    ))
}
