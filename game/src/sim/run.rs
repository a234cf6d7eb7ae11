//! A run: one play of one game.

use std::collections::BTreeSet;

use super::{
    Keyframe, Level, Setup, Snapshot, State,
    prelude::*,
    recipe::{Recipe, Translation},
    rule_script::Stepper,
    snapshot,
};
use crate::assets::{
    Fault, ScriptSlot, faults,
    tuning::{self, Field},
};

/// One play of one game.
pub struct Run {
    pub(crate) registry: &'static Registry,
    pub(crate) level: Level,
    pub(crate) setup: Setup,
    pub(crate) scene: Scene,
    rules: ScriptSlot<dyn Rules>,
    stepper: Stepper,
    /// The scripted nodes that the rules made as the run began.
    pooled: BTreeSet<Handle<Node>>,
    survey: serde_json::Value,
    tick: u64,
    /// Stored keyframes fit only a run with the same.
    pub(crate) layout: u32,
}

impl Run {
    pub fn new(library: &Library, setup: &Setup) -> Result<Self> {
        Self::following(library, setup, None)
    }

    /// A replay's `recipe` takes the place of the data's rules, so any level can show it.
    pub(crate) fn following(
        library: &Library,
        setup: &Setup,
        recipe: Option<&Recipe>,
    ) -> Result<Self> {
        let level = match Level::named(library, &setup.game, setup.level.as_deref()) {
            Err(_) if recipe.is_some() => Level::named(library, &setup.game, None)?,
            level => level?,
        };
        level.verdict(library)?;
        let (registry, scene) = (library.registry, library.scene(&level.scene)?);
        let rules = ScriptSlot::find(registry, &scene.graph);
        let rules = rules
            .with_context(|| format!("{}: no node has the game's rules script", level.scene))?;
        let tick = setup
            .resume
            .as_ref()
            .map_or(0, |checkpoint| checkpoint.tick.into());
        let setup = Setup {
            game: level.game.id.into(),
            level: level.stored_name(),
            ..setup.clone()
        };
        let (pooled, survey) = Default::default();
        let mut run = Self {
            registry,
            level,
            setup,
            scene,
            rules,
            stepper: Stepper::default(),
            pooled,
            survey,
            tick,
            layout: 0,
        };
        run.build(library, recipe)?;
        run.start()?;
        run.stepper = Stepper::start(
            registry,
            &mut run.scene.graph,
            run.rules.node,
            &run.pooled,
            run.setup.seed,
        );
        run.layout = run.keyframe()?.layout(&run.scene.graph);
        Ok(run)
    }

    /// Fields can size the pools, and the pools' nodes have fields of their own.
    fn build(&mut self, library: &Library, recipe: Option<&Recipe>) -> Result<()> {
        let placed = scripted_nodes(&self.scene.graph);
        let mut used = self.tune(&placed, recipe)?;
        recipe
            .map(|recipe| recipe.relink(library, self.game(), &mut self.scene.graph))
            .transpose()?;
        self.translation()
            .map(|it| (it.apply)(self.registry, &mut self.scene.graph, recipe))
            .transpose()?;
        self.rules
            .with(&mut self.scene, |rules, scene| rules.populate(scene));
        self.pooled = &scripted_nodes(&self.scene.graph) - &placed;
        used.extend(self.tune(
            &self.pooled.clone(),
            recipe.filter(|recipe| recipe.prefabs.is_none()),
        )?);
        if let Some((_, unknown)) = self
            .setup
            .sets
            .iter()
            .enumerate()
            .find(|(index, _)| !used.contains(index))
        {
            let name = unknown.split('=').next().unwrap_or_default();
            bail!(
                "unknown field `{name}`; `executor fields --game {}` lists them",
                self.game()
            );
        }

        if recipe.is_some() || !self.setup.sets.is_empty() {
            Fault::verdict(faults::in_graph(self.registry, "", &self.scene.graph))?;
        }
        self.survey = recipe.map_or_else(
            || self.rules().survey(&self.scene.graph),
            |it| it.survey.clone(),
        );
        Ok(())
    }

    fn start(&mut self) -> Result<()> {
        let (setup @ &Setup { seed, wave, .. }, last) =
            (&self.setup, self.rules().last_wave(&self.scene.graph));
        ensure!(
            (1..=last).contains(&wave),
            "there is no wave {wave}; waves go from 1 to {last}"
        );
        for (list, is_wanted) in [
            ("heroes", setup.hero.is_some()),
            ("weapons", !setup.give.is_empty()),
        ] {
            let has = || self.content().iter().any(|(name, _)| *name == list);
            ensure!(
                !is_wanted || has(),
                "{} has no {list} to choose from",
                self.game()
            );
        }
        let (checkpoint, survey) = (
            setup.resume.as_ref().map(|checkpoint| &checkpoint.rules),
            &self.survey,
        );
        self.rules.with(&mut self.scene, |rules, scene| {
            rules.start(
                &mut scene.graph,
                Start {
                    seed,
                    wave,
                    checkpoint,
                    survey,
                    setup,
                },
            )
        })
    }

