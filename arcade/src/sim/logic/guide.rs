//! What a bot needs to know of a level's logic: what to keep out of, and what to go for.
//!
//! A person learns this from the level's words and looks. For a bot it is worked out backwards from each
//! Win: a trigger is *useful* if it wins, opens the way, or brings a useful trigger nearer to firing.

use std::collections::BTreeSet;

use super::{
    Anyone, Condition, Deed, Logic, Side, When, Whom,
    plan::{Plan, PlannedTrigger},
    state::LogicState,
};
use crate::{
    prelude::*,
    sim::{Footprint, TICK_SECONDS, geometry::on_ground},
};

/// Something to do that brings the win nearer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Goal {
    /// The node of the zone, pickup, target or enemy.
    pub node: Handle<Node>,
    /// Where it is.
    pub shape: Footprint,
    /// How it is moving, in units a second.
    pub velocity: Vec2,
    /// What to do there.
    pub task: Task,
}

/// What there is to do at a [`Goal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Go into it.
    Touch,
    /// Go into it, and stay.
    Stay,
    /// Attack it.
    Hit,
    /// It is an enemy to kill.
    Kill,
}

/// A zone or a pickup that does a player harm.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hazard {
    /// Where it is.
    pub shape: Footprint,
    /// How it is moving, in units a second.
    pub velocity: Vec2,
    /// The HP that it takes each time. It is 0 if it only slows or stuns, and `u32::MAX` if it loses the run.
    pub harm: u32,
}

/// A pickup that helps a player, though the win may not need it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Treat {
    /// Where it is, and how near a body must come.
    pub shape: Footprint,
    /// Whether all that it does for a player is heal.
    pub only_heals: bool,
}

/// What never changes of the above. Make one as a bot first sees the level.
#[derive(Clone, Debug, Default)]
pub struct Guide {
    /// The lists of actions that are useful.
    useful: BTreeSet<usize>,
    /// Each trigger and zone that harms players, with its harm.
    harmful_zones: Vec<(usize, usize, u32)>,
}

impl Guide {
    /// Studies a level's logic.
    pub fn of(logic: &Logic) -> Self {
        let plan = &logic.plan;
        let mut guide = Self {
            useful: BTreeSet::new(),
            harmful_zones: harmful_zones(plan),
        };
        let mut needs = Needs::default();
        loop {
            let known = guide.useful.len();
            for list in 0..plan.lists.len() {
                if !guide.useful.contains(&list) && needs.are_served_by(plan, list) {
                    guide.useful.insert(list);
                    needs.add_those_of(plan, list);
                }
            }
            if guide.useful.len() == known {
                return guide;
            }
        }
    }

    /// All that a player could usefully do now. Some of it may be behind a closed door.
    pub fn goals(&self, logic: &Logic) -> Vec<Goal> {
        let Logic { plan, state, .. } = logic;
        let mut goals = Vec::new();
        let mut add = |part: usize, shape: Footprint, task: Task| {
            let velocity = velocity(state, part);
            goals.push(Goal {
                node: plan.parts[part].node,
                shape,
                velocity,
                task,
            });
        };

        for (index, trigger) in plan.triggers.iter().enumerate() {
            if !self.useful.contains(&trigger.list)
                || !is_ready(plan, state, index)
                || is_done(plan, state, trigger.list)
            {
                continue;
            }
            for (part, task) in places_for(plan, index) {
                if let Some(shape) = shape_of(plan, state, part) {
                    add(part, shape, task);
                }
            }
        }
        for pickup in &plan.pickups {
            if self.useful.contains(&pickup.list)
                && !is_done(plan, state, pickup.list)
                && let Some(shape) = shape_of(plan, state, pickup.part)
            {
                add(pickup.part, shape, Task::Touch);
            }
        }
        goals
    }

    /// All that would harm a player now.
    pub fn hazards(&self, logic: &Logic) -> Vec<Hazard> {
        let Logic { plan, state, .. } = logic;
        let mut hazards = Vec::new();
        for &(trigger, zone, harm) in &self.harmful_zones {
            if is_ready(plan, state, trigger)
                && let Some(volume) = state.zone(plan, zone)
            {
                hazards.push(Hazard {
                    shape: volume.footprint,
                    velocity: velocity(state, zone),
                    harm,
                });
            }
        }
        for pickup in &plan.pickups {
            if let Some(harm) = harm_to_whoever(plan, pickup.list)
                && !self.useful.contains(&pickup.list)
                && let Some(shape) = shape_of(plan, state, pickup.part)
            {
                hazards.push(Hazard {
                    shape,
                    velocity: velocity(state, pickup.part),
                    harm,
                });
            }
        }
        hazards
    }

