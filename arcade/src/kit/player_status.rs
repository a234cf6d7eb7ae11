//! What a game tells the arcade of each of several players, for their marker and their plate in the HUD.

use crate::prelude::*;

/// How one player stands. A view gives it in [`View::player_status`](super::View::player_status).
#[derive(Clone, Debug, PartialEq)]
pub struct PlayerStatus {
    /// Where in the scene the player is drawn. With `None`, it is where their seat's node is.
    pub position: Option<Vec3>,
    /// How far up the screen from there the marker's foot is, in the scene's units.
    pub height: f32,
    /// How full the plate's bar is, from 0 to 1. With `None` it has no bar.
    pub health: Option<f32>,
    /// The plate's one line, which has room for about eleven letters.
    pub line: String,
    /// For a player who is down, how they will come back.
    pub fallen: Option<WayBack>,
}

impl Default for PlayerStatus {
    fn default() -> Self {
        Self {
            position: None,
            height: 1.0,
            health: None,
            line: String::new(),
            fallen: None,
        }
    }
}

/// What a fallen player's marker shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WayBack {
    /// Only that they are down.
    Waiting,
    /// A bar for how far a friend has come with reviving them, from 0 to 1.
    Progress(f32),
    /// The time until they are back.
    Countdown {
        /// It is shown rounded up.
        seconds_left: f32,
    },
}
