//! A run's logic, and all that its game, its view and its bots may ask of it.

use std::collections::BTreeSet;

use super::{
    Counter, Deed, Effect, Modifiers, Pickup, Who,
    listening::News,
    plan::{Plan, Topic},
    pools::Pool,
    state::LogicState,
};
use crate::{
    assets::clock_time,
    prelude::*,
    sim::{Footprint, Outcome},
};

/// The triggers, counters, zones and pickups of a run, as they stand.
///
/// A game's rules, its view and its bots find it with [`Logic::of`].
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "62d9c1f7-b0e8-4a35-87b4-19f5e3c8a06d")]
pub struct Logic {
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) plan: Plan,
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) state: LogicState,
    /// What this tick's actions have done. It is empty between ticks.
    #[visit(skip)]
    #[reflect(hidden)]
    pub(super) news: Vec<News>,
}

impl ScriptTrait for Logic {}

/// A shape that stands in the level now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    /// Its collider's node.
    pub node: Handle<Node>,
    /// The ground that it covers.
    pub shape: Footprint,
    /// Whether it is sliding somewhere.
    pub is_moving: bool,
}

/// How the view is to show a node that the logic has charge of.
#[derive(Clone, Copy, Debug)]
pub struct Pose<'a> {
    /// The node.
    pub node: Handle<Node>,
    /// How far it is from where it started, in the scene's space.
    pub shift: Vec3,
    /// Its own switch.
    pub is_on: bool,
    /// Whether it and all above it are on.
    pub is_live: bool,
    /// Whether it is a player or an enemy, which its game places and shows.
    pub is_actor: bool,
    /// The player or enemy that it is, while that is in play.
    pub actor: Option<Who>,
    /// Whether the logic can ever move it.
    pub can_move: bool,
    /// Whether it is the root of an instance in a pool of the game's, which the game switches.
    pub is_the_games: bool,
    /// Its Pickup script, if it has one.
    pub pickup: Option<&'a Pickup>,
}

/// One of the level's counters, as it stands.
#[derive(Clone, Copy, Debug)]
pub struct CounterReading<'a> {
    /// What blanks and the state call it.
    pub name: &'a str,
    /// Its number.
    pub value: i32,
    /// Whether its node is on.
    pub is_live: bool,
    /// The designer's fields.
    pub script: &'a Counter,
}

impl CounterReading<'_> {
    /// Its number as a text shows it, which for a clock is minutes and seconds.
    pub fn text(&self) -> String {
        if *self.script.counts_down {
            clock_time(self.value.max(0) as u64)
        } else {
            self.value.to_string()
        }
    }
}

/// How often one trigger has fired.
#[derive(Clone, Copy, Debug)]
pub struct TriggerReading<'a> {
    /// Its node's name. The instances of a prefab share one.
    pub node_name: &'a str,
    /// The name of its When.
    pub when: &'a str,
    /// Its firings in the whole run.
    pub firings: u32,
    /// The ticks of play since the last of them.
    pub ticks_ago: Option<u32>,
}

/// Starting it, and finding it.
impl Logic {
    /// Reads the scene's logic, and puts it on the scene's root. `own_nodes` are those that no pool has made.
    pub(crate) fn start(
        registry: &Registry,
        graph: &mut Graph,
        pools: Vec<Pool>,
        own_nodes: &BTreeSet<Handle<Node>>,
        seed: u64,
    ) -> Result<()> {
        let plan = Plan::of(registry, graph, pools, |node| !own_nodes.contains(&node))?;
        let mut logic = Self {
            state: LogicState::new(&plan, seed),
            plan,
            news: Vec::new(),
        };
        logic.start_afresh();

        let root = graph.get_root();
        graph[root].add_script(logic);
        Ok(())
    }

    /// Puts the level back as it was at the start. A game calls this as it starts a new round.
    pub fn restart(graph: &mut Graph) {
        if let Some(logic) = Self::of_mut(graph) {
            logic.start_afresh();
        }
    }