    /// The harmless pickups that lie about now.
    pub fn treats(&self, logic: &Logic) -> Vec<Treat> {
        let Logic { plan, state, .. } = logic;
        let mut treats = Vec::new();
        for pickup in &plan.pickups {
            if harm_to_whoever(plan, pickup.list).is_none()
                && let Some(shape) = shape_of(plan, state, pickup.part)
            {
                let deeds = plan.lists[pickup.list]
                    .actions
                    .iter()
                    .map(|action| &action.what);
                let on_actors: Vec<_> = deeds.filter(|deed| deed.whom().is_some()).collect();
                let heals = |deed: &&Deed| matches!(deed, Deed::Heal { .. });
                let only_heals = !on_actors.is_empty() && on_actors.iter().all(heals);
                treats.push(Treat { shape, only_heals });
            }
        }
        treats
    }
}

/// What the useful lists that are known so far wait for.
#[derive(Default)]
struct Needs {
    counters: BTreeSet<usize>,
    /// Parts that must be on, or whose triggers must be fired.
    parts: BTreeSet<usize>,
    /// Parts whose being on or off an Only If asks about.
    switches: BTreeSet<usize>,
}

impl Needs {
    fn are_served_by(&self, plan: &Plan, list: usize) -> bool {
        let owner = plan.lists[list].part;
        let needs_any_of = |top: usize| {
            plan.branch(top)
                .iter()
                .any(|part| self.parts.contains(part))
        };
        // A crusher that goes to and fro is moved by a timer, for which a player has nothing to do.
        let is_door = |top: usize| {
            plan.branch(top)
                .iter()
                .any(|part| plan.parts[*part].solid.is_some())
        };

        plan.lists[list]
            .actions
            .iter()
            .any(|action| match &action.what {
                Deed::Win { .. } => true,
                Deed::AddToCounter { counter, .. } | Deed::SetCounter { counter, .. } => plan
                    .counter(*counter, owner)
                    .is_some_and(|counter| self.counters.contains(&counter)),
                Deed::Fire { trigger } => self.parts.contains(&plan.part_or(*trigger, owner)),
                Deed::SwitchOn { node } | Deed::Wake { enemy: node } => {
                    let part = plan.part_or(*node, owner);
                    needs_any_of(part) || self.switches.contains(&part)
                }
                Deed::SwitchOff { node } | Deed::Move { node, .. } | Deed::Toggle { node } => {
                    let part = plan.part_or(*node, owner);
                    (is_door(part) && !plan.parts[part].is_pooled) || self.switches.contains(&part)
                }
                deed => deed.spawns().iter().any(|(prefab, _)| {
                    let mut needed = self.parts.iter().flat_map(|part| plan.upwards(*part));
                    needed.any(|part| {
                        plan.parts[part].is_pooled && plan.parts[part].kind == Some(prefab.key())
                    })
                }),
            })
    }

    fn add_those_of(&mut self, plan: &Plan, list: usize) {
        let owner = plan.lists[list].part;
        self.parts.insert(owner);
        for &index in &plan.parts[owner].triggers {
            let trigger = &plan.triggers[index];
            if trigger.list == list {
                self.add_those_of_trigger(plan, trigger);
                self.parts
                    .extend(places_for(plan, index).iter().map(|(part, _)| *part));
            }
        }
    }

    fn add_those_of_trigger(&mut self, plan: &Plan, trigger: &PlannedTrigger) {
        if matches!(*trigger.script.when, When::CounterReaches { .. }) {
            self.counters.extend(plan.parts[trigger.subject].counter);
        }
        for condition in trigger.script.only_if.iter() {
            let counters = condition.counters().into_iter();
            self.counters
                .extend(counters.filter_map(|link| plan.counter(link, trigger.part)));
            if let Condition::IsOn { node } | Condition::IsOff { node } = condition {
                self.switches.extend(plan.part(*node));
            }
        }
    }
}

/// The parts at which a player can set a trigger off, and how.
pub(super) fn places_for(plan: &Plan, index: usize) -> Vec<(usize, Task)> {
    let trigger = &plan.triggers[index];
    let with = |parts: Vec<usize>, task: Task| parts.into_iter().map(|part| (part, task)).collect();
    let enemies = || {
        plan.actors
            .iter()
            .copied()
            .filter(|part| plan.parts[*part].side == Some(Side::Enemies))
    };
    let own_enemies = || enemies().filter(|part| plan.is_within(*part, trigger.subject));

    match *trigger.script.when {
        When::EntersZone { who, .. } if who != Anyone::Enemy => {
            with(plan.zones_of(trigger.subject), Task::Touch)
        }
        When::StaysInZone { who, .. } if who != Anyone::Enemy => {
            with(plan.zones_of(trigger.subject), Task::Stay)
        }
        When::AnyEnemyDies { .. } | When::ThisEnemyDies { .. } => with(
            enemies()
                .filter(|part| plan.awaits_death(index, Some(*part), None))
                .collect(),
            Task::Kill,
        ),
        When::EnemyHpFalls { .. } => with(own_enemies().collect(), Task::Kill),
        When::IsHit { .. } => {
            let mut targets = plan.branch(trigger.subject);
            targets.retain(|part| {
                let part = &plan.parts[*part];
                part.carrier.is_none() && part.solid.or(part.zone).is_some()
            });
            [
                with(targets, Task::Hit),
                with(own_enemies().collect(), Task::Kill),
            ]
            .concat()
        }
        When::PickupTaken { .. } => {
            let pickups = plan.pickups.iter().map(|pickup| pickup.part);
            with(
                pickups
                    .filter(|part| plan.awaits_pickup(index, *part))
                    .collect(),
                Task::Touch,
            )
        }
        _ => Vec::new(),
    }
}

