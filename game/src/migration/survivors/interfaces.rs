//! Converts the `.ui` files from when the arcade itself knew Survivors' choices and timeline marks.
//!
//! Reroll and Skip were actions of their own, which needed no argument. They are stored as the numbers
//! that OtherChoice and CostlyChoice have today. The overlay had a field for each of the two marks.

use arcade::{migration::OldInterface, view::Action};

use crate::survivors::{
    GAME,
    rules::{
        BOSS_ARRIVES, LEVEL_UP,
        commands::{REROLL, SKIP},
    },
};

/// Names the choices and the marks in an old file, and says whether that changed it.
pub fn convert(old: &mut OldInterface) -> bool {
    let mut has_changed = false;
    if old.path.starts_with(&GAME.rules.file("")) {
        has_changed |= old.fill_arguments(Action::OtherChoice, REROLL.name);
        has_changed |= old.fill_arguments(Action::CostlyChoice, SKIP.name);
    }
    has_changed |= old.link_mark(LEVEL_UP.name, "LevelUp");
    has_changed |= old.link_mark(BOSS_ARRIVES.name, "Boss");
    has_changed
}