    /// Applies a recipe's values by script, then the setup's by node. Says which of those found a field.
    fn tune(
        &mut self,
        nodes: &BTreeSet<Handle<Node>>,
        recipe: Option<&Recipe>,
    ) -> Result<BTreeSet<usize>> {
        let sets: Vec<_> = self
            .setup
            .sets
            .iter()
            .map(|set| self.under_its_present_name(set))
            .collect();
        let mut used = BTreeSet::new();
        for node in nodes {
            let name = self.scene.graph[*node].name_owned();
            for script in self.scene.graph[*node].scripts_mut() {
                recipe
                    .map(|recipe| recipe.tune(self.registry, script))
                    .transpose()?;
                for (index, set) in sets.iter().enumerate() {
                    used.extend(
                        tuning::assign(self.registry, &name, script, set)?.then_some(index),
                    );
                }
            }
        }
        Ok(used)
    }

    fn translation(&self) -> Option<&'static Translation> {
        self.registry
            .all::<Translation>()
            .find(|translation| translation.game == self.game())
    }

    fn moved_fields(&self) -> &'static [(&'static str, &'static str)] {
        self.translation()
            .map_or(&[], |translation| translation.moved)
    }

    fn under_its_present_name(&self, set: &str) -> String {
        let renamed = set.split_once('=').and_then(|(name, value)| {
            let name = name.replace(char::is_whitespace, "");
            let (_, new) = self
                .moved_fields()
                .iter()
                .find(|(old, _)| old.eq_ignore_ascii_case(&name))?;
            Some(format!("{new}={value}"))
        });
        renamed.unwrap_or_else(|| set.into())
    }

    pub(crate) fn recipe(&self) -> Recipe {
        Recipe::of(
            self.registry,
            &self.scene.graph,
            self.rules.node,
            &self.pooled,
            self.survey.clone(),
        )
    }

    /// Saves all that decides the run's future.
    pub fn snapshot(&self) -> Result<Snapshot> {
        Ok(Snapshot {
            content: (self.game(), self.recipe()),
            keyframe: self.keyframe()?,
        })
    }

    /// Goes to a snapshot of this run, or of any other with the same game, data and fields.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        let own = self.snapshot()?;
        let nodes = |snapshot: &Snapshot| {
            Vec::from_iter(snapshot.keyframe.states.iter().map(|(node, _)| *node))
        };
        let is_alike = nodes(&own) == nodes(snapshot) && own.content == snapshot.content;
        ensure!(
            is_alike,
            "the snapshot is of another game, or of other data"
        );
        self.go_to(&snapshot.keyframe)
    }

    pub(crate) fn keyframe(&self) -> Result<Keyframe> {
        Ok(Keyframe {
            tick: self.tick,
            states: snapshot::save_states(self.registry, &self.scene.graph)?,
        })
    }

    pub(crate) fn go_to(&mut self, keyframe: &Keyframe) -> Result<()> {
        self.tick = keyframe.tick;
        snapshot::restore_states(self.registry, &mut self.scene.graph, &keyframe.states)
    }

    /// Another run, where this one is.
    pub(crate) fn duplicate(&self) -> Self {
        Self {
            level: self.level.clone(),
            setup: self.setup.clone(),
            scene: self.scene.clone_one_to_one().0,
            rules: self.rules.clone(),
            stepper: self.stepper.clone(),
            pooled: self.pooled.clone(),
            survey: self.survey.clone(),
            ..*self
        }
    }

    pub fn tick(&mut self, command: Command) {
        self.tick += 1;
        self.stepper.tick(&mut self.rules, &mut self.scene, command);
    }

    /// The game's name, as `games` gives it.
    pub fn game(&self) -> &'static str {
        self.level.game.id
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
        let state = State::new(
            self.game(),
            self.tick,
            graph.node_count(),
            self.progress(),
            self.rules().report(graph),
        );
        State {
            seed: self.setup.seed,
            ..state
        }
    }

    /// How the game's difficulty grows from wave to wave.
    pub fn difficulty(&self) -> Vec<Series> {
        self.rules().difficulty(&self.scene.graph)
    }

    /// Every tunable of the game.
    pub fn fields(&self) -> Vec<Field> {
        let mut fields = tuning::fields(self.registry, &self.scene.graph);
        for (old, new) in self.moved_fields() {
            let field = fields.iter().find(|field| field.name == *new).cloned();
            fields.extend(field.map(|field| Field {
                name: (*old).into(),
                tooltip: format!("Another name for {new}."),
                ..field
            }));
        }
        fields
    }

    /// The names of the game's kinds of thing, in lists such as `enemies`.
    pub fn content(&self) -> Vec<(&'static str, Vec<String>)> {
        self.rules().content(&self.scene.graph)
    }

    /// The name of what last hurt the player.
    pub fn last_attacker(&self) -> Option<String> {
        self.rules().last_attacker(&self.scene.graph)
    }

    /// A bot, as the source of each tick's command.
    pub fn bot(&self, skill: Skill) -> impl FnMut(&Self) -> Command + use<> {
        let mut bot = (self.level.game.bot)(skill, self.setup.seed);
        move |run| bot.command(&run.scene.graph)
    }

    pub(crate) fn rules(&self) -> &dyn Rules {
        self.rules.get(&self.scene.graph)
    }
}

fn scripted_nodes(graph: &Graph) -> BTreeSet<Handle<Node>> {
    graph
        .pair_iter()
        .filter(|(_, node)| node.script_count() > 0)
        .map(|(handle, _)| handle)
        .collect()
}
