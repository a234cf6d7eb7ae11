//! One rule script as a recipe stores it: its values as text, and its links as numbers.

use std::collections::BTreeMap;

use flate2::Crc;

use crate::{
    assets::{registry::ScriptType, tuning},
    prelude::*,
};

/// How deep lists and choices can lie within each other. No script has deeper ones.
const DEEPEST_SHAPE: usize = 8;

/// From `Script.field` to the number of the prefab or node that it leads to.
pub type Links = BTreeMap<String, usize>;

/// From a field's name to its value.
type Values = BTreeMap<String, String>;

/// One rule script of a recipe.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct StoredScript {
    /// The name that its type was registered under.
    pub script: String,
    /// Every value that decides the run, each as `Script.field=value`.
    pub tuning: Vec<String>,
    /// Its words and colours, in the same form.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub looks: Vec<String>,
    /// Its links to prefabs, each as a place in the recipe's list of them.
    #[serde(default)]
    pub links: Links,
    /// The number of its node. A prefab's root is 0.
    #[serde(default)]
    pub node: usize,
    /// Its links to other nodes with rule scripts, each as that node's number.
    #[serde(default, skip_serializing_if = "Links::is_empty")]
    pub node_links: Links,
    /// In a level: its node's id, by which it finds its look again.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub node_id: Option<String>,
    /// In a level: where its node stood.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<[f32; 3]>,
    /// In a level: whether it is on or below the player's node, so that each seat has a copy of it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_players: bool,
}

impl StoredScript {
    /// Its values, with no links yet.
    pub(super) fn of(registry: &Registry, kind: &ScriptType, script: &Script) -> Self {
        let mut stored = Self {
            script: kind.name.into(),
            ..Self::default()
        };
        tuning::each_leaf(registry, script, &mut |leaf| {
            if let Some(text) = leaf.text(registry) {
                let line = format!("{}={text}", stored.key(leaf.name));
                if leaf.is_look {
                    stored.looks.push(line);
                } else {
                    stored.tuning.push(line);
                }
            }
        });
        stored
    }

    /// A field's name, as its values and links are stored under.
    pub fn key(&self, field: &str) -> String {
        format!("{}.{field}", self.script)
    }

    /// The stored value of a field, whether it is a look or not.
    pub fn value_of(&self, field: &str) -> Option<&str> {
        let start = format!("{}=", self.key(field));
        let mut lines = self.tuning.iter().chain(&self.looks);
        lines.find_map(|line| line.strip_prefix(&start))
    }

    pub(super) fn size(&self) -> usize {
        1 + self.tuning.len() + self.looks.len() + self.links.len() + self.node_links.len()
    }

    /// Adds all of it that decides the run to a hash.
    pub(super) fn add_to(&self, crc: &mut Crc) {
        let deciding = (
            &self.script,
            &self.tuning,
            &self.links,
            &self.node_links,
            self.node,
            self.at,
        );
        crc.update(&serde_json::to_vec(&deciding).unwrap_or_default());
    }

    /// Its type, among the rule scripts that this game can have.
    pub(super) fn kind<'a>(&self, registry: &'a Registry, game: &str) -> Result<&'a ScriptType> {
        let named = |kind: &&ScriptType| kind.is_rule && kind.name == self.script;
        let mut kinds = registry.scripts.iter().filter(named);
        let own = kinds.clone().find(|kind| kind.game == Some(game));
        // A designer may attach a script that was written for no game, or for another.
        own.or_else(|| kinds.next()).with_context(|| {
            format!(
                "it has a script, `{:.80}`, that this version lacks",
                self.script
            )
        })
    }

    /// Gives today's script the stored values.
    ///
    /// A stored field that is gone is skipped, and one that is newer than the recipe takes its default.
    /// The script keeps today's looks as long as its rules are the same. If they are not, its words
    /// might tell of other numbers or belong to other rows, so it takes the stored ones.
    pub(super) fn tune(
        &self,
        registry: &Registry,
        kind: &ScriptType,
        script: &mut Script,
        has_own_looks: bool,
    ) -> Result<()> {
        let stored = values_in(self.tuning.iter().chain(&self.looks));
        let mut blank = (kind.new)();
        self.set_all(registry, &mut blank, &stored)?;

        let wanted = Self::of(registry, kind, &blank).tuning;
        if has_own_looks && wanted == Self::of(registry, kind, script).tuning {
            return Ok(());
        }
        let mut values = stored;
        values.extend(values_in(&wanted));
        self.set_all(registry, script, &values)
    }

    fn set_all(&self, registry: &Registry, script: &mut Script, values: &Values) -> Result<()> {
        let refused = |refusal: tuning::Refusal| {
            let name = self.key(&refusal.field);
            refusal.cause.context(format!("cannot set {name}"))
        };
        // Only what differs is set, so a default need not be within its field's range.
        let changed = |leaf: &tuning::Leaf| {
            let text = values.get(leaf.name)?;
            if leaf.text(registry)? == *text {
                return None;
            }
            Some(text.as_str())
        };

        // Choices and the lists' lengths come first, since each brings new fields with it.
        let shapes = |leaf: &tuning::Leaf| changed(leaf).filter(|_| leaf.is_shape(registry));
        for _ in 0..DEEPEST_SHAPE {
            if tuning::set_where(registry, script, shapes).map_err(refused)? == 0 {
                break;
            }
        }
        tuning::set_where(registry, script, changed).map_err(refused)?;
        Ok(())
    }
}

fn values_in<'a>(lines: impl IntoIterator<Item = &'a String>) -> Values {
    let mut values = Values::new();
    for line in lines {
        if let Some((name, text)) = line.split_once('=')
            && let Some((_script, field)) = name.split_once('.')
        {
            values.insert(field.into(), text.into());
        }
    }
    values
}
