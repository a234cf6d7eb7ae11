//! A run: one play of one game.
//!
//! It is made from a copy of a level's scene, in these steps:
//!
//! 1. A replay's recipe, if there is one, takes the place of the level's rules.
//! 2. The set-up's changes to fields are applied.
//! 3. The game's rules and the level's logic make their pools from prefabs.
//! 4. The rules survey the other nodes, and the player is copied for each further seat.
//! 5. The rules start the first wave.
//!
//! From then on nothing changes it but `tick`, which takes a command for each seat.

mod head_start;
mod rollback;

use std::{collections::BTreeSet, sync::OnceLock};

use super::{
    CarryOver, Level, Ruleset, Setup, Snapshot, State,
    events::Ledger,
    logic::Logic,
    prelude::*,
    recipe::{self, PlacedNodes, Recipe, StartConversion},
    rule_script::Stepper,
    snapshot::{self, StateSlot},
};
use crate::assets::{
    Fault, MOST_NODES_IN_A_RUN, ScriptSlot, copy_of,
    pack::is_pack_id,
    tuning::{self, Field},
    validation,
};

/// One play of one game. It needs no window, and the same set-up and commands always give the same run.
///
/// ```no_run
/// use arcade::{Command, Library, Run, Setup, rules::Vec2};
///
/// fn score_after_a_second_to_the_right(library: &Library) -> anyhow::Result<u64> {
///     let mut run = Run::new(library, &Setup::new("starter"))?;
///     for _ in 0..60 {
///         run.tick(Command::default().walking(Vec2::x()));
///     }
///     Ok(run.progress().score)
/// }
/// ```
pub struct Run {
    pub(crate) registry: &'static Registry,
    /// The library that has its level's files.
    pub(crate) library: Library,
    /// The level that is being played.
    pub level: Level,
    /// What it was started with. Content is named here by id, however it was asked for.
    pub setup: Setup,
    /// Its own copy of the level's scene, whose scripts hold all of its state.
    pub scene: Scene,
    rules: ScriptSlot<dyn Rules>,
    /// It is `None` unless the set-up asks for the players to be unhurt.
    playtest: Option<ScriptSlot<dyn Playtest>>,
    stepper: Stepper,
    placed_nodes: PlacedNodes,
    /// The scripted nodes that the rules made as the run began.
    pooled: BTreeSet<Handle<Node>>,
    survey: serde_json::Value,
    tick: u64,
    /// A hash of the scene's structure. A stored snapshot is used only if its own matches.
    pub(super) structure_hash: u32,
    /// The recipe's fingerprint, kept from the first time that the recipe was read.
    fingerprint: OnceLock<u32>,
    /// Where each script that has a state is.
    state_slots: Vec<StateSlot>,
    /// The events for its view, which are no part of its state.
    ledger: Ledger,
}

/// Making a run.
impl Run {
    /// Starts a run on the data as it is. The error lists the level's faults, or says what is wrong
    /// with the set-up.
    pub fn new(library: &Library, setup: &Setup) -> Result<Self> {
        Self::with_recipe(library, setup, None)
    }

    /// Starts a run whose rules are those of a replay's `recipe`, if one is given. Nothing that is wrong
    /// with the data's own rules then stops it. If its level is gone or cannot show it, the game's own
    /// scene is used.
    #[doc(hidden)]
    pub fn with_recipe(library: &Library, setup: &Setup, recipe: Option<&Recipe>) -> Result<Self> {
        let level = Level::named(library, &setup.game, setup.level.as_deref());
        if recipe.is_none() {
            let level = level?;
            let library = level.library(library)?;
            level.check(&library)?;
            return Self::in_level(&library, level, setup, None);
        }

        if let Ok(level) = level
            && level.stored_id().is_some()
            && let Ok(run) = Self::in_level(&level.library(library)?, level, setup, recipe)
        {
            return Ok(run);
        }
        let first = Level::named(library, &setup.game, None)?;
        let outcome = Self::in_level(library, first.clone(), setup, recipe);
        if outcome.is_err() {
            // The faults in the data say more than the error that they have led to.
            first.check(library)?;
        }
        outcome
    }

