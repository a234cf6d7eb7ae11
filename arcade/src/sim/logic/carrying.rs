//! Carries a level's logic over a designer's save: open doors stay open, and counters keep their count.
//!
//! Only what play has changed is carried, so that a change to how something starts shows at once. A
//! trigger whose fields have changed is ready to fire again, so that the designer can try it.

use std::collections::BTreeMap;

use super::{
    Logic, Who,
    effects::Lasting,
    plan::Plan,
    state::{ActionId, CounterState, Errand, Glide, LogicState, TriggerState, Visit},
};
use crate::{assets::tuning, prelude::*};

/// Its places are those of the new run's plan. Replays store the fields under these names.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct CarriedLogic {
    now: u32,
    wave: u32,
    switches: Vec<(usize, bool)>,
    shifts: Vec<(usize, Vec3)>,
    glides: Vec<(usize, Glide)>,
    returns: Vec<(usize, u32)>,
    triggers: Vec<(usize, TriggerState)>,
    counters: Vec<(usize, CounterState)>,
    visits: Vec<Visit>,
    waiting: Vec<(u32, Errand)>,
    effects: Vec<(Who, Lasting)>,
    music: Option<ActionId>,
}

/// From places in the old plan to those of the same things in the new.
#[derive(Default)]
struct Pairs {
    parts: BTreeMap<usize, usize>,
    /// Only the triggers that are as they were.
    triggers: BTreeMap<usize, usize>,
    lists: BTreeMap<usize, usize>,
}

impl CarriedLogic {
    /// It is `None` unless both scenes have logic.
    pub fn between(registry: &Registry, old_graph: &Graph, graph: &Graph) -> Option<Self> {
        let old = Logic::of(old_graph)?;
        let plan = &Logic::of(graph)?.plan;
        let mut pairs = Pairs::of_parts(&old.plan, old_graph, plan, graph);
        pairs.add_scripts(registry, &old.plan, plan);

        let mut carried = Self {
            now: old.state.now,
            wave: old.state.wave,
            music: old.state.music.and_then(|it| pairs.action(it, plan)),
            ..Self::default()
        };
        for (&old_part, &part) in &pairs.parts {
            carried.add_part(old, old_part, plan, part);
        }
        for (&old_trigger, &trigger) in &pairs.triggers {
            let state = old.state.triggers[old_trigger];
            carried.triggers.push((trigger, state));
        }
        carried.add_things_in_progress(&old.state, &pairs, plan);
        Some(carried)
    }

    fn add_part(&mut self, old: &Logic, old_part: usize, plan: &Plan, part: usize) {
        let planned = &old.plan.parts[old_part];
        let state = &old.state.parts[old_part];
        if state.is_on != planned.is_on {
            self.switches.push((part, state.is_on));
        }
        // The game says where its actors are.
        if planned.side.is_none() && state.own_shift != Vec3::zeros() {
            self.shifts.push((part, state.own_shift));
        }
        if let Some(&glide) = old.state.glides.get(&old_part) {
            self.glides.push((part, glide));
        }
        if let Some(&time) = old.state.returns.get(&old_part) {
            self.returns.push((part, time));
        }

        if let Some(old_counter) = planned.counter
            && let Some(counter) = plan.parts[part].counter
        {
            let old_start = *old.plan.counters[old_counter].script.start;
            let start = *plan.counters[counter].script.start;
            let mut state = old.state.counters[old_counter];
            state.value = state.value.saturating_add(start.saturating_sub(old_start));
            self.counters.push((counter, state));
        }
    }

    /// Enemies get new ids, so only the players keep their visits and their effects.
    fn add_things_in_progress(&mut self, old: &LogicState, pairs: &Pairs, plan: &Plan) {
        let is_player = |who: Who| matches!(who, Who::Player(_));
        for visit in old.visits.iter().filter(|visit| is_player(visit.who)) {
            if let Some(&trigger) = pairs.triggers.get(&visit.trigger) {
                self.visits.push(Visit { trigger, ..*visit });
            }
        }
        for (who, effect) in old.effects.all().filter(|(who, _)| is_player(*who)) {
            if let Some(action) = pairs.action(effect.action, plan) {
                self.effects.push((who, Lasting { action, ..effect }));
            }
        }
        for (&time, errands) in &old.waiting {
            for mut errand in errands.iter().copied() {
                if let Some(action) = pairs.action(errand.action, plan) {
                    errand.action = action;
                    errand.cause.by = errand.cause.by.filter(|who| is_player(*who));
                    self.waiting.push((time, errand));
                }
            }
        }
    }

