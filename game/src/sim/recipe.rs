//! A run's recipe: all of the data that decides it. A replay carries one, and so outlives any change
//! to the scenes, even the loss of a prefab.

use std::collections::{BTreeMap, BTreeSet};

use fyrox::resource::model::Model;

use crate::{
    assets::{prefab_of, read_root, registry::ScriptType, tuning},
    prelude::*,
};

/// Real ones have under 60 prefabs, each with under 100 values.
const MOST_PREFABS: usize = 600;
const MOST_VALUES_IN_A_PREFAB: usize = 1000;
const MOST_VALUES: usize = 30_000;
const MOST_PLACED_VALUES: usize = 4000;

/// From `Script.field` to a place among the recipe's prefabs.
type Links = BTreeMap<String, usize>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// Every field of the scene's own rule scripts, as `Script.field=value`. Version 1 has the
    /// prefabs' here too.
    pub tuning: Vec<String>,
    /// `None` in version 1.
    #[serde(default)]
    pub prefabs: Option<Vec<StoredPrefab>>,
    #[serde(default)]
    links: Links,
    #[serde(default)]
    pub survey: serde_json::Value,
}

/// A prefab with a rule script on its root.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredPrefab {
    script: String,
    /// Its root's name and its file's id, by which it finds its look again.
    name: String,
    id: Option<String>,
    /// The values that differ from the script's defaults.
    tuning: Vec<String>,
    links: Links,
}

/// Brings a game's older data up to date as a run starts. The registry holds one for each game that needs it.
pub struct Translation {
    pub game: &'static str,
    /// It is given the scene, with its fields set, and the recipe of a replay.
    pub apply: fn(&Registry, &mut Graph, Option<&Recipe>) -> Result<()>,
    /// Fields that have moved: each old `Node.field` with the new.
    pub moved: &'static [(&'static str, &'static str)],
}

fn rule_type<'a>(registry: &'a Registry, script: &Script) -> Option<&'a ScriptType> {
    registry.type_of(script).filter(|kind| kind.is_rule)
}

fn rule_script(registry: &Registry, node: &Node) -> Option<Script> {
    node.scripts()
        .find(|script| rule_type(registry, script).is_some())
        .cloned()
}

fn has_rules(registry: &Registry, prefab: &ModelResource) -> bool {
    read_root(prefab, |root| rule_script(registry, root))
        .flatten()
        .is_some()
}

fn values(registry: &Registry, kind: &ScriptType, script: &Script) -> Vec<String> {
    let fields = tuning::script_fields(registry, kind.name, script);
    fields
        .iter()
        .map(|field| format!("{}={}", field.name, field.value))
        .collect()
}

/// Numbers the prefabs that scripts lead to, in the order that they are met.
struct Numbering<'a>(&'a Registry, Vec<ModelResource>);

impl Numbering<'_> {
    fn links(&mut self, kind: &ScriptType, script: &Script) -> Links {
        let Self(registry, met) = self;
        let linked = tuning::prefab_links(registry, script).into_iter();
        let numbered = linked.filter_map(|(field, prefab)| {
            let prefab = prefab.filter(|prefab| has_rules(registry, prefab))?;
            let place = met
                .iter()
                .position(|other| *other == prefab)
                .unwrap_or(met.len());
            met.extend((place == met.len()).then_some(prefab));
            Some((format!("{}.{field}", kind.name), place))
        });
        numbered.collect()
    }
}

