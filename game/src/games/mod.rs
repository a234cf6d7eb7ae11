//! The games. None imports another.

pub mod crowd_dash;
pub mod rat_rumble;
pub mod starter;
pub mod survivors;

use crate::kit::GameDefinition;

/// In the launcher's order.
pub const ALL: &[GameDefinition] = &[
    rat_rumble::GAME,
    crowd_dash::GAME,
    survivors::GAME,
    starter::GAME,
];
