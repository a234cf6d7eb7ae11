//! A game as a run with no window knows it: its name, its scene, its own words and its bots.
//!
//! Each game adds one [`Ruleset`] to the registry. Commands and URLs find it again by its name.

use super::{Bot, Skill, Vocabulary};
use crate::prelude::*;

/// What it takes to run a game with no window.
#[derive(Clone, Copy)]
pub struct Ruleset {
    /// The name that `--game` takes.
    pub id: &'static str,
    /// The path of the game's own scene. The same folder holds `hud.ui` and `pause.ui`.
    pub scene: &'static str,
    /// Whether the launcher and the `games` command list it.
    pub is_listed: bool,
    /// The game's own buttons, choices and timeline marks.
    pub vocabulary: Vocabulary,
    /// Makes a bot of this skill, for a run with this seed.
    pub bot: fn(Skill, u64) -> Box<dyn Bot>,
}

impl Ruleset {
    /// The game with this name, in any letter case. An underscore counts as a hyphen.
    pub fn named(registry: &'static Registry, id: &str) -> Result<&'static Self> {
        let wanted = id.trim().replace('_', "-");
        for game in registry.all::<Self>() {
            if game.id.eq_ignore_ascii_case(&wanted) {
                return Ok(game);
            }
        }
        let known = Self::listed(registry).join(", ");
        bail!("unknown game `{id:.80}`; the games are {known}")
    }

    /// The names of the games that the whole arcade lists.
    pub fn listed(registry: &Registry) -> Vec<&'static str> {
        registry
            .all::<Self>()
            .filter(|game| game.is_listed)
            .map(|game| game.id)
            .collect()
    }

    /// The names of the games that this data offers to players. An export may hold just one.
    pub fn offered(library: &Library) -> Vec<&'static str> {
        library
            .registry
            .all::<Self>()
            .filter(|game| game.is_offered(library))
            .map(|game| game.id)
            .collect()
    }

    /// Whether the launcher has a card for it.
    pub fn is_offered(&self, library: &Library) -> bool {
        library.only.map_or(self.is_listed, |only| only == self.id)
    }

    /// The folder of the game's data.
    pub fn folder(&self) -> &'static str {
        self.scene.rsplit_once('/').unwrap_or_default().0
    }

    /// The path of a file in the game's folder.
    pub fn file(&self, name: &str) -> String {
        format!("{}/{name}", self.folder())
    }
}
