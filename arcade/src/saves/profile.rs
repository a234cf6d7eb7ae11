//! The player's settings: the skin, mute, options, rebound controls and chosen characters.

use std::collections::BTreeMap;

use super::{Options, json::Format};
use crate::{input::Rebinds, prelude::*};

/// Real files are about a kilobyte.
const FORMAT: Format = Format {
    version: 1,
    most_mebibytes: 1,
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Profile {
    /// A skin's name. One that the game does not have means its first.
    pub skin: String,
    /// What other players see this one called, over a network.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub muted: bool,
    pub options: Options,
    /// By game.
    pub controls: BTreeMap<String, Rebinds>,
    /// The chosen character, by game or by pack.
    #[serde(rename = "heroes", skip_serializing_if = "BTreeMap::is_empty")]
    pub characters: BTreeMap<String, String>,
    /// Whatever else the file holds, which is written back as it was.
    #[serde(flatten)]
    pub(super) other_fields: serde_json::Map<String, serde_json::Value>,
}

impl Profile {
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let mut profile: Self = FORMAT.decode(bytes)?;
        profile.other_fields.remove("version");
        Ok(profile)
    }

    pub fn encode(&self) -> Result<Vec<u8>> {
        FORMAT.encode_indented(self)
    }

    /// A copy with nothing but the settings.
    pub fn settings(&self) -> Self {
        Self {
            other_fields: serde_json::Map::new(),
            ..self.clone()
        }
    }

    /// Takes from another profile each setting that the player has never chosen in this one.
    pub fn fill_from(&mut self, other: &Self) {
        if self.skin.is_empty() {
            self.skin.clone_from(&other.skin);
        }
        if self.name.is_empty() {
            self.name.clone_from(&other.name);
        }
        self.options.fill_from(&other.options);
        for (game, rebinds) in &other.controls {
            let own = self.controls.entry(game.clone());
            own.or_insert_with(|| rebinds.clone());
        }
        for (game, character) in &other.characters {
            let own = self.characters.entry(game.clone());
            own.or_insert_with(|| character.clone());
        }
    }
}
