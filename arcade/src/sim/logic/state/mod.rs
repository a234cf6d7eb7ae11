//! All of a level's logic that changes in play. Snapshots hold it whole.
//!
//! Times are ticks of the logic's own clock, which runs only while the run is in play. A replay of a run
//! that was carried over a designer's save stores some of these structs by their fields' names.

mod conditions;
mod switching;

use std::collections::{BTreeMap, BTreeSet};

use super::{Who, effects::Effects, listening::MOST_WAITING, plan::Plan};
use crate::{
    prelude::*,
    sim::{Outcome, Random, clone_in_place, soundness},
};

/// The logic's stream of chance, which no game's rules use.
const STREAM: u64 = u64::MAX - 1000;

/// The lists have an entry for each of the plan's.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct LogicState {
    pub now: u32,
    /// The wave as of the last tick, which is 0 before the first.
    pub wave: u32,
    pub parts: Vec<PartState>,
    pub triggers: Vec<TriggerState>,
    pub counters: Vec<CounterState>,
    /// The triggers that wait for a time, each after that time.
    pub alarms: BTreeSet<(u32, usize)>,
    /// Who is in each trigger's zone, or otherwise as it waits for them to be. It is sorted.
    pub visits: Vec<Visit>,
    /// The actions that wait for their time, by that time.
    pub waiting: BTreeMap<u32, Vec<Errand>>,
    /// The parts that are on their way somewhere.
    pub glides: BTreeMap<usize, Glide>,
    /// When each part that has been picked up comes back.
    pub returns: BTreeMap<usize, u32>,
    pub effects: Effects,
    /// The actions of this tick that are for the view to show. They are events, so no snapshot holds them.
    #[serde(skip)]
    pub cues: Vec<Errand>,
    /// The action whose words are in the banner, and when they go.
    pub saying: Option<(ActionId, u32)>,
    /// The last action that changed the music.
    pub music: Option<ActionId>,
    /// How the level has ended the run, and with which action.
    pub ending: Option<(Outcome, ActionId)>,
    /// How many firings and actions have been left out, because there were too many at once.
    pub overflows: u32,
    pub random: Random,
}

clone_in_place!(LogicState {
    now,
    wave,
    parts,
    triggers,
    counters,
    alarms,
    visits,
    waiting,
    glides,
    returns,
    effects,
    saying,
    music,
    ending,
    overflows,
    random;
    cues
});

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct PartState {
    /// Its own switch.
    pub is_on: bool,
    /// The actor on its node, if it is an actor's and that is in play.
    pub actor: Option<Who>,
    /// Whether it and all above it are on, and any actor among them is in play.
    pub is_live: bool,
    /// How far it has moved from where its parent would carry it.
    pub own_shift: Vec3,
    /// How far it is from where it started.
    pub shift: Vec3,
    /// What `shift` was before the tick `moved_at`.
    pub earlier_shift: Vec3,
    pub moved_at: u32,
    /// The last tick in which the game listed its actor.
    pub seen_at: u32,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct TriggerState {
    /// The firings that count towards its limit.
    pub firings: u32,
    /// Its firings in the whole run.
    pub all_firings: u32,
    /// When it last fired. It means nothing before the first time.
    pub fired_at: u32,
    /// The time of its entry among the alarms.
    pub alarm: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct CounterState {
    pub value: i32,
    /// The ticks of the present second that a clock has run.
    pub ticks: u32,
}

/// An actor's stay in a trigger's zone, or below its share of HP, or past its distance.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Visit {
    pub trigger: usize,
    pub who: Who,
    pub since: u32,
    /// Where the actor was last seen.
    pub at: Vec2,
}

impl Visit {
    /// What visits are sorted and told apart by.
    pub fn key(&self) -> (usize, Who) {
        (self.trigger, self.who)
    }

    pub fn cause(&self) -> Cause {
        Cause {
            by: Some(self.who),
            at: self.at,
        }
    }
}

/// One of the plan's actions.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ActionId {
    pub list: usize,
    pub row: usize,
}

/// Who set something off, if anyone did, and where.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cause {
    pub by: Option<Who>,
    pub at: Vec2,
}

/// An action that has been set off.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Errand {
    pub action: ActionId,
    pub cause: Cause,
}

/// A move from one `own_shift` to another.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Glide {
    pub from: Vec3,
    pub to: Vec3,
    pub ticks: u32,
    pub ticks_done: u32,
}

impl LogicState {
    /// A state in which every part is still off.
    pub fn new(plan: &Plan, seed: u64) -> Self {
        Self {
            parts: vec![PartState::default(); plan.parts.len()],
            triggers: vec![TriggerState::default(); plan.triggers.len()],
            counters: vec![CounterState::default(); plan.counters.len()],
            random: Random::new(seed, STREAM),
            ..Self::default()
        }
    }

    /// Whether it names only what the plan has, and its numbers are sound. One from a file or a peer may be anything.
    pub fn fits(&self, plan: &Plan) -> bool {
        let errands = self.waiting.values().flatten();
        let mut actions = errands
            .map(|errand| errand.action)
            .chain(self.effects.actions())
            .chain(self.saying.map(|(action, _)| action))
            .chain(self.music)
            .chain(self.ending.map(|(_, action)| action));
        let has_action = |id: ActionId| {
            plan.lists
                .get(id.list)
                .is_some_and(|list| id.row < list.actions.len())
        };
        let alarms = self.alarms.iter().map(|(_, trigger)| *trigger);
        let mut triggers = alarms.chain(self.visits.iter().map(|visit| visit.trigger));
        let mut parts = self.glides.keys().chain(self.returns.keys());

        self.parts.len() == plan.parts.len()
            && self.triggers.len() == plan.triggers.len()
            && self.counters.len() == plan.counters.len()
            && actions.all(has_action)
            && triggers.all(|trigger| trigger < plan.triggers.len())
            && parts.all(|part| *part < plan.parts.len())
            && self.has_sound_numbers()
    }

    fn has_sound_numbers(&self) -> bool {
        let is_near = |point: &[f32]| soundness::numbers(point, soundness::FURTHEST);
        let errands = self.waiting.values().flatten();
        let visits = self.visits.iter().map(Visit::cause);
        let mut causes = errands.clone().map(|errand| errand.cause).chain(visits);
        let parts = self.parts.iter();
        let shifts = parts.flat_map(|part| [part.own_shift, part.shift, part.earlier_shift]);
        let ends = self
            .glides
            .values()
            .flat_map(|glide| [glide.from, glide.to]);

        soundness::counts(&[self.now])
            && errands.count() <= MOST_WAITING
            && causes.all(|cause| is_near(cause.at.as_slice()))
            && shifts.chain(ends).all(|shift| is_near(shift.as_slice()))
            && self.effects.are_sound()
    }

    /// The tick that is this many seconds from now.
    pub fn after(&self, seconds: f32) -> u32 {
        self.now.saturating_add(crate::sim::ticks(seconds))
    }
}