    fn start_afresh(&mut self) {
        let state = &mut self.state;
        state.wave = 0;
        state.visits.clear();
        state.waiting.clear();
        state.effects = Default::default();
        state.saying = None;
        state.music = None;
        self.news.clear();
        for (index, part) in self.plan.parts.iter().enumerate() {
            if part.parent.is_none() {
                state.reset(&self.plan, index);
            }
        }
    }

    /// The logic of a run's scene. A level with no trigger, counter, pickup or action has none.
    #[inline]
    pub fn of(graph: &Graph) -> Option<&Self> {
        graph.script(graph.get_root())
    }

    pub(super) fn of_mut(graph: &mut Graph) -> Option<&mut Self> {
        graph.script_mut(graph.get_root())
    }

    /// Whether a node is the root of an instance that the logic spawns.
    pub(crate) fn has_pooled(&self, node: Handle<Node>) -> bool {
        self.plan
            .part(node)
            .is_some_and(|part| self.plan.parts[part].is_spawned)
    }

    /// The prefabs that the logic spawns by itself.
    pub(crate) fn pooled_prefabs(&self) -> Vec<ModelResource> {
        let own = self.plan.pools.iter().filter(|pool| pool.roots.is_some());
        own.map(|pool| pool.prefab.clone()).collect()
    }
}

/// What a game's rules ask.
impl Logic {
    /// What the effects on an actor come to. In a level with no logic, they change nothing.
    #[inline]
    pub fn modifiers(graph: &Graph, who: Who) -> Modifiers {
        Self::of(graph).map_or(Modifiers::NONE, |logic| logic.modifiers_of(who))
    }

    /// The same, for a game that asks about several actors and has found the logic once.
    #[inline]
    pub fn modifiers_of(&self, who: Who) -> Modifiers {
        self.state.effects.on(who)
    }

    /// Whether any enemy has an effect on it. If none has, a game need not ask about each.
    pub fn affects_enemies(&self) -> bool {
        self.state.effects.is_on_an_enemy()
    }

    /// Each actor that has an effect on it, players first and then by id, with what its effects come to.
    pub fn all_modifiers(&self) -> impl Iterator<Item = (Who, Modifiers)> {
        let effects = &self.state.effects;
        effects.actors().map(|who| (who, effects.on(who)))
    }

    /// Whether a node and all above it are switched on. One that the logic never touches is.
    pub fn is_on(&self, node: Handle<Node>) -> bool {
        let Some(part) = self.plan.part(node) else {
            return true;
        };
        self.plan
            .upwards(part)
            .all(|part| self.state.parts[part].is_on)
    }

    /// Where on the ground a node stands now, if the logic has charge of it.
    pub fn position_of(&self, node: Handle<Node>) -> Option<Vec2> {
        Some(self.state.ground(&self.plan, self.plan.part(node)?))
    }

    /// The name of a node that the logic has charge of, as it was when the run was played.
    pub fn name_of(&self, node: Handle<Node>) -> Option<&str> {
        Some(&self.plan.parts[self.plan.part(node)?].name)
    }

    /// The obstacles that stand now, of those that can be switched, moved, spawned or hit. One can
    /// appear on top of an actor, whom the game must then move out.
    pub fn obstacles(&self) -> impl Iterator<Item = Obstacle> {
        self.plan.solids.iter().filter_map(|&part| {
            let state = &self.state.parts[part];
            let planned = &self.plan.parts[part];
            let volume = planned.solid?.shifted(state.shift);
            if !state.is_live || !volume.is_in_the_way() {
                return None;
            }
            Some(Obstacle {
                node: planned.node,
                shape: volume.footprint,
                is_moving: state.moved_at == self.state.now && state.shift != state.earlier_shift,
            })
        })
    }