    /// Starts a run on a copy of its level that `change` has altered, as a designer might have. It is
    /// for benchmarks and tests.
    #[doc(hidden)]
    pub fn with_changes(
        library: &Library,
        setup: &Setup,
        change: impl FnOnce(&mut Scene),
    ) -> Result<Self> {
        let level = Level::named(library, &setup.game, setup.level.as_deref())?;
        let library = &level.library(library)?;
        level.check(library)?;
        let mut scene = library.scene(&level.scene)?;
        change(&mut scene);
        Fault::fail_if_any(validation::in_graph(
            library.registry,
            &level.scene,
            &scene.graph,
        ))?;
        Self::in_scene(library, level, scene, setup, None)
    }

    /// This run on other data, with as much of it as still fits. One that is over begins again, at the
    /// wave that it had reached. `sets` are the changes to fields that the new run is to have.
    pub fn carried_over(&self, library: &Library, sets: &[String]) -> Result<Self> {
        let mut setup = Setup {
            wave: 1,
            players: self.seats().taken().len(),
            sets: sets.to_vec(),
            resume: None,
            carried: None,
            ..self.setup.clone()
        };
        if self.is_over() && setup.unhurt_for != Setup::ALWAYS {
            setup.unhurt_for = 0;
        }

        // The new data may have fewer waves.
        let first = Self::new(library, &setup)?;
        let last_wave = first.rules().last_wave(&first.scene.graph);
        setup.wave = self.progress().wave.min(last_wave).max(1);
        if !self.is_over() {
            setup.carried = Some(CarryOver::between(self, &first)?);
            setup.players = self.seats().most_taken();
        }
        Self::new(library, &setup)
    }

    fn in_level(
        library: &Library,
        level: Level,
        setup: &Setup,
        recipe: Option<&Recipe>,
    ) -> Result<Self> {
        library.check_files(&level.interfaces())?;
        let mut scene = library.scene(&level.scene)?;
        if let Some(recipe) = recipe {
            recipe::apply(recipe, library, &level, &mut scene.graph)?;
        }
        Self::in_scene(library, level, scene, setup, recipe)
    }

    fn in_scene(
        library: &Library,
        level: Level,
        scene: Scene,
        setup: &Setup,
        recipe: Option<&Recipe>,
    ) -> Result<Self> {
        let registry = library.registry;
        let scene_file = &level.scene;
        let rules = ScriptSlot::find(registry, &scene.graph)
            .with_context(|| format!("{scene_file}: no node has the game's rules script"))?;

        // A pack's replay stays the pack's even in the game's own scene, so that it counts for no other level.
        let packs_id = setup.level.clone().filter(|id| is_pack_id(id));
        let mut run = Self {
            registry,
            library: library.clone(),
            setup: Setup {
                game: level.game.id.into(),
                level: packs_id.or(level.stored_id()),
                ..setup.clone()
            },
            level,
            scene,
            rules,
            playtest: None,
            stepper: Stepper::default(),
            placed_nodes: PlacedNodes::default(),
            pooled: BTreeSet::new(),
            survey: serde_json::Value::Null,
            tick: setup.first_tick().into(),
            structure_hash: 0,
            fingerprint: OnceLock::new(),
            state_slots: Vec::new(),
            ledger: Ledger::default(),
        };
        run.build(recipe)?;
        run.start()?;
        run.start_playtest()?;
        run.name_content_by_id();
        run.structure_hash = snapshot::structure_hash(registry, &run.scene.graph)?;
        run.state_slots = StateSlot::find_all(registry, &run.scene.graph);
        Ok(run)
    }

