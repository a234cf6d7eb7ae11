//! The counter: a whole number that actions change, triggers watch and the HUD can show.

use crate::prelude::*;

/// A named whole number.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "3e6f1b48-d92c-4a70-b5e3-7c14a8f0d926")]
#[visit(optional)]
pub struct Counter {
    /// Any text shows the number where it has this name in braces. With none, it is the node's name.
    pub name: Tunable<String>,
    /// The number at the start.
    pub start: Tunable<i32>,
    /// Makes it a clock: it loses 1 each second while its node is on, stops at 0, and shows as 1:30.
    pub counts_down: Tunable<bool>,
    /// Its line in the HUD while its node is on, as in "Keys {value}/3". With none, it is not shown.
    pub hud_words: Tunable<String>,
    /// Gives the line a bar, which is full at this number. With 0 there is no bar.
    #[reflect(tag = "look")]
    pub bar_full_at: Tunable<u32>,
    /// The colour of its line and bar.
    pub color: Tunable<Color>,
}

impl Default for Counter {
    fn default() -> Self {
        Self {
            name: Tunable::default(),
            start: 0.into(),
            counts_down: false.into(),
            hud_words: Tunable::default(),
            bar_full_at: 0.into(),
            color: Color::opaque(255, 214, 102).into(),
        }
    }
}

impl Counter {
    /// What blanks and the state call it, on a node with this name. Blanks are in lower case.
    pub fn name_on(&self, node_name: &str) -> String {
        let own = self.name.trim();
        let name = if own.is_empty() {
            node_name.trim()
        } else {
            own
        };
        name.to_lowercase()
    }
}

impl ScriptTrait for Counter {}
