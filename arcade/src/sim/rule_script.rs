//! Rule scripts: behaviour that a designer attaches to a node, and that decides the run.
//!
//! The engine calls a script's `on_update` once a frame, and frames differ from one machine to the
//! next. So a script that changes the game implements [`RuleScript`], and the run steps it instead.
//! Each tick goes like this:
//!
//! 1. The game's rules get ready, in [`Rules::begin_tick`], and hear who has joined or left.
//! 2. If the level has [`logic`](super::logic), the actions that are due are carried out.
//! 3. If the run is in play, each rule script gets [`RuleScript::on_tick`]. Types take their turn in
//!    the order in which they were registered. Scripts of one type go from the top of the editor's
//!    World Viewer to the bottom, and those on further players follow, seat by seat.
//! 4. The game's rules settle what the scripts have done, in [`Rules::tick`].
//! 5. The level's triggers hear of all that has happened.
//!
//! A script on a pooled prefab rests while its instance is spare, and one on a player while that
//! player's seat is empty. A node's Enabled box makes no difference here, since views switch nodes on
//! and off for the picture's sake.

use std::{any::TypeId, collections::BTreeSet};

use serde::de::DeserializeOwned;

use super::{
    Command, Commands, Phase, Rules, Seat, Seats,
    logic::{Director, Logic},
    snapshot::StateAccess,
};
use crate::{
    assets::{ScriptSlot, registry::NewScript},
    prelude::*,
};

/// A script that is stepped on every tick of play, whichever node it is on.
///
/// Register it with [`AddRuleScript::rule_script`]. Replays then store its fields, and snapshots its state.
///
/// ```
/// use arcade::rules::*;
///
/// #[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
/// #[type_uuid(id = "1f6c8e52-9d34-4b07-a5e1-7c20d9b83f46")]
/// #[visit(optional)]
/// struct Walker {
///     /// Walking speed, in units a second.
///     speed: Tunable<f32>,
///     #[visit(skip)]
///     #[reflect(hidden)]
///     position: Vec2,
/// }
///
/// impl RuleScript for Walker {
///     type State = Vec2;
///
///     fn state(&mut self) -> &mut Vec2 {
///         &mut self.position
///     }
///
///     fn on_tick(&mut self, context: &mut TickContext) {
///         self.position += context.command.walk() * *self.speed * TICK_SECONDS;
///     }
/// }
///
/// impl ScriptTrait for Walker {}
///
/// fn register_rules(registry: &mut Registry) {
///     registry.rule_script::<Walker>("Walker");
/// }
/// ```
pub trait RuleScript: ScriptTrait + Clone {
    /// All that the script remembers from one tick to the next. It is `()` if there is nothing.
    type State: Serialize + DeserializeOwned;

    /// The field that holds the state.
    fn state(&mut self) -> &mut Self::State;

    /// Called once, after the game's rules have started the run and before its first tick.
    fn on_run_start(&mut self, _context: &mut TickContext) {}

    /// Does the script's part of one tick, which lasts `TICK_SECONDS`.
    fn on_tick(&mut self, context: &mut TickContext);
}

/// All that a rule script may know and change.
pub struct TickContext<'a> {
    /// The scene, in which a script reaches other scripts through its links.
    pub graph: &'a mut Graph,
    /// The node that the script is on.
    pub node: Handle<Node>,
    /// The seat of the player that the script is on or below. For any other script, it is the first
    /// seat that is taken.
    pub seat: Seat,
    /// What that seat's player asks for in this tick. As the run starts, that is nothing.
    pub command: Command,
    /// The run's seed, from which a script can start a `Random` of its own.
    pub seed: u64,
    rules_node: Handle<Node>,
}

impl TickContext<'_> {
    /// The game's rules script, or `None` in a game whose rules are of another type.
    pub fn rules<T: ScriptTrait + Rules>(&self) -> Option<&T> {
        self.graph.script(self.rules_node)
    }

    /// The game's rules script, to change.
    pub fn rules_mut<T: ScriptTrait + Rules>(&mut self) -> Option<&mut T> {
        self.graph.script_mut(self.rules_node)
    }
}