    /// Makes the pools, applies the set-up's changes to fields, and checks the result. Fields can size
    /// the pools, and the pools' nodes have fields of their own. So the changes are applied twice: to
    /// the level's own nodes, and then to those that the rules have made.
    fn build(&mut self, recipe: Option<&Recipe>) -> Result<()> {
        let mut unused_sets: BTreeSet<_> = (0..self.setup.sets.len()).collect();
        let placed = scripted_nodes(&self.scene.graph);
        self.apply_sets(&placed, &mut unused_sets)?;
        if let Some(conversion) = self.conversion() {
            (conversion.apply)(self.registry, &mut self.scene.graph, recipe)?;
        }

        let own_nodes = self.scene.graph.pair_iter().map(|(node, _)| node).collect();
        self.rules
            .with(&mut self.scene, |rules, scene| rules.populate(scene));
        let pools = logic::prepare(self.registry, &mut self.scene, &own_nodes, recipe.is_some())
            .with_context(|| self.level.scene.clone())?;
        ensure!(
            self.scene.graph.capacity() <= MOST_NODES_IN_A_RUN,
            "{}: with all that it can spawn, it has more than {MOST_NODES_IN_A_RUN} nodes, which is the limit; simplify its prefabs",
            self.level.scene
        );
        self.placed_nodes = PlacedNodes::of(self.registry, &self.scene.graph, &own_nodes);
        self.pooled = &scripted_nodes(&self.scene.graph) - &own_nodes;
        self.apply_sets(&self.pooled.clone(), &mut unused_sets)?;
        if let Some(index) = unused_sets.first() {
            let set = &self.setup.sets[*index];
            let name = set.split('=').next().unwrap_or_default();
            let game = self.game();
            bail!("unknown field `{name}`; `executor fields --game {game}` lists them");
        }

        let graph = &self.scene.graph;
        if let Some(recipe) = recipe {
            Fault::fail_if_any(validation::in_replay(self.registry, graph))?;
            self.survey = recipe.survey.clone();
        } else {
            if !self.setup.sets.is_empty() {
                Fault::fail_if_any(validation::in_graph(self.registry, "", graph))?;
            }
            self.survey = self.rules().survey(graph);
        }
        let player = self.rules().player_node();
        Seats::start(&mut self.scene.graph, player, self.rules.node, &self.setup)?;
        if let Some(pools) = pools {
            Logic::start(
                self.registry,
                &mut self.scene.graph,
                pools,
                &own_nodes,
                self.setup.seed,
            )
            .with_context(|| self.level.scene.clone())?;
        }
        Ok(())
    }

    /// Applies the set-up's changes to these nodes. Each change that finds its field has its index taken
    /// out of `unused`.
    fn apply_sets(
        &mut self,
        nodes: &BTreeSet<Handle<Node>>,
        unused: &mut BTreeSet<usize>,
    ) -> Result<()> {
        for (index, set) in self.setup.sets.iter().enumerate() {
            for node in nodes {
                let node = &mut self.scene.graph[*node];
                let name = node.name_owned();
                for script in node.scripts_mut() {
                    if tuning::assign(self.registry, &name, script, set)? {
                        unused.remove(&index);
                    }
                }
            }
        }
        Ok(())
    }

    fn start(&mut self) -> Result<()> {
        let setup = &self.setup;
        let wave = setup.wave;
        let last = self.rules().last_wave(&self.scene.graph);
        ensure!(
            (1..=last).contains(&wave),
            "there is no wave {wave}; waves go from 1 to {last}"
        );
        if setup.character.is_some() {
            self.require_list(|words| words.characters, "characters")?;
        }
        if !setup.give.is_empty() {
            self.require_list(|words| words.gifts, "gifts")?;
        }

        if setup.versus {
            let game = self.game();
            ensure!(self.rules().has_versus(), "{game} has no versus");
        }

        let start = Start {
            seed: setup.seed,
            wave,
            saved_wave: setup.resume.as_ref().map(|saved| &saved.rules),
            survey: &self.survey,
            setup,
        };
        self.rules.with(&mut self.scene, |rules, scene| {
            rules.start(&mut scene.graph, start)
        })?;
        self.stepper = Stepper::start(
            self.registry,
            &mut self.scene.graph,
            self.rules.node,
            &self.pooled,
            setup.seed,
        );
        Ok(())
    }

    fn start_playtest(&mut self) -> Result<()> {
        if self.setup.unhurt_for > 0 {
            self.playtest = ScriptSlot::find(self.registry, &self.scene.graph);
            ensure!(
                self.playtest.is_some() || self.setup.unhurt_for != Setup::ALWAYS,
                "{} cannot be played unhurt",
                self.game()
            );
        }
        match &self.setup.carried {
            Some(carried) => carried.apply(self.registry, &mut self.scene),
            None => Ok(()),
        }
    }

    /// Fails unless the game's vocabulary has this list. The player meant the set-up for some other
    /// game, so the error calls the list what that game does, or else `plain_name`.
    fn require_list(
        &self,
        list_in: fn(&Vocabulary) -> Option<&'static str>,
        plain_name: &str,
    ) -> Result<()> {
        if list_in(&self.level.game.vocabulary).is_some() {
            return Ok(());
        }
        let mut games = self.registry.all::<Ruleset>();
        let others_name = games.find_map(|game| list_in(&game.vocabulary));
        let name = others_name.unwrap_or(plain_name);
        bail!("{} has no {name} to choose from", self.game())
    }