    /// The colliders that some trigger waits to have hit. The game tries each attack on them, and
    /// tells of a hit with [`Happening::Hit`](super::Happening::Hit).
    pub fn targets(&self) -> Vec<(Handle<Node>, Footprint)> {
        let plan = &self.plan;
        let mut parts = BTreeSet::new();
        for &index in plan.listening_for(Topic::Hits) {
            let trigger = &plan.triggers[index];
            if self.state.parts[trigger.part].is_live && !self.state.is_spent(plan, index) {
                parts.extend(plan.branch(trigger.subject));
            }
        }

        let mut targets = Vec::new();
        for part in parts {
            let planned = &plan.parts[part];
            let state = &self.state.parts[part];
            if let Some(volume) = planned.solid.or(planned.zone)
                && state.is_live
                && planned.carrier.is_none()
            {
                targets.push((planned.node, volume.shifted(state.shift).footprint));
            }
        }
        targets
    }

    /// How one of the level's actions has ended the run, if one has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.ending.map(|(outcome, _)| outcome)
    }
}

/// What a view and a report ask.
impl Logic {
    /// Each node that the logic has charge of, `blend` of the way through the last tick. A node comes
    /// after those above it.
    pub fn poses(&self, blend: f32) -> impl Iterator<Item = Pose<'_>> {
        let parts = self.plan.parts.iter().zip(&self.state.parts);
        parts.map(move |(planned, state)| {
            let shift = if state.moved_at == self.state.now {
                state.earlier_shift.lerp(&state.shift, blend)
            } else {
                state.shift
            };
            let pickup = planned.pickups.first();
            Pose {
                node: planned.node,
                shift,
                is_on: state.is_on,
                is_live: state.is_live,
                is_actor: planned.side.is_some(),
                actor: state.actor,
                can_move: planned.can_move,
                is_the_games: planned.is_pooled && planned.parent.is_none() && !planned.is_spawned,
                pickup: pickup.map(|pickup| &self.plan.pickups[*pickup].script),
            }
        })
    }

    /// The words that an action has put in the banner, with their blanks still to be filled in.
    pub fn saying(&self) -> Option<&str> {
        let (action, until) = self.state.saying?;
        match self.plan.deed(action) {
            Deed::Say { words, .. } if self.state.now < until => Some(words),
            _ => None,
        }
    }

    /// The heading that the level's Win or Lose has for the end card.
    pub fn last_words(&self) -> Option<&str> {
        let (_, action) = self.state.ending?;
        match self.plan.deed(action) {
            Deed::Win { words } | Deed::Lose { words } => Some(words),
            _ => None,
        }
    }

    /// The node of the music that an action has changed to.
    pub fn music(&self) -> Option<Handle<Node>> {
        match *self.plan.deed(self.state.music?) {
            Deed::ChangeMusic { music } if music.is_some() => Some(music),
            _ => None,
        }
    }

    /// Every effect that is on an actor.
    pub fn effects(&self) -> Vec<Effect<'_>> {
        self.state.effects.shown(&self.plan, self.state.now)
    }

    /// The level's own counters, in the order of its tree. Those of spawned prefabs and of further
    /// players are left out.
    pub fn counters(&self) -> impl Iterator<Item = CounterReading<'_>> {
        let counters = self.plan.counters.iter().zip(&self.state.counters);
        let placed = counters.filter(|(counter, _)| {
            !self.plan.parts[counter.part].is_pooled && !self.plan.is_copy(counter.part)
        });
        placed.map(|(counter, state)| CounterReading {
            name: &counter.name,
            value: state.value,
            is_live: self.state.parts[counter.part].is_live,
            script: &counter.script,
        })
    }

    pub(crate) fn named_counters(&self) -> Vec<(&str, i32)> {
        self.counters()
            .map(|counter| (counter.name, counter.value))
            .collect()
    }

    /// Every trigger, in the order of the level's tree.
    pub fn triggers(&self) -> impl Iterator<Item = TriggerReading<'_>> {
        let triggers = self.plan.triggers.iter().zip(&self.state.triggers);
        triggers.map(|(trigger, state)| TriggerReading {
            node_name: &self.plan.parts[trigger.part].name,
            when: (*trigger.script.when).as_ref(),
            firings: state.all_firings,
            ticks_ago: (state.all_firings > 0)
                .then_some(self.state.now.saturating_sub(state.fired_at)),
        })
    }

    /// How many firings and actions have come to nothing, because there were too many at once.
    pub fn overflows(&self) -> u32 {
        self.state.overflows
    }
}
