//! Who has played a run. Runs compete for a best only with those of the same party.

use super::json::is_default;
use crate::{prelude::*, sim::Run};

/// Who has played a run. In the course of one it can only grow, so nobody gains a best by leaving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct Party {
    /// Whether they played against each other.
    #[serde(skip_serializing_if = "is_default")]
    pub versus: bool,
    /// Whether a bot has had a seat beside them.
    #[serde(skip_serializing_if = "is_default")]
    pub has_bot: bool,
    /// The most players that the run has had at once, bots included.
    pub players: usize,
}

impl Party {
    /// One person, with nobody beside them.
    pub const ALONE: Self = Self {
        versus: false,
        has_bot: false,
        players: 1,
    };

    /// The party of a run so far. The run itself cannot tell a bot from a person.
    pub fn of(run: &Run, has_bot: bool) -> Self {
        Self {
            versus: run.setup.versus,
            has_bot,
            players: run.seats().most_taken(),
        }
    }
}

impl Default for Party {
    fn default() -> Self {
        Self::ALONE
    }
}