    /// Moves the logic of a run that has just started on. It is `None` if this is of another plan.
    pub fn apply(&self, graph: &mut Graph) -> Option<()> {
        let Logic { plan, state, .. } = Logic::of_mut(graph)?;
        if !self.fits(plan) {
            return None;
        }

        state.now = self.now;
        state.wave = self.wave;
        state.music = self.music;
        for &(part, is_on) in &self.switches {
            state.switch(plan, part, is_on);
        }
        for &(part, shift) in &self.shifts {
            state.jump(plan, part, shift);
        }
        for &(place, trigger) in &self.triggers {
            state.set_alarm(place, trigger.alarm);
            state.triggers[place] = trigger;
        }
        for &(place, counter) in &self.counters {
            state.counters[place] = counter;
        }
        for &(time, errand) in &self.waiting {
            state.waiting.entry(time).or_default().push(errand);
        }
        for &(who, effect) in &self.effects {
            state.effects.give(who, effect);
        }
        state.glides.extend(self.glides.iter().copied());
        state.returns.extend(self.returns.iter().copied());
        state.visits.clone_from(&self.visits);
        state.visits.sort_by_key(Visit::key);
        state.fits(plan).then_some(())
    }

    fn fits(&self, plan: &Plan) -> bool {
        fn all_below<T>(list: &[(usize, T)], count: usize) -> bool {
            list.iter().all(|(place, _)| *place < count)
        }
        all_below(&self.switches, plan.parts.len())
            && all_below(&self.shifts, plan.parts.len())
            && all_below(&self.triggers, plan.triggers.len())
            && all_below(&self.counters, plan.counters.len())
    }
}

impl Pairs {
    fn of_parts(old_plan: &Plan, old_graph: &Graph, plan: &Plan, graph: &Graph) -> Self {
        let new_parts: BTreeMap<_, _> = part_keys(plan, graph).into_iter().zip(0..).collect();
        let mut pairs = Self::default();
        for (old_part, key) in part_keys(old_plan, old_graph).iter().enumerate() {
            if let Some(&part) = new_parts.get(key) {
                pairs.parts.insert(old_part, part);
            }
        }
        pairs
    }

    fn add_scripts(&mut self, registry: &Registry, old_plan: &Plan, plan: &Plan) {
        for (&old_part, &part) in &self.parts {
            let old_part = &old_plan.parts[old_part];
            let part = &plan.parts[part];
            for (&old, &new) in old_part.triggers.iter().zip(&part.triggers) {
                let old_trigger = &old_plan.triggers[old];
                let trigger = &plan.triggers[new];
                if deciding(registry, &old_trigger.script) == deciding(registry, &trigger.script) {
                    self.triggers.insert(old, new);
                    self.lists.insert(old_trigger.list, trigger.list);
                }
            }
            for (&old, &new) in old_part.pickups.iter().zip(&part.pickups) {
                let old_list = old_plan.pickups[old].list;
                self.lists.insert(old_list, plan.pickups[new].list);
            }
        }
    }

    fn action(&self, old: ActionId, plan: &Plan) -> Option<ActionId> {
        let list = *self.lists.get(&old.list)?;
        plan.lists[list].actions.get(old.row)?;
        Some(ActionId { list, ..old })
    }
}

/// What each part is known by in any version of its level: its node's id, or in a pool or on a further
/// player its name, and how many before it had the same.
fn part_keys(plan: &Plan, graph: &Graph) -> Vec<(String, usize)> {
    let mut counts = BTreeMap::<String, usize>::new();
    let mut keys = Vec::new();
    for (index, part) in plan.parts.iter().enumerate() {
        let label = if part.is_pooled {
            part.name.clone()
        } else if plan.is_copy(index) {
            format!("{} of {:?}", part.name, part.seat)
        } else {
            graph[part.node].instance_id().0.to_string()
        };
        let count = counts.entry(label.clone()).or_default();
        keys.push((label, *count));
        *count += 1;
    }
    keys
}

/// A script's values, apart from its words, colours and links.
fn deciding(registry: &Registry, script: &dyn Reflect) -> Vec<String> {
    let mut values = Vec::new();
    tuning::each_leaf(registry, script, &mut |leaf| {
        if !leaf.is_look {
            values.extend(leaf.text(registry));
        }
    });
    values
}
