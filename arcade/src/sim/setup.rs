//! What decides a run, apart from the data and the commands.
//!
//! The command line, a URL or a menu fills in a set-up, and `Run::new` starts from it. A replay stores
//! its run's set-up as JSON, so the fields' stored names can never change.

use super::{CarryOver, SeatSet};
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
    /// How many players it starts with. Others can join later.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub players: usize,
    /// Whether the players play against each other, in a game that has such a mode.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub versus: bool,
    /// The saved wave to go on from, in a run that an earlier release has saved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resume: Option<SavedWave>,
    /// What the run keeps of one that was played before a designer's save.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub carried: Option<CarryOver>,
    /// Nothing hurts the players in this many of the run's first ticks. It may be [`Setup::ALWAYS`].
    #[serde(default, skip_serializing_if = "is_zero")]
    pub unhurt_for: u32,
    /// Above 0, as over a network, a player who leaves is only *away*, and comes back with all that they had. A
    /// round that their leaving would decide is held open for up to this many ticks.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub waits_for_away: u32,
}

fn one() -> usize {
    1
}

fn is_one(number: &usize) -> bool {
    *number == 1
}

fn is_zero(number: &u32) -> bool {
    *number == 0
}

/// The start of a wave, as the rules of an earlier release saved it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedWave {
    /// The tick that the run goes on from.
    pub tick: u32,
    /// What the rules get as `Start::saved_wave`.
    pub rules: serde_json::Value,
}

impl Setup {
    /// More ticks than any run has.
    pub const ALWAYS: u32 = u32::MAX;

    /// A [`Self::waits_for_away`] of 45 seconds, which outlasts a short loss of the network.
    pub const USUAL_WAIT: u32 = 45 * 60;

    /// Seed 1, wave 1, one player, and the data as it is, with nothing locked.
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
            players: 1,
            versus: false,
            resume: None,
            carried: None,
            unhurt_for: 0,
            waits_for_away: 0,
        }
    }

    /// The seats that are taken as the run begins.
    pub(super) fn first_seats(&self) -> SeatSet {
        match &self.carried {
            Some(carried) => carried.seats,
            None => SeatSet::first_of(self.players),
        }
    }

    /// The tick that the run begins at.
    pub(super) fn first_tick(&self) -> u32 {
        if let Some(carried) = &self.carried {
            return carried.tick;
        }
        self.resume.as_ref().map_or(0, |saved| saved.tick)
    }
}