impl Recipe {
    /// `pooled` are the nodes that the rules have made from prefabs. Of several placed scripts of one
    /// type, the one in play is that which the `rules` node links to.
    pub(super) fn of(
        registry: &Registry,
        graph: &Graph,
        rules: Handle<Node>,
        pooled: &BTreeSet<Handle<Node>>,
        survey: serde_json::Value,
    ) -> Self {
        let mut linked = vec![rules];
        for script in graph[rules].scripts() {
            tuning::each_leaf(registry, script, &mut |leaf| {
                linked.extend(leaf.value.as_any_raw().downcast_ref::<Handle<Node>>())
            });
        }
        let placed = graph
            .pair_iter()
            .map(|(handle, _)| handle)
            .filter(|handle| !pooled.contains(handle));
        let nodes = linked
            .into_iter()
            .chain(placed)
            .filter_map(|node| graph.try_get_node(node).ok());
        let mut in_play = BTreeMap::new();
        for script in nodes.flat_map(|node| node.scripts()) {
            rule_type(registry, script)
                .map(|kind| in_play.entry(kind.name).or_insert((kind, script)));
        }

        let (mut recipe, mut numbering) = (
            Self {
                survey,
                ..Self::default()
            },
            Numbering(registry, Vec::new()),
        );
        for (kind, script) in in_play.into_values() {
            recipe.tuning.extend(values(registry, kind, script));
            recipe.links.extend(numbering.links(kind, script));
        }
        let prefabs = recipe.prefabs.insert(Vec::new());
        while let Some(prefab) = numbering.1.get(prefabs.len()).cloned() {
            // An instance also has what `--set` did to it.
            let is_instance = |node: &&Node| {
                node.is_resource_instance_root() && node.resource().as_ref() == Some(&prefab)
            };
            let read = |root: &Node| Some((root.name_owned(), rule_script(registry, root)?));
            let instance = pooled
                .iter()
                .map(|node| &graph[*node])
                .find(is_instance)
                .map(read);
            let Some((name, script)) = instance.or_else(|| read_root(&prefab, read)).flatten()
            else {
                break;
            };
            let Some(kind) = rule_type(registry, &script) else {
                break;
            };
            let (mut tuning, defaults) = (
                values(registry, kind, &script),
                values(registry, kind, &(kind.new)()),
            );
            tuning.retain(|value| !defaults.contains(value));
            let id = prefab
                .kind()
                .is_external()
                .then(|| prefab.resource_uuid().to_string());
            prefabs.push(StoredPrefab {
                script: kind.name.into(),
                name,
                id,
                tuning,
                links: numbering.links(kind, &script),
            });
        }
        recipe
    }

    pub(super) fn refuse_oversized(&self) -> Result<()> {
        ensure!(
            self.tuning.len() <= MOST_PLACED_VALUES,
            "it sets more than {MOST_PLACED_VALUES} fields"
        );
        let sizes: Vec<_> = self
            .prefabs
            .iter()
            .flatten()
            .map(|prefab| prefab.tuning.len())
            .collect();
        ensure!(
            sizes.len() <= MOST_PREFABS,
            "it has more than {MOST_PREFABS} prefabs"
        );
        let is_small = sizes.iter().all(|size| *size <= MOST_VALUES_IN_A_PREFAB)
            && sizes.iter().sum::<usize>() <= MOST_VALUES;
        ensure!(
            is_small,
            "its prefabs set more than {MOST_VALUES_IN_A_PREFAB} fields each, or {MOST_VALUES} in all"
        );
        Ok(())
    }

    /// Gives a rule script the recipe's values. Fields that are gone are skipped, and one that is newer
    /// than the recipe takes its default, which keeps the behaviour of the recipe's day.
    pub(super) fn tune(&self, registry: &Registry, script: &mut Script) -> Result<()> {
        let is_stored = |kind: &&ScriptType| {
            self.tuning
                .iter()
                .any(|value| value.split('.').next() == Some(kind.name))
        };
        rule_type(registry, script)
            .filter(is_stored)
            .map_or(Ok(()), |kind| {
                assign_all(registry, kind, &self.tuning, script)
            })
    }

