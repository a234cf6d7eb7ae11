//! The links to rows of widgets that list what the player holds, such as weapons.
//!
//! A designer lays out one row, and the game's view repeats it for each thing that is held.

use crate::prelude::*;

/// One row, and the widgets within it.
#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct SlotWidgets {
    /// The row. It is repeated for each thing that the player holds.
    pub row: Widgets,
    /// In a row: the Image that shows the thing's picture.
    pub icon: Widgets,
    /// In a row: the Panel that fills up as the thing gains ranks, in the thing's colour.
    pub rank: Widgets,
    /// In a weapon's row: the Panel that shows its damage as a bar, which is full for the best weapon.
    pub share: Widgets,
}

/// The two lists that make up a player's build.
#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct BuildWidgets {
    /// Each weapon, with {weapon#}, {weapon_rank#} and the {damage#} that it has dealt.
    pub weapon: SlotWidgets,
    /// Each passive, with {passive#} and {passive_rank#}.
    pub passive: SlotWidgets,
}
