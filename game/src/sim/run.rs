//! A run: one play of one game.

use std::collections::{BTreeMap, BTreeSet};

use super::{Ruleset, Snapshot, State, prelude::*, snapshot};
use crate::assets::{
    Fault, ScriptSlot, faults,
    registry::ScriptType,
    tuning::{self, Field},
};

/// What decides a run, apart from the data and the commands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Setup {
    pub game: String,
    pub seed: u64,
    pub wave: u32,
    /// Changes to fields, each as `Node.field=value`.
    pub sets: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) resume: Option<Checkpoint>,
}

/// A point from which a run goes on exactly as it would have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub tick: u32,
    pub rules: serde_json::Value,
}

impl Setup {
    /// Seed 1, wave 1, and the data as it is.
    pub fn new(game: &str) -> Self {
        Self { game: game.into(), seed: 1, wave: 1, sets: Vec::new(), resume: None }
    }
}

/// One play of one game.
pub struct Run {
    pub(crate) registry: &'static Registry,
    pub(crate) game: &'static Ruleset,
    pub(crate) setup: Setup,
    pub(crate) scene: Scene,
    rules: ScriptSlot<dyn Rules>,
    /// The scripted nodes that the rules made as the run began.
    pooled: Vec<Handle<Node>>,
    tick: u64,
}

impl Run {
    pub fn new(library: &Library, setup: &Setup) -> Result<Self> {
        Self::tuned(library, setup, &[])
    }

    /// `recorded` is a replay's tuning. It may name fields that are gone, and those are skipped.
    pub(crate) fn tuned(library: &Library, setup: &Setup, recorded: &[String]) -> Result<Self> {
        let (registry, game) = (library.registry, Ruleset::named(library.registry, &setup.game)?);
        library.verdict(&game.files())?;
        let scene = library.scene(game.scene)?;
        let rules = ScriptSlot::find(registry, &scene.graph);
        let rules = rules.with_context(|| format!("{}: no node has the game's rules script", game.scene))?;
        let tick = setup.resume.as_ref().map_or(0, |checkpoint| checkpoint.tick.into());
        let own_setup = Setup { game: game.id.into(), ..setup.clone() };
        let mut run = Self { registry, game, setup: own_setup, scene, rules, pooled: Vec::new(), tick };

        // Fields can size the pools, and the pools' nodes have fields of their own.
        let placed = scripted_nodes(&run.scene.graph);
        let mut used = run.tune(&placed, recorded)?;
        run.rules.with(&mut run.scene, |rules, scene| rules.populate(scene));
        let pooled = &scripted_nodes(&run.scene.graph) - &placed;
        used.extend(run.tune(&pooled, recorded)?);
        run.pooled.extend(pooled);
        if let Some((_, unknown)) = setup.sets.iter().enumerate().find(|(index, _)| !used.contains(index)) {
            let name = unknown.split('=').next().unwrap_or_default();
            bail!("unknown field `{name}`; `executor fields --game {}` lists them", game.id);
        }
        if !(setup.sets.is_empty() && recorded.is_empty()) {
            Fault::verdict(faults::in_graph(registry, "", &run.scene.graph))?;
        }

        let (&Setup { seed, wave, .. }, last) = (setup, run.rules().last_wave(&run.scene.graph));
        ensure!((1..=last).contains(&wave), "there is no wave {wave}; waves go from 1 to {last}");
        let checkpoint = setup.resume.as_ref().map(|checkpoint| &checkpoint.rules);
        run.rules.with(&mut run.scene, |rules, scene| {
            rules.start(&mut scene.graph, Start { seed, wave, checkpoint })
        })?;
        Ok(run)
    }

    /// Applies a replay's values by script, then the setup's by node. Says which of those found a field.
    fn tune(&mut self, nodes: &BTreeSet<Handle<Node>>, recorded: &[String]) -> Result<BTreeSet<usize>> {
        let mut used = BTreeSet::new();
        for node in nodes {
            let name = self.scene.graph[*node].name_owned();
            for script in self.scene.graph[*node].scripts_mut() {
                if let Some(kind) = self.registry.type_of(script).filter(|kind| kind.is_rule) {
                    unrecorded_defaults(self.registry, kind, recorded).iter().chain(recorded).try_for_each(
                        |value| tuning::assign(self.registry, kind.name, script, value).map(drop),
                    )?;
                }
                for (index, set) in self.setup.sets.iter().enumerate() {
                    used.extend(tuning::assign(self.registry, &name, script, set)?.then_some(index));
                }
            }
        }
        Ok(used)
    }