/// Gives the [`Registry`] its method for rule scripts.
pub trait AddRuleScript {
    /// Lists a rule script in the editor, has runs step it, and has replays and snapshots hold it.
    /// Replays store it under `name`, which can therefore never change.
    fn rule_script<T>(&mut self, name: &'static str) -> NewScript<'_, T>
    where
        T: RuleScript + TypeUuidProvider + Default;
}

impl AddRuleScript for Registry {
    fn rule_script<T>(&mut self, name: &'static str) -> NewScript<'_, T>
    where
        T: RuleScript + TypeUuidProvider + Default,
    {
        self.add(Callbacks::of::<T>());
        self.add(StateAccess::of_rule_script::<T>());

        self.script::<T>(name).deciding()
    }
}

/// How to call one type of rule script without naming the type.
#[derive(Clone, Copy)]
struct Callbacks {
    script_type: TypeId,
    on_run_start: fn(&mut Script, &mut TickContext),
    on_tick: fn(&mut Script, &mut TickContext),
}

impl Callbacks {
    fn of<T: RuleScript>() -> Self {
        Self {
            script_type: TypeId::of::<T>(),
            on_run_start: |script, context| {
                if let Some(script) = script.cast_mut::<T>() {
                    script.on_run_start(context);
                }
            },
            on_tick: |script, context| {
                if let Some(script) = script.cast_mut::<T>() {
                    script.on_tick(context);
                }
            },
        }
    }
}

/// Whether a script is a [`RuleScript`], and so works wherever it is.
#[cfg(not(target_arch = "wasm32"))]
pub(super) fn is_stepped(registry: &Registry, script: &Script) -> bool {
    let script_type = script.as_any_ref().type_id();
    registry
        .all::<Callbacks>()
        .any(|known| known.script_type == script_type)
}

/// One rule script in a run's scene.
#[derive(Clone)]
struct Attached {
    node: Handle<Node>,
    /// Its place among the node's scripts.
    index: usize,
    /// The root of the pooled instance that it is part of, unless a designer placed it.
    instance: Option<Handle<Node>>,
    /// The seat of the player that it is on or below, if any.
    seat: Option<Seat>,
    /// A copy that takes its place on the node while it works on the graph.
    stand_in: Script,
    callbacks: Callbacks,
}

impl Attached {
    fn call(&mut self, callback: fn(&mut Script, &mut TickContext), context: &mut TickContext) {
        let seats = Seats::of(context.graph);
        context.node = self.node;
        context.seat = self.seat.unwrap_or(seats.first());
        context.command = seats.command(context.seat);
        self.swap_with_stand_in(context.graph);
        callback(&mut self.stand_in, context);
        self.swap_with_stand_in(context.graph);
    }

    fn swap_with_stand_in(&mut self, graph: &mut Graph) {
        if let Ok(node) = graph.try_get_node_mut(self.node)
            && let Some(script) = node.script_mut(self.index)
        {
            std::mem::swap(script, &mut self.stand_in);
        }
    }
}

/// Plays a run's ticks, in the order that the top of this file gives.
#[derive(Clone, Default)]
pub struct Stepper {
    /// In the order of their turns.
    scripts: Vec<Attached>,
    /// `None` in a level that has no logic.
    director: Option<Director>,
    seed: u64,
}

impl Stepper {
    /// Finds the scene's rule scripts and starts them. `pooled` are the scripted nodes that the
    /// game's rules made from prefabs.
    pub fn start(
        registry: &Registry,
        graph: &mut Graph,
        rules_node: Handle<Node>,
        pooled: &BTreeSet<Handle<Node>>,
        seed: u64,
    ) -> Self {
        let mut scripts = find_rule_scripts(registry, graph, pooled);
        let mut context = TickContext {
            graph,
            node: Handle::NONE,
            seat: Seat::FIRST,
            command: Command::default(),
            seed,
            rules_node,
        };
        for script in &mut scripts {
            script.call(script.callbacks.on_run_start, &mut context);
        }
        Self {
            scripts,
            director: Director::find(registry, graph),
            seed,
        }
    }

