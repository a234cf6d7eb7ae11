//! What decides a run, apart from the data and the commands.

use crate::prelude::*;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub game: String,
    pub seed: u64,
    pub wave: u32,
    /// Changes to fields, each as `Node.field=value`.
    pub sets: Vec<String>,
    /// With none, the game's own scene is played.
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resume: Option<Checkpoint>,
}

/// A point from which a run goes on exactly as it would have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub tick: u32,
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
