//! What a run is for. It is decided as the run begins, and stored in its record, so it is the same
//! after continuing, rewinding or reloading.

use super::{Attempt, json::is_default};
use crate::{prelude::*, sim::Day};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RunKind {
    /// An ordinary run, which sets bests and unlocks.
    #[default]
    Ranked,
    /// A run with a chosen seed, wave, character or field, or one that was taken over. It sets nothing.
    Practice,
    /// Another player's run, or an earlier one, played again to beat its score.
    Race,
    /// One day's run, which is the same for everyone. It sets that day's best.
    Daily,
    /// A run of which only the replay was kept. It sets nothing.
    Unknown,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct Purpose {
    pub kind: RunKind,
    /// The day of a daily run.
    #[serde(skip_serializing_if = "is_default")]
    pub day: Option<Day>,
    /// Whether a daily run was begun on its own day, and so adds to the streak.
    #[serde(skip_serializing_if = "is_default")]
    pub on_its_day: bool,
    /// The score to beat, in a race or in a daily run that a friend has shared.
    #[serde(skip_serializing_if = "is_default")]
    pub rival_score: Option<u64>,
    /// The fingerprint of the replay that plays beside the run.
    #[serde(skip_serializing_if = "is_default")]
    pub ghost: Option<u64>,
    /// Whether the player has gone back in time. Such a run sets nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub rewound: bool,
    /// The tick at which the rival won, if they did.
    #[serde(skip_serializing_if = "is_default")]
    pub rival_won_at: Option<u64>,
}

impl Purpose {
    pub fn of_kind(kind: RunKind) -> Self {
        Self {
            kind,
            ..Self::default()
        }
    }

    /// Whether the run sets its level's bests, and unlocks things.
    pub fn is_ranked(&self) -> bool {
        self.kind == RunKind::Ranked && !self.rewound
    }

    /// The day whose best the run competes for.
    pub fn daily(&self) -> Option<Day> {
        if self.kind == RunKind::Daily && !self.rewound {
            self.day
        } else {
            None
        }
    }

    /// Whether the run can set a best of any kind.
    pub fn counts(&self) -> bool {
        self.is_ranked() || self.daily().is_some()
    }

    /// How the rival's run went, once that is known.
    pub fn rival(&self) -> Option<Attempt> {
        Some(Attempt {
            score: self.rival_score?,
            won_at: self.rival_won_at,
        })
    }

    pub fn has_rival(&self) -> bool {
        self.rival_score.is_some() || self.ghost.is_some()
    }

    /// What the player is told that it is. Rewinding leaves a race a race, and makes the rest practice.
    pub fn shown_kind(&self) -> RunKind {
        if !self.rewound {
            self.kind
        } else if self.has_rival() {
            RunKind::Race
        } else {
            RunKind::Practice
        }
    }

    /// Whether a run with this purpose is a try at what `wanted` asks for.
    pub fn answers(&self, wanted: &Self) -> bool {
        let is_same_rival = if wanted.ghost.is_some() {
            self.ghost == wanted.ghost
        } else {
            wanted.rival_score.is_none() || self.rival() == wanted.rival()
        };
        self.shown_kind() == wanted.shown_kind() && self.day == wanted.day && is_same_rival
    }
}