    /// Points the scene's rule scripts at prefabs made from the recipe.
    pub(super) fn relink(&self, library: &Library, game: &str, graph: &mut Graph) -> Result<()> {
        let (registry, Some(stored)) = (library.registry, &self.prefabs) else {
            return Ok(());
        };
        let mut prefabs: Vec<Option<ModelResource>> = vec![None; stored.len()];
        // Each is made once all that it links to are, so links that lead in a circle leave some unmade.
        let is_ready = |prefabs: &[Option<ModelResource>], index: usize| {
            let is_made = |place: &usize| matches!(prefabs.get(*place), Some(Some(_)));
            prefabs[index].is_none() && stored[index].links.values().all(is_made)
        };
        while let Some(index) = (0..stored.len()).find(|index| is_ready(&prefabs, *index)) {
            prefabs[index] = Some(stored[index].revive(library, game, &prefabs)?);
        }
        ensure!(
            prefabs.iter().all(Option::is_some),
            "the links between its prefabs are damaged"
        );
        for script in graph.linear_iter_mut().flat_map(|node| node.scripts_mut()) {
            link(registry, &self.links, &prefabs, script);
        }
        Ok(())
    }
}

impl StoredPrefab {
    /// A copy of its file as that is now, for the look, with the stored rules.
    fn revive(
        &self,
        library: &Library,
        game: &str,
        others: &[Option<ModelResource>],
    ) -> Result<ModelResource> {
        let registry = library.registry;
        let kind = registry
            .scripts
            .iter()
            .find(|kind| kind.is_rule && kind.game == Some(game) && kind.name == self.script);
        let kind = kind.with_context(|| {
            format!(
                "it has a script, `{:.80}`, that this version lacks",
                self.script
            )
        })?;
        let has_script = |root: &Node| root.scripts().any(|script| script.id() == kind.uuid);
        let mut files: Vec<_> = library
            .all::<Model>()
            .filter(|(_, file)| read_root(file, has_script) == Some(true))
            .collect();
        files.retain(|(path, _)| library.verdict(&[path.to_string()]).is_ok());
        let own = files
            .iter()
            .find(|(_, file)| Some(file.resource_uuid().to_string()) == self.id);
        let namesake = || {
            files
                .iter()
                .find(|(_, file)| read_root(file, |root| root.name() == self.name) == Some(true))
        };
        // A script that links to the nodes of its look can borrow another's, but cannot do without.
        let mut needs_look = false;
        tuning::each_leaf(registry, &(kind.new)(), &mut |leaf| {
            needs_look |= leaf.value.as_any_raw().is::<Handle<Node>>()
        });
        let file = own
            .or_else(namesake)
            .or(files.first().filter(|_| needs_look));
        let mut scene = file.map_or_else(
            || Ok((kind.alone)(&self.name)),
            |(path, _)| library.scene(path),
        )?;
        let root = scene.graph.get_root();
        scene.graph[root].set_name(&self.name);
        for script in scene.graph[root]
            .scripts_mut()
            .filter(|script| script.id() == kind.uuid)
        {
            assign_all(registry, kind, &self.tuning, script)?;
            link(registry, &self.links, others, script);
        }
        Ok(prefab_of(scene))
    }
}

fn assign_all(
    registry: &Registry,
    kind: &ScriptType,
    stored: &[String],
    script: &mut Script,
) -> Result<()> {
    let name = |value: &str| value.split('=').next().unwrap_or_default().to_owned();
    let names: BTreeSet<_> = stored.iter().map(|value| name(value)).collect();
    let mut defaults = values(registry, kind, &(kind.new)());
    defaults.retain(|value| !names.contains(&name(value)));
    defaults
        .iter()
        .chain(stored)
        .try_for_each(|value| tuning::assign(registry, kind.name, script, value).map(drop))
}

/// Links to prefabs that only show the run stay as they are.
fn link(
    registry: &Registry,
    links: &Links,
    prefabs: &[Option<ModelResource>],
    script: &mut Script,
) {
    let Some(kind) = rule_type(registry, script) else {
        return;
    };
    tuning::relink(registry, script, |field, old| {
        match links.get(&format!("{}.{field}", kind.name)) {
            Some(place) => Some(prefabs.get(*place).cloned().flatten()),
            None => old
                .as_ref()
                .is_some_and(|old| has_rules(registry, old))
                .then_some(None),
        }
    });
}