fn is_ready(plan: &Plan, state: &LogicState, index: usize) -> bool {
    let trigger = &plan.triggers[index];
    let mut conditions = trigger.script.only_if.iter();
    state.parts[trigger.part].is_live
        && !state.is_spent(plan, index)
        && conditions.all(|condition| state.holds(plan, condition, trigger.part))
}

/// Whether a list would change nothing that matters, as when its door is already open.
fn is_done(plan: &Plan, state: &LogicState, list: usize) -> bool {
    let owner = plan.lists[list].part;
    let is_on = |link: &Handle<Node>| state.parts[plan.part_or(*link, owner)].is_on;
    let has_moved =
        |link: &Handle<Node>| state.parts[plan.part_or(*link, owner)].own_shift != Vec3::zeros();
    // A row that comes later may undo an earlier one, as that of a door that shuts again does.
    let mut seen = BTreeSet::new();

    plan.lists[list]
        .actions
        .iter()
        .all(|action| match &action.what {
            Deed::SwitchOn { node } => !seen.insert(*node) || is_on(node),
            Deed::SwitchOff { node } | Deed::Toggle { node } => !seen.insert(*node) || !is_on(node),
            Deed::Move { node, .. } => has_moved(node),
            Deed::SetCounter { counter, number } => plan
                .counter(*counter, owner)
                .is_none_or(|counter| state.counters[counter].value == *number),
            Deed::Win { .. }
            | Deed::AddToCounter { .. }
            | Deed::Fire { .. }
            | Deed::Spawn { .. }
            | Deed::Drop { .. } => false,
            _ => true,
        })
}

/// The ground that a live part covers.
fn shape_of(plan: &Plan, state: &LogicState, part: usize) -> Option<Footprint> {
    let planned = &plan.parts[part];
    if !state.parts[part].is_live {
        return None;
    }
    if let Some(pickup) = planned.pickups.first() {
        return Some(Footprint::circle(
            state.ground(plan, part),
            *plan.pickups[*pickup].script.reach,
        ));
    }
    match planned.zone.or(planned.solid) {
        Some(volume) => Some(volume.shifted(state.parts[part].shift).footprint),
        None => Some(Footprint::circle(state.ground(plan, part), 0.0)),
    }
}

fn velocity(state: &LogicState, part: usize) -> Vec2 {
    let part = &state.parts[part];
    if part.moved_at == state.now {
        on_ground(part.shift - part.earlier_shift) / TICK_SECONDS
    } else {
        Vec2::zeros()
    }
}

fn harmful_zones(plan: &Plan) -> Vec<(usize, usize, u32)> {
    let mut harmful = Vec::new();
    for (index, trigger) in plan.triggers.iter().enumerate() {
        let mut add = |top: usize, harm: u32| {
            harmful.extend(
                plan.zones_of(top)
                    .into_iter()
                    .map(|zone| (index, zone, harm)),
            );
        };
        if let When::EntersZone { who, .. } | When::StaysInZone { who, .. } = *trigger.script.when
            && who != Anyone::Enemy
            && let Some(harm) = harm_to_whoever(plan, trigger.list)
        {
            add(trigger.subject, harm);
        }

        // A trap that the clock springs is kept out of at all times.
        if matches!(
            *trigger.script.when,
            When::Starts | When::After { .. } | When::Every { .. }
        ) {
            for action in &plan.lists[trigger.list].actions {
                if let Some(Whom::EveryoneInZone { who, zone }) = action.what.whom()
                    && who != Anyone::Enemy
                    && let Some(harm) = harm_of(&action.what)
                {
                    add(plan.part_or(zone, trigger.part), harm);
                }
            }
        }
    }
    harmful
}

/// The worst that a list does to the player who sets it off, if it does any harm.
fn harm_to_whoever(plan: &Plan, list: usize) -> Option<u32> {
    let deeds = plan.lists[list].actions.iter().map(|action| &action.what);
    let on_players = deeds.filter(|deed| match deed.whom() {
        Some(Whom::EveryoneInZone { who, .. }) => who != Anyone::Enemy,
        Some(Whom::ThisEnemy { .. } | Whom::AllEnemies) => false,
        _ => true,
    });
    on_players.filter_map(harm_of).max()
}

fn harm_of(deed: &Deed) -> Option<u32> {
    match *deed {
        Deed::Hurt { hp, .. } => Some(hp),
        Deed::Lose { .. } => Some(u32::MAX),
        Deed::Stun { .. } => Some(0),
        Deed::ChangeSpeed { times, .. } if times < 1.0 => Some(0),
        _ => None,
    }
}