    /// Puts ids in the place of the names in the set-up. Replays and URLs store it, and a designer may
    /// change a name.
    fn name_content_by_id(&mut self) {
        let rules = self.rules.get(&self.scene.graph);
        let id_of = |name: &str| rules.id_of(name).filter(|id| !id.is_empty());
        if let Some(character) = &mut self.setup.character
            && let Some(id) = id_of(character)
        {
            *character = id;
        }
        for gift in &mut self.setup.give {
            let (name, rank) = gift.split_at(gift.find(':').unwrap_or(gift.len()));
            if let Some(id) = id_of(name) {
                *gift = format!("{id}{rank}");
            }
        }
    }

    fn conversion(&self) -> Option<&'static StartConversion> {
        let mut conversions = self.registry.all::<StartConversion>();
        conversions.find(|conversion| conversion.game == self.game())
    }
}

/// Playing it, and going back.
impl Run {
    /// Plays a sixtieth of a second. It takes the [`Commands`] of all seats, or the one [`Command`] of
    /// someone who plays alone.
    pub fn tick(&mut self, commands: impl Into<Commands>) {
        self.play(commands.into());
        self.ledger = Ledger::default();
    }

    fn play(&mut self, commands: Commands) {
        if let Some(playtest) = &mut self.playtest {
            let is_unhurt = self.tick < self.setup.unhurt_for.into();
            playtest.with(&mut self.scene, |game, scene| {
                game.set_unhurt(&mut scene.graph, is_unhurt);
            });
        }
        self.tick += 1;
        self.stepper
            .tick(&mut self.rules, &mut self.scene, commands);
    }

    /// A bot in the first seat, as the source of each tick's command. [`Bots`] fill several seats.
    pub fn bot(&self, skill: Skill) -> impl FnMut(&Self) -> Command + use<> {
        let mut bots = Bots::default();
        bots.add(self, Seat::FIRST, skill);
        move |run| bots.commands(run).of(Seat::FIRST)
    }

    /// Saves all that decides the run's future.
    pub fn snapshot(&self) -> Result<Snapshot> {
        Ok(Snapshot {
            tick: self.tick,
            states: snapshot::save_states(self.registry, &self.scene.graph)?,
            fingerprint: self.fingerprint(),
        })
    }

    /// Goes to a snapshot of this run, or of any other with the same game, data and fields. The snapshot
    /// may be a stranger's: if it is not sound, that is the error, and the run stays where it was.
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<()> {
        let own_nodes = self.state_slots.iter().map(|slot| slot.node);
        let stored_nodes = snapshot.states.iter().map(|state| state.node);
        ensure!(
            snapshot.fingerprint == self.fingerprint() && own_nodes.eq(stored_nodes),
            "the snapshot is of another game, or of other data"
        );
        // A copy is put back with no checks, so going back to it cannot fail halfway.
        let before = self.duplicate();
        let outcome = self.go_to(snapshot);
        if outcome.is_err() {
            self.copy_from(&before)?;
        }
        outcome
    }

    /// Whether the nodes and the first states are the other run's, so that its snapshots name the same nodes.
    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn has_same_structure(&self, other: &Self) -> bool {
        self.structure_hash == other.structure_hash
    }

    /// Goes to a snapshot that is known to be of the same data. After an error, the run is of no more use.
    pub(super) fn go_to(&mut self, snapshot: &Snapshot) -> Result<()> {
        self.tick = snapshot.tick;
        snapshot::restore_states(self.registry, &mut self.scene.graph, &snapshot.states)?;
        let is_sound = self.tick <= u32::MAX.into() && self.rules().is_sound(&self.scene.graph);
        ensure!(is_sound, "no run could have come to the snapshot");
        Ok(())
    }

    /// All of the data that decides the run, as a replay stores it.
    pub fn recipe(&self) -> Recipe {
        let recipe = recipe::read(
            self.registry,
            &self.scene.graph,
            &self.placed_nodes,
            &self.pooled,
            self.survey.clone(),
        );
        // Reading a recipe is slow, so a later snapshot is spared doing it again.
        self.fingerprint.get_or_init(|| recipe.fingerprint());
        recipe
    }

    pub(crate) fn fingerprint(&self) -> u32 {
        match self.fingerprint.get() {
            Some(known) => *known,
            None => self.recipe().fingerprint(),
        }
    }