    /// Plays one tick.
    pub fn tick(
        &mut self,
        rules: &mut ScriptSlot<dyn Rules>,
        scene: &mut Scene,
        commands: Commands,
    ) {
        rules.with(scene, |rules, scene| {
            rules.begin_tick(&mut scene.graph);
            seat_players(rules, &mut scene.graph, commands);
        });
        if let Some(director) = &mut self.director {
            director.begin_tick(&mut scene.graph);
        }
        let is_playing = |scene: &Scene| {
            let graph = &scene.graph;
            rules.get(graph).progress(graph).phase == Phase::Playing
        };

        let mut has_acted = false;
        if let Some(director) = &mut self.director
            && is_playing(scene)
        {
            director.act(scene);
            has_acted = true;
        }
        if !self.scripts.is_empty() && is_playing(scene) {
            self.step_scripts(rules, &mut scene.graph);
        }
        rules.with(scene, |rules, scene| {
            let seats = Seats::of(&scene.graph);
            let chooser = rules.chooser().unwrap_or(seats.first());
            let command = seats.command(chooser);
            // A room's clock goes on behind cards, where any other run has no ticks.
            if seats.are_held()
                && command.choice() == 0
                && rules.progress(&scene.graph).phase == Phase::Choosing
            {
                Seats::count_idle_tick(&mut scene.graph);
            }
            rules.tick(&mut scene.graph, command);
        });

        if let Some(director) = &mut self.director
            && has_acted
        {
            let wave = rules.get(&scene.graph).progress(&scene.graph).wave;
            director.listen(&mut scene.graph, wave);
        }
    }

    fn step_scripts(&mut self, rules: &ScriptSlot<dyn Rules>, graph: &mut Graph) {
        let taken = Seats::of(graph).taken();
        let mut context = TickContext {
            graph,
            node: Handle::NONE,
            seat: Seat::FIRST,
            command: Command::default(),
            seed: self.seed,
            rules_node: rules.node,
        };
        for script in &mut self.scripts {
            let is_spare = script
                .instance
                .is_some_and(|instance| is_spare(instance, rules, context.graph));
            let is_unseated = script.seat.is_some_and(|seat| !taken.has(seat));
            if !is_spare && !is_unseated {
                script.call(script.callbacks.on_tick, &mut context);
            }
        }
    }
}

/// Fills the seats that have a command and empties the rest, and tells the rules of each. Newcomers
/// join before anyone leaves, so that some seat is always taken.
fn seat_players(rules: &mut dyn Rules, graph: &mut Graph, commands: Commands) {
    let wanted = Seats::take_commands(graph, commands);
    let before = Seats::of(graph).taken();
    if wanted == before || rules.progress(graph).phase == Phase::Over {
        return;
    }

    for seat in wanted.iter().filter(|seat| !before.has(*seat)) {
        Seats::fill(graph, seat);
        rules.join(graph, seat);
        Seats::welcome(graph, seat);
    }
    for seat in before.iter().filter(|seat| !wanted.has(*seat)) {
        Seats::empty(graph, seat);
        rules.leave(graph, seat);
    }
    Seats::count_players(graph);
}

/// Whether an instance waits in its pool, which is the level logic's or the game's.
fn is_spare(instance: Handle<Node>, rules: &ScriptSlot<dyn Rules>, graph: &Graph) -> bool {
    match Logic::of(graph) {
        Some(logic) if logic.has_pooled(instance) => !logic.is_on(instance),
        _ => rules.get(graph).is_spare(instance),
    }
}

/// The scene's rule scripts, in the order of their turns.
fn find_rule_scripts(
    registry: &Registry,
    graph: &Graph,
    pooled: &BTreeSet<Handle<Node>>,
) -> Vec<Attached> {
    let types: Vec<&Callbacks> = registry.all().collect();
    let mut by_type = vec![Vec::new(); types.len()];
    let seats = Seats::of(graph);

    // The tree is walked from top to bottom. Each node waits with the instance and the player that it is inside.
    let mut waiting = vec![(graph.get_root(), None, None)];
    while let Some((handle, mut instance, seat)) = waiting.pop() {
        let seat = seats.with_node(handle).or(seat);
        let Ok(node) = graph.try_get_node(handle) else {
            continue;
        };
        if instance.is_none() && pooled.contains(&handle) {
            instance = Some(handle);
        }
        for child in node.children().iter().rev() {
            waiting.push((*child, instance, seat));
        }

        for index in 0..node.script_count() {
            let Some(script) = node.script(index) else {
                continue;
            };
            let script_type = script.as_any_ref().type_id();
            if let Some(turn) = types.iter().position(|it| it.script_type == script_type) {
                by_type[turn].push(Attached {
                    node: handle,
                    index,
                    instance,
                    seat,
                    stand_in: script.clone(),
                    callbacks: *types[turn],
                });
            }
        }
    }

    // Where the copies of the player stand in the tree may differ in a replay, so it must not count.
    for scripts in &mut by_type {
        scripts.sort_by_key(|script| script.seat.unwrap_or(Seat::FIRST));
    }
    by_type.concat()
}
