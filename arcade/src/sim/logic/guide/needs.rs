//! Works backwards from something that is wanted, such as a Win, to what a player can do about it now.
//!
//! A need is met by actions, and an action waits for its trigger or pickup. If a player can set that off
//! now, it is a goal. If not, whatever holds it back is a need in turn.

use std::collections::{BTreeMap, BTreeSet};

use super::{Goal, Task, goal_at, is_ready};
use crate::{
    prelude::*,
    sim::logic::{
        Anyone, Comparison, Condition, Deed, Logic, Side, When,
        plan::Plan,
        state::{ActionId, LogicState},
    },
};

/// Something that an action can bring about. Each number is a counter's or a part's place in the plan.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Win,
    NextWave,
    Higher(usize),
    Lower(usize),
    Fired(usize),
    On(usize),
    Off(usize),
    Moved(usize),
    /// An instance of the prefab with this `key()`.
    Spawned(u64),
}

/// What sets a list of actions off.
#[derive(Clone, Copy, Debug)]
enum Source {
    Trigger(usize),
    /// The pickup on this part.
    Pickup(usize),
}

/// The actions that meet each need.
#[derive(Clone, Debug, Default)]
pub struct Ways(BTreeMap<Need, Vec<(Source, ActionId)>>);

impl Ways {
    pub fn of(plan: &Plan) -> Self {
        let mut ways = Self::default();
        for (index, trigger) in plan.triggers.iter().enumerate() {
            ways.add(plan, Source::Trigger(index), trigger.list);
        }
        for pickup in &plan.pickups {
            ways.add(plan, Source::Pickup(pickup.part), pickup.list);
        }
        ways
    }

    fn add(&mut self, plan: &Plan, source: Source, list: usize) {
        let owner = plan.lists[list].part;
        for (row, action) in plan.lists[list].actions.iter().enumerate() {
            for need in needs_met_by(plan, &action.what, owner) {
                let way = (source, ActionId { list, row });
                self.0.entry(need).or_default().push(way);
            }
        }
    }

    fn to(&self, need: Need) -> &[(Source, ActionId)] {
        self.0.get(&need).map_or(&[], Vec::as_slice)
    }
}

fn needs_met_by(plan: &Plan, deed: &Deed, owner: usize) -> Vec<Need> {
    let part = |link: Handle<Node>| plan.part_or(link, owner);
    match *deed {
        Deed::Win { .. } => vec![Need::Win],
        Deed::NextWave => vec![Need::NextWave],
        Deed::AddToCounter { counter, amount } => match plan.counter(counter, owner) {
            Some(counter) if amount > 0 => vec![Need::Higher(counter)],
            Some(counter) if amount < 0 => vec![Need::Lower(counter)],
            _ => Vec::new(),
        },
        Deed::SetCounter { counter, .. } => match plan.counter(counter, owner) {
            Some(counter) => vec![Need::Higher(counter), Need::Lower(counter)],
            None => Vec::new(),
        },
        Deed::Fire { trigger } => vec![Need::Fired(part(trigger))],
        Deed::SwitchOn { node } => vec![Need::On(part(node))],
        Deed::SwitchOff { node } => vec![Need::Off(part(node))],
        Deed::Toggle { node } => vec![Need::On(part(node)), Need::Off(part(node))],
        Deed::Move { node, .. } => vec![Need::Moved(part(node))],
        _ => {
            let prefabs = deed.spawns().into_iter();
            prefabs.map(|(it, _)| Need::Spawned(it.key())).collect()
        }
    }
}

/// One walk backwards through the logic, as it stands.
pub struct Search<'a> {
    plan: &'a Plan,
    state: &'a LogicState,
    ways: &'a Ways,
    waiting: Vec<Need>,
    goals: Vec<Goal>,
}

impl<'a> Search<'a> {
    /// What a player can do now towards any of these needs.
    pub fn goals_for(logic: &'a Logic, ways: &'a Ways, needs: Vec<Need>) -> Vec<Goal> {
        let mut search = Self {
            plan: &logic.plan,
            state: &logic.state,
            ways,
            waiting: needs,
            goals: Vec::new(),
        };
        let mut followed = BTreeSet::new();
        while let Some(need) = search.waiting.pop() {
            if !ways.to(need).is_empty() && followed.insert(need) {
                search.follow(need);
            }
        }
        search.goals
    }

    fn follow(&mut self, need: Need) {
        for &(source, action) in self.ways.to(need) {
            if !self.would_help(action, need) {
                continue;
            }
            match source {
                Source::Trigger(index) => self.want_firing(index),
                Source::Pickup(part) => self.want_visit(part, Task::Touch),
            }
        }
    }

    /// Whether an action would change things in the way that is needed, as they stand.
    fn would_help(&self, action: ActionId, need: Need) -> bool {
        let Self { plan, state, .. } = self;
        match (plan.deed(action), need) {
            (Deed::SetCounter { number, .. }, Need::Higher(counter)) => {
                *number > state.counters[counter].value
            }
            (Deed::SetCounter { number, .. }, Need::Lower(counter)) => {
                *number < state.counters[counter].value
            }
            (Deed::Move { to, .. }, Need::Moved(part)) => {
                let target = plan.part_or(*to, plan.lists[action.list].part);
                let mut end = Vec3::zeros();
                if target != part {
                    end = state.shift_towards(plan, part, state.position(plan, target));
                }
                let is_there = (end - state.parts[part].own_shift).norm() < 0.01;
                !is_there && !state.glides.contains_key(&part)
            }
            _ => true,
        }
    }