    /// Another run, where this one is.
    pub fn duplicate(&self) -> Self {
        Self {
            library: self.library.clone(),
            level: self.level.clone(),
            setup: self.setup.clone(),
            scene: copy_of(&self.scene),
            rules: self.rules.clone(),
            playtest: self.playtest.clone(),
            stepper: self.stepper.clone(),
            placed_nodes: self.placed_nodes.clone(),
            pooled: self.pooled.clone(),
            survey: self.survey.clone(),
            fingerprint: self.fingerprint.clone(),
            state_slots: self.state_slots.clone(),
            ledger: Ledger::default(),
            ..*self
        }
    }
}

/// How it stands.
impl Run {
    /// The game's name, as `games` gives it.
    pub fn game(&self) -> &'static str {
        self.level.game.id
    }

    /// The ticks played so far.
    pub fn ticks(&self) -> u64 {
        self.tick
    }

    /// The ticks that count as its time. Those in which a room has only waited for a card do not.
    pub fn timed_ticks(&self) -> u64 {
        self.tick.saturating_sub(self.seats().idle_ticks())
    }

    /// Who is playing.
    pub fn seats(&self) -> Seats {
        Seats::of(&self.scene.graph)
    }

    /// The players who are away, and for whom a round is held open.
    pub fn awaited(&self) -> SeatSet {
        self.rules().awaited(&self.scene.graph)
    }

    /// The same commands, made to end the wait if everyone who is awaited has left for good. Those in
    /// `may_return` have not.
    pub(crate) fn give_up_on_leavers(&self, commands: Commands, may_return: SeatSet) -> Commands {
        let awaited = self.awaited();
        let has_left = |seat| !may_return.has(seat) && !commands.seats().has(seat);
        let is_in_vain = !awaited.is_empty() && awaited.iter().all(has_left);
        match commands.iter().next().filter(|_| is_in_vain) {
            Some((seat, command)) => commands.with(seat, command.choosing(Command::STOP_WAITING)),
            None => commands,
        }
    }

    /// Where on the ground each player is, and which way they face, in the order of their seats.
    pub(super) fn stances(&self) -> Vec<(Vec2, Vec2)> {
        let graph = &self.scene.graph;
        let (first_place, first_facing) = self.rules().stance(graph);
        let mut stances = vec![(first_place, first_facing)];
        // A report lists every enemy, so it is made only if there is a partner to read from it.
        if !self.seats().is_alone() {
            let report = self.rules().report(graph);
            let origin = first_place - Vec2::from(report.player.pos);
            for partner in &report.partners {
                let facing = partner.facing.map_or(Vec2::y(), Vec2::from);
                stances.push((origin + Vec2::from(partner.pos), facing));
            }
        }
        stances
    }

    /// Whether the game has ended.
    pub fn is_over(&self) -> bool {
        self.progress().phase == Phase::Over
    }

    /// How the run has ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        if !self.is_over() {
            return None;
        }
        let by_the_rules = if self.rules().has_won() {
            Outcome::Won
        } else {
            Outcome::Lost
        };
        let by_the_level = self.logic().and_then(Logic::outcome);
        Some(by_the_level.unwrap_or(by_the_rules))
    }

    /// The level's triggers, counters and zones, if it has any.
    pub fn logic(&self) -> Option<&Logic> {
        Logic::of(&self.scene.graph)
    }

    /// The phase, wave and score. It is cheap enough to ask for on every tick.
    pub fn progress(&self) -> Progress {
        self.rules().progress(&self.scene.graph)
    }

    /// Every actor's place, and the checksum.
    pub fn state(&self) -> State {
        let graph = &self.scene.graph;
        let state = State::new(
            self.game(),
            self.tick,
            self.seats().taken(),
            self.progress(),
            self.rules().report(graph),
            &self.logic().map(Logic::named_counters).unwrap_or_default(),
        );
        State {
            outcome: self.outcome(),
            winner: self.rules().winner(),
            nodes: graph.node_count(),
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
        tuning::fields(self.registry, &self.scene.graph)
    }

    /// The names of the game's kinds of thing, in lists such as `enemies`.
    pub fn content(&self) -> Vec<(&'static str, Vec<String>)> {
        self.rules().content(&self.scene.graph)
    }

    /// The names of the characters whom the run could have been played as.
    pub(crate) fn characters(&self) -> Vec<String> {
        for (list, names) in self.content() {
            if Some(list) == self.level.game.vocabulary.characters {
                return names;
            }
        }
        Vec::new()
    }

    /// The name of what last hurt the player.
    pub fn last_attacker(&self) -> Option<String> {
        self.rules().last_attacker(&self.scene.graph)
    }

    /// The game's rules script.
    pub fn rules(&self) -> &dyn Rules {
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
