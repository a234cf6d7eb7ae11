//! A run: one scene stepped by commands, with no window, clock or device in sight.

mod bot;
mod clock;
mod command;
mod inputs;
mod lot;
pub mod plane;
mod random;
mod replay;
mod rules;
mod state;
mod trace;

use serde::{Deserialize, Serialize};

pub use self::{
    bot::{Bot, Delayed, Idle, Skill},
    clock::{Clock, TICK_SECONDS, ticks},
    command::{Button, Command},
    inputs::Inputs,
    lot::Lot,
    random::Random,
    replay::{Playback, Replay},
    rules::{Progress, Rules, Series, Start},
    state::{Actor, Phase, Report, State},
    trace::Trace,
};
use crate::{
    catalogue::Cabinet,
    data::{
        faults::{self, Fault},
        lent::Lent,
        library::Library,
        tuning::{self, Field},
        types::TYPES,
    },
    prelude::*,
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
    pub(crate) cabinet: &'static Cabinet,
    pub(crate) setup: Setup,
    pub(crate) scene: Scene,
    rules: Lent,
    tick: u64,
}

impl Run {
    pub fn new(library: &Library, setup: &Setup) -> Result<Self> {
        Self::tuned(library, setup, &[])
    }

    /// `recorded` is a replay's tuning. It may name fields that are gone, and those are skipped.
    fn tuned(library: &Library, setup: &Setup, recorded: &[String]) -> Result<Self> {
        let cabinet = Cabinet::named(&setup.game)?;
        let path = cabinet.file(cabinet.scene);
        let mut scene = library.scene(&path)?;
        let rules = Lent::find(&mut scene.graph, |script| TYPES.as_rules(script).is_some());
        let rules = rules.with_context(|| format!("{path}: no node has the game's rules script"))?;
        let tick = setup.resume.as_ref().map_or(0, |checkpoint| checkpoint.tick.into());
        let setup = Setup { game: cabinet.id.into(), ..setup.clone() };
        let mut run = Self { cabinet, setup: setup.clone(), scene, rules, tick };

        // Fields can size the pools, and the pools' nodes have fields of their own.
        let mut for_pools = Vec::new();
        for assignment in recorded.iter().chain(&setup.sets) {
            if !tuning::set(&mut run.scene.graph, assignment)? {
                for_pools.push(assignment);
            }
        }
        run.with_rules(|rules, scene| rules.populate(scene));
        for assignment in for_pools {
            let name = assignment.split('=').next().unwrap_or_default();
            let found = tuning::set(&mut run.scene.graph, assignment)?;
            ensure!(
                found || recorded.contains(assignment),
                "unknown field `{name}`; `executor fields --game {}` lists them",
                cabinet.id
            );
        }
        if !(setup.sets.is_empty() && recorded.is_empty()) {
            Fault::verdict(faults::in_graph("", &run.scene.graph))?;
        }

        let last = run.rules().last_wave(&run.scene.graph);
        ensure!(
            (1..=last).contains(&setup.wave),
            "there is no wave {}; waves go from 1 to {last}",
            setup.wave
        );
        let checkpoint = setup.resume.as_ref().map(|checkpoint| &checkpoint.rules);
        let start = Start { seed: setup.seed, wave: setup.wave, checkpoint };
        run.with_rules(|rules, scene| rules.start(&mut scene.graph, start))?;
        Ok(run)
    }

    pub fn tick(&mut self, command: Command) {
        self.tick += 1;
        self.with_rules(|rules, scene| rules.tick(&mut scene.graph, command));
    }

    /// The game's name, as `games` gives it.
    pub fn game(&self) -> &'static str {
        self.cabinet.id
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
        State::new(
            self.cabinet.id,
            self.tick,
            graph.node_count(),
            self.progress(),
            self.rules().report(graph),
        )
    }

    /// How the game's difficulty grows from wave to wave.
    pub fn difficulty(&self) -> Vec<Series> {
        self.rules().difficulty(&self.scene.graph)
    }

    /// Every tunable of the game.
    pub fn fields(&self) -> Vec<Field> {
        tuning::fields(&self.scene.graph, |_| true)
    }

    /// A bot, as the source of each tick's command.
    pub fn bot(&self, skill: Skill) -> impl FnMut(&Self) -> Command + use<> {
        let mut bot = (self.cabinet.bot)(skill, self.setup.seed);
        move |run| bot.command(&run.scene.graph)
    }

    pub(crate) fn rules(&self) -> &dyn Rules {
        let script = self.rules.get(&self.scene.graph);
        script
            .and_then(|script| TYPES.as_rules(script))
            .expect("a run keeps the rules script that it began with")
    }

    fn with_rules<R>(&mut self, work: impl FnOnce(&mut dyn Rules, &mut Scene) -> R) -> R {
        self.rules.with(&mut self.scene, |script, scene| {
            work(TYPES.as_rules_mut(script).expect("a run keeps the rules script that it began with"), scene)
        })
    }
}
