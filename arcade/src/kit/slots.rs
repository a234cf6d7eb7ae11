//! The links to rows of widgets that list what the player holds.
//!
//! A designer lays out one row, and the game's view repeats it for each thing that is held. The game
//! decides what each list shows, and which blanks a row has.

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
    /// In a row: the Panel that shows how much the thing has done, as a bar that is full for the best.
    pub share: Widgets,
}

/// The two lists that make up a player's build.
#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct BuildWidgets {
    /// The things that the player plays with. The game's page in the manual lists a row's blanks.
    #[visit(rename = "Weapon")]
    pub main: SlotWidgets,
    /// The things that improve those, or the player.
    #[visit(rename = "Passive")]
    pub support: SlotWidgets,
}
