//! Rows that list what the player holds, such as weapons.

use crate::prelude::*;

#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct SlotWidgets {
    /// Repeated for each.
    pub row: Widgets,
    /// In a row: the Image that takes its picture.
    pub icon: Widgets,
    /// In a row: the Panel that fills with its rank, in its colour.
    pub rank: Widgets,
    /// In a weapon's row: the Panel that fills with its damage, against the best weapon's.
    pub share: Widgets,
}

#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct BuildWidgets {
    /// Each weapon, with {weapon#}, {weapon_rank#} and the {damage#} that it has dealt.
    pub weapon: SlotWidgets,
    /// Each passive, with {passive#} and {passive_rank#}.
    pub passive: SlotWidgets,
}