    fn want_firing(&mut self, index: usize) {
        let plan = self.plan;
        let trigger = &plan.triggers[index];
        let is_pooled = plan.parts[trigger.part].is_pooled;
        if self.state.is_spent(plan, index) && !is_pooled {
            return;
        }
        if !self.state.parts[trigger.part].is_live {
            return self.want_live(trigger.part);
        }
        for condition in trigger.script.only_if.iter() {
            if !self.state.holds(plan, condition, trigger.part) {
                self.want_true(condition, trigger.part);
            }
        }
        if !is_ready(plan, self.state, index) {
            return;
        }

        self.waiting.push(Need::Fired(trigger.part));
        match *trigger.script.when {
            When::CounterReaches { number, .. } => {
                if let Some(counter) = plan.parts[trigger.subject].counter {
                    self.want_number(counter, Comparison::Exactly, number);
                }
            }
            When::WaveStarts { wave } | When::WaveCleared { wave } => self.want_wave(wave.max(1)),
            When::After { .. } | When::Every { .. } => self.keep_timer_running(index),
            _ => {
                for (part, task) in places_for(plan, index) {
                    self.want_visit(part, task);
                }
            }
        }
    }

    fn want_visit(&mut self, part: usize, task: Task) {
        match goal_at(self.plan, self.state, part, task) {
            Some(goal) if self.goals.contains(&goal) => {}
            Some(goal) => self.goals.push(goal),
            None => self.want_live(part),
        }
    }

    fn want_live(&mut self, part: usize) {
        for above in self.plan.upwards(part) {
            let planned = &self.plan.parts[above];
            let state = &self.state.parts[above];
            if !state.is_on {
                self.waiting.push(Need::On(above));
            }
            if planned.is_pooled && !state.is_live {
                self.waiting.extend(planned.kind.map(Need::Spawned));
            }
        }
    }

    /// A part goes when it is switched off, and also when it is killed or taken.
    fn want_gone(&mut self, part: usize) {
        self.waiting.extend(self.plan.upwards(part).map(Need::Off));
        let planned = &self.plan.parts[part];
        if planned.side == Some(Side::Enemies) {
            self.want_visit(part, Task::Kill);
        } else if !planned.pickups.is_empty() {
            self.want_visit(part, Task::Touch);
        }
    }

    fn want_true(&mut self, condition: &Condition, owner: usize) {
        let plan = self.plan;
        match *condition {
            Condition::Counter {
                counter,
                is,
                number,
            } => {
                if let Some(counter) = plan.counter(counter, owner) {
                    self.want_number(counter, is, number);
                }
            }
            Condition::TwoCounters { counter, is, other } => {
                if let Some(counter) = plan.counter(counter, owner)
                    && let Some(other) = plan.counter(other, owner)
                {
                    self.want_number(counter, is, self.state.counters[other].value);
                    self.want_number(
                        other,
                        Comparison::Exactly,
                        self.state.counters[counter].value,
                    );
                }
            }
            Condition::Wave { number, .. } => self.want_wave(number.max(0) as u32),
            Condition::IsOn { node } => self.want_live(plan.part_or(node, owner)),
            Condition::IsOff { node } => self.want_gone(plan.part_or(node, owner)),
            _ => {}
        }
    }

    /// It calls no wave while enemies that have been brought in are still about.
    fn want_wave(&mut self, wave: u32) {
        let is_fighting = self
            .plan
            .actors
            .iter()
            .any(|&actor| self.plan.parts[actor].is_pooled && self.state.parts[actor].is_live);
        if self.state.wave < wave && !is_fighting {
            self.waiting.push(Need::NextWave);
        }
    }

    fn want_number(&mut self, counter: usize, is: Comparison, number: i32) {
        let value = self.state.counters[counter].value;
        let is_level = value == number;
        if value < number || (is_level && is != Comparison::Below) {
            self.waiting.push(Need::Higher(counter));
        }
        if value > number || (is_level && is != Comparison::Above) {
            self.waiting.push(Need::Lower(counter));
            let planned = &self.plan.counters[counter];
            if *planned.script.counts_down {
                self.want_live(planned.part);
                self.keep_on(planned.part);
            }
        }
    }

    fn keep_timer_running(&mut self, index: usize) {
        let plan = self.plan;
        let trigger = &plan.triggers[index];
        self.keep_on(trigger.part);
        for condition in trigger.script.only_if.iter() {
            if let Condition::IsOn { node } = condition {
                self.keep_on(plan.part_or(*node, trigger.part));
            }
            for link in condition.counters() {
                if let Some(counter) = plan.counter(link, trigger.part) {
                    self.keep(Need::Higher(counter), Need::Lower(counter));
                }
            }
        }
    }

    fn keep_on(&mut self, part: usize) {
        for above in self.plan.upwards(part) {
            self.keep(Need::On(above), Need::Off(above));
        }
    }

    /// Stays in any zone whose entering meets a need, and whose leaving does the opposite.
    fn keep(&mut self, need: Need, opposite: Need) {
        let plan = self.plan;
        let ways = self.ways;
        let triggers_for = |need: Need| {
            ways.to(need).iter().filter_map(|(source, _)| match source {
                Source::Trigger(index) => Some(*index),
                Source::Pickup(_) => None,
            })
        };
        for index in triggers_for(need) {
            let is_undone = triggers_for(opposite).any(|other| {
                let other = &plan.triggers[other];
                other.subject == plan.triggers[index].subject
                    && matches!(*other.script.when, When::LeavesZone { .. })
            });
            if is_undone && is_ready(plan, self.state, index) {
                for (zone, _) in places_for(plan, index) {
                    self.want_visit(zone, Task::Stay);
                }
            }
        }
    }
}

/// The parts at which a player can set a trigger off, and how.
pub fn places_for(plan: &Plan, index: usize) -> Vec<(usize, Task)> {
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
