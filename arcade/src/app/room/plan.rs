//! What a room plays. The host says so through the relay, for the others' lobbies.

use crate::{app::loading, net, prelude::*, sim::Level};

/// The most letters of a level's title that are passed on.
const TITLE_LETTERS: usize = 80;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The game's id.
    pub game: String,
    /// As `Level::stored_id` gives it. A guest may lack this level.
    pub level: Option<String>,
    /// What the host's launcher calls the level.
    pub title: String,
    pub versus: bool,
    /// Whether the host began the present match as an ordinary run, with no seed or help of their choosing.
    pub(super) is_ranked: bool,
}

impl Plan {
    /// The plan to play this level, unranked.
    pub(crate) fn of(level: &Level, versus: bool, library: &Library) -> Self {
        let title = match level.pack() {
            Some(pack) => pack.title.clone(),
            None => loading::poster(library, level).title.to_string(),
        };
        Self {
            game: level.game.id.into(),
            level: level.stored_id(),
            title,
            versus,
            is_ranked: false,
        }
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        net::encode(&self.clone().tidied())
    }

    pub(super) fn decode(bytes: &[u8]) -> Option<Self> {
        net::decode(bytes).map(Self::tidied)
    }

    fn tidied(mut self) -> Self {
        self.title = net::one_line(&self.title, TITLE_LETTERS);
        self
    }
}