    /// Every field that decides the run, as `Script.field=value`. Of several scripts of one type, it
    /// takes the one in play: that which the rules link to, or else a pooled one.
    pub(crate) fn tuning(&self) -> Vec<String> {
        let (graph, mut linked) = (&self.scene.graph, vec![self.rules.node]);
        for script in graph[self.rules.node].scripts() {
            tuning::each_leaf(self.registry, script, &mut |leaf| {
                linked.extend(leaf.value.as_any_raw().downcast_ref::<Handle<Node>>())
            });
        }
        let nodes = linked.iter().chain(&self.pooled).filter_map(|node| graph.try_get_node(*node).ok());
        let mut in_play = BTreeMap::new();
        for script in nodes.chain(graph.linear_iter()).flat_map(|node| node.scripts()) {
            if let Some(kind) =
                self.registry.type_of(script).filter(|kind| kind.is_rule && kind.game == Some(self.game.id))
            {
                in_play.entry(kind.name).or_insert(script);
            }
        }
        let fields =
            in_play.into_iter().flat_map(|(name, script)| tuning::script_fields(self.registry, name, script));
        fields.map(|field| format!("{}={}", field.name, field.value)).collect()
    }

    /// Saves all that decides the run's future.
    pub fn snapshot(&self) -> Result<Snapshot> {
        let states = snapshot::save_states(self.registry, &self.scene.graph)?;
        Ok(Snapshot { tick: self.tick, content: (self.game.id, self.tuning()), states })
    }

    /// Goes to a snapshot of this run, or of any other with the same game, data and fields.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        let own = self.snapshot()?;
        let has_same_nodes =
            own.states.iter().map(|(node, _)| node).eq(snapshot.states.iter().map(|(node, _)| node));
        ensure!(
            has_same_nodes && own.content == snapshot.content,
            "the snapshot is of another game, or of other data"
        );
        self.tick = snapshot.tick;
        snapshot::restore_states(self.registry, &mut self.scene.graph, &snapshot.states)
    }

    pub fn tick(&mut self, command: Command) {
        self.tick += 1;
        self.rules.with(&mut self.scene, |rules, scene| rules.tick(&mut scene.graph, command));
    }

    /// The game's name, as `games` gives it.
    pub fn game(&self) -> &'static str {
        self.game.id
    }

    /// The ticks played so far.
    pub fn ticks(&self) -> u64 {
        self.tick
    }

    pub fn is_over(&self) -> bool {
        self.progress().phase == Phase::Over
    }

    pub fn progress(&self) -> Progress {
        self.rules().progress(&self.scene.graph)
    }

    pub fn state(&self) -> State {
        let graph = &self.scene.graph;
        State::new(self.game.id, self.tick, graph.node_count(), self.progress(), self.rules().report(graph))
    }

    /// How the game's difficulty grows from wave to wave.
    pub fn difficulty(&self) -> Vec<Series> {
        self.rules().difficulty(&self.scene.graph)
    }

    /// Every tunable of the game.
    pub fn fields(&self) -> Vec<Field> {
        tuning::fields(self.registry, &self.scene.graph)
    }

    /// A bot, as the source of each tick's command.
    pub fn bot(&self, skill: Skill) -> impl FnMut(&Self) -> Command + use<> {
        let mut bot = (self.game.bot)(skill, self.setup.seed);
        move |run| bot.command(&run.scene.graph)
    }

    pub(crate) fn rules(&self) -> &dyn Rules {
        self.rules.get(&self.scene.graph)
    }
}

/// A field that is newer than a replay takes its default, which keeps the behaviour of the replay's day.
fn unrecorded_defaults(registry: &Registry, kind: &ScriptType, recorded: &[String]) -> Vec<String> {
    if recorded.is_empty() {
        return Vec::new();
    }
    let names: BTreeSet<_> = recorded.iter().filter_map(|value| value.split('=').next()).collect();
    let mut fields = tuning::script_fields(registry, kind.name, &(kind.new)());
    fields.retain(|field| !names.contains(field.name.as_str()));
    fields.iter().map(|field| format!("{}={}", field.name, field.value)).collect()
}

fn scripted_nodes(graph: &Graph) -> BTreeSet<Handle<Node>> {
    graph.pair_iter().filter(|(_, node)| node.script_count() > 0).map(|(handle, _)| handle).collect()
}
