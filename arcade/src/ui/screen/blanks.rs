//! Fills in the `{blanks}` in a screen's texts.
//!
//! Each text that has a blank is kept as it was written, as a *template*. Setting a value only stores it.
//! At the next update, if any value is new, every such text is made again from its template.

use std::{collections::BTreeMap, fmt::Display};

use super::Screen;
use crate::{prelude::*, ui::content};

impl Screen {
    /// Gives a blank its value.
    pub fn set(&mut self, blank: &str, value: impl Display) {
        let value = value.to_string();
        if self.values.get(blank) != Some(&value) {
            self.values.insert(blank.into(), value);
            self.has_new_values = true;
        }
    }

    /// Gives `{blank#}` its value in one row.
    pub fn set_in_row(&mut self, blank: &str, row: usize, value: impl Display) {
        self.set(&format!("{blank}#{row}"), value);
    }

    /// Gives a blank a value from outside the game, such as a file's name, which may have letters that
    /// the font lacks.
    pub fn set_foreign(&mut self, blank: &str, value: &str) {
        let font = self.labels_with(blank).next().and_then(content::font);
        match font {
            Some(font) => self.set(blank, content::drawable(value, &font)),
            None => self.set(blank, value),
        }
    }

    /// Whether a text with this blank shows.
    pub fn shows_blank(&self, blank: &str) -> bool {
        self.labels_with(blank).any(|it| it.is_globally_visible())
    }

    fn labels_with(&self, blank: &str) -> impl Iterator<Item = &UiNode> {
        let written = format!("{{{blank}}}");
        self.templates
            .iter()
            .filter(move |(_, template)| template.contains(&written))
            .map(|(label, _)| self.ui.node(*label))
    }

    /// Fills in a text from elsewhere with this screen's values.
    pub fn fill(&self, template: &str) -> String {
        let text = fill_blanks(template, |key| self.values.get(key));
        // This second pass also reaches the blanks within a value, such as a game's banner.
        fill_blanks(&text, |key| self.counters.get(key))
    }

    /// The same for a level's own words, in which a counter comes before a value of the same name.
    pub(crate) fn fill_levels_words(&self, words: &str) -> String {
        self.fill(&fill_blanks(words, |key| self.counters.get(key)))
    }

    /// Gives the texts the level's counters, by their names.
    pub(crate) fn set_counters(&mut self, counters: &BTreeMap<String, String>) {
        if self.counters != *counters {
            self.counters = counters.clone();
            self.has_new_values = true;
        }
    }

    /// Keeps a widget's text as its template, if that has a blank.
    pub(super) fn note_template(&mut self, widget: Handle<UiNode>) {
        if let Some(text) = content::text(self.ui.node(widget))
            && text.contains('{')
        {
            self.templates.insert(widget, text);
        }
    }

    /// Gives a row's `copy` of a widget the template of the `original`, with `{name#2}` for `{name#}` in row 2.
    pub(super) fn copy_template(
        &mut self,
        original: Handle<UiNode>,
        copy: Handle<UiNode>,
        row: usize,
    ) {
        let Some(template) = self.templates.get(&original) else {
            return;
        };
        let numbered = fill_blanks(template, |blank| {
            let name = blank.strip_suffix('#')?;
            Some(format!("{{{name}#{row}}}"))
        });
        self.templates.insert(copy, numbered);
        self.has_new_values = true;
    }

    /// Makes every text again, if any value is new.
    pub(super) fn refill_texts(&mut self) {
        if !self.has_new_values {
            return;
        }
        self.has_new_values = false;
        for (widget, template) in &self.templates {
            let text = self.fill(template);
            content::set_text(&mut self.ui, *widget, text);
        }
    }
}
