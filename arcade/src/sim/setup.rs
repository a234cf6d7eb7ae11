//! What decides a run, apart from the data and the commands.
//!
//! The command line, a URL or a menu fills in a set-up, and `Run::new` starts from it. A replay stores
//! its run's set-up as JSON, so the fields' stored names can never change.

use crate::prelude::*;

/// The choices that a run is started with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// The game's id.
    pub game: String,
    /// All chance in the run follows from this number.
    pub seed: u64,
    /// The wave to start at, counted from 1.
    pub wave: u32,
    /// Changes to fields, each as `Node.field=value`.
    pub sets: Vec<String>,
    /// The level's name or id. With none, the game's own scene is played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<String>,
    /// The name or id of the character to play as. With none, it is the game's first.
    #[serde(rename = "hero", default, skip_serializing_if = "Option::is_none")]
    pub character: Option<String>,
    /// What the character starts with besides, each as `NAME` or `NAME:RANK`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub give: Vec<String>,
    /// What the player has unlocked. With `None`, nothing is locked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub found: Option<Vec<String>>,
    /// The saved wave to go on from, if the run does not begin afresh.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resume: Option<SavedWave>,
}

/// The start of a wave, as the game's rules saved it. Unlike a snapshot, it still fits once a designer
/// has changed the data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedWave {
    /// The tick that the run goes on from.
    pub tick: u32,
    /// What `Rules::saved_wave` gave.
    pub rules: serde_json::Value,
}

impl Setup {
    /// Seed 1, wave 1, and the data as it is, with nothing locked.
    pub fn new(game: &str) -> Self {
        Self {
            game: game.into(),
            seed: 1,
            wave: 1,
            sets: Vec::new(),
            level: None,
            character: None,
            give: Vec::new(),
            found: None,
            resume: None,
        }
    }
}
