//! A run's recipe: all of the data that decides it.
//!
//! That is every rule script in the level, every prefab with rules that those lead to, and the rules'
//! survey of the other nodes. A replay carries one, and so outlives any change to the data, even the
//! loss of a prefab or of the whole level.
//!
//! Words and colours decide nothing. They are kept apart, as *looks*, only so that a replay can name what
//! today's data no longer has, and they are no part of the recipe's `fingerprint`.
//!
//! `reading.rs` takes a recipe from a run, `applying.rs` turns today's level back into that run's, and
//! `stored_script.rs` does both for one script.

mod applying;
mod reading;
mod stored_script;

use flate2::Crc;

pub use self::{
    applying::apply,
    reading::{PlacedNodes, read},
    stored_script::{Links, StoredScript},
};
use crate::prelude::*;

/// These leave room for a level that has as much logic as its limits allow.
const MOST_PLACED_SCRIPTS: usize = 12_000;
const MOST_PREFABS: usize = 600;
const MOST_VALUES: usize = 400_000;

/// All of the data that decides a run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// The level's own rule scripts, from the top of its tree to the bottom. Only a recipe that is yet to
    /// be converted has `None`.
    #[serde(default)]
    pub placed: Option<Vec<StoredScript>>,
    /// The prefabs that those lead to. As with `placed`, only a recipe that is yet to be converted has `None`.
    #[serde(default)]
    pub prefabs: Option<Vec<StoredPrefab>>,
    /// What the rules took from the nodes that have no script.
    #[serde(default)]
    pub survey: serde_json::Value,
    /// Values that are yet to be sorted into `placed`. Only `migration/` reads them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tuning: Vec<String>,
    /// Links that are yet to be sorted into `placed`. Only `migration/` reads them.
    #[serde(default, skip_serializing_if = "Links::is_empty")]
    pub links: Links,
}

/// A prefab with rule scripts in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredPrefab {
    /// Its file's id, by which saves know it and it finds its look again.
    pub id: Option<String>,
    /// Its root's name.
    pub name: String,
    /// Its first rule script, which is usually its only one.
    #[serde(flatten)]
    pub first: StoredScript,
    /// Its further rule scripts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<StoredScript>,
}

impl StoredPrefab {
    /// All of its rule scripts.
    pub fn scripts(&self) -> impl Iterator<Item = &StoredScript> {
        std::iter::once(&self.first).chain(&self.others)
    }

    /// Its file's id, unless that is missing or damaged.
    pub fn file_id(&self) -> Option<Uuid> {
        self.id.as_ref()?.parse().ok()
    }
}

/// Brings a game's older data up to date as a run starts. The registry holds one for each game that needs it.
pub struct StartConversion {
    /// The game's id.
    pub game: &'static str,
    /// It is given the scene, with its fields set, and the recipe of a replay.
    pub apply: fn(&Registry, &mut Graph, Option<&Recipe>) -> Result<()>,
}

impl Recipe {
    /// A hash of all that decides the run. Rewording, recolouring and renaming leave it as it is.
    pub fn fingerprint(&self) -> u32 {
        let mut crc = Crc::new();
        for script in self.placed.iter().flatten() {
            script.add_to(&mut crc);
        }
        for prefab in self.prefabs.iter().flatten() {
            crc.update(b"prefab");
            for script in prefab.scripts() {
                script.add_to(&mut crc);
            }
        }
        crc.update(as_surveyed(&self.survey).to_string().as_bytes());
        crc.sum()
    }

    pub(super) fn refuse_oversized(&self) -> Result<()> {
        let placed = self.placed.as_deref().unwrap_or_default();
        let prefabs = self.prefabs.as_deref().unwrap_or_default();
        ensure!(
            placed.len() <= MOST_PLACED_SCRIPTS,
            "it has more than {MOST_PLACED_SCRIPTS} placed rule scripts"
        );
        ensure!(
            prefabs.len() <= MOST_PREFABS,
            "it has more than {MOST_PREFABS} prefabs"
        );

        let in_prefabs = prefabs.iter().flat_map(StoredPrefab::scripts);
        let values: usize = placed
            .iter()
            .chain(in_prefabs)
            .map(StoredScript::size)
            .sum();
        ensure!(
            values + self.tuning.len() <= MOST_VALUES,
            "it sets more than {MOST_VALUES} fields"
        );
        Ok(())
    }
}

/// A survey's fractions are all `f32`s. JSON reads one back with its last digit off, and this undoes that.
fn as_surveyed(value: &serde_json::Value) -> serde_json::Value {
    use serde_json::Value;
    match value {
        Value::Number(number) if number.is_f64() => number.as_f64().map(|it| it as f32).into(),
        Value::Array(items) => items.iter().map(as_surveyed).collect(),
        Value::Object(fields) => {
            let fields = fields.iter();
            fields
                .map(|(name, value)| (name.clone(), as_surveyed(value)))
                .collect()
        }
        other => other.clone(),
    }
}
