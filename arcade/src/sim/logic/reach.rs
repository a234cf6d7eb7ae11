//! Works out, without playing, all that a level's logic can ever do.
//!
//! It starts from the parts that are on, and goes round until nothing more is found: a trigger that can
//! fire switches further parts on, fires further triggers and moves counters. Where it cannot tell, it
//! takes a thing to be possible. So what it says can never happen, cannot.

use std::collections::BTreeSet;

use super::{
    Comparison, Condition, Deed, Feature, Side, When,
    guide::places_for,
    plan::{Plan, PlannedTrigger},
};
use crate::prelude::*;

/// Stands for a number of times that has no end. It is beyond any counter's range.
const ENDLESS: i64 = 1 << 40;

/// What the game has, for a level's logic to work with.
#[derive(Clone, Copy)]
pub struct Game {
    pub features: &'static [Feature],
    pub last_wave: u32,
}

impl Game {
    /// The first of these that the game lacks.
    pub fn lacks(&self, needs: &[Feature]) -> Option<Feature> {
        needs
            .iter()
            .copied()
            .find(|need| !self.features.contains(need))
    }
}

pub struct Reach<'a> {
    plan: &'a Plan,
    game: Game,
    /// The lists of actions that can be set off.
    pub lists: BTreeSet<usize>,
    /// The parts that one of those switches on or spawns.
    switched_on: BTreeSet<usize>,
    /// The parts whose triggers one of those fires.
    fired: BTreeSet<usize>,
    /// The least and the most that each counter can come to.
    ranges: Vec<(i64, i64)>,
}

impl<'a> Reach<'a> {
    pub fn of(plan: &'a Plan, game: Game) -> Self {
        let mut reach = Self {
            plan,
            game,
            lists: BTreeSet::new(),
            switched_on: BTreeSet::new(),
            fired: BTreeSet::new(),
            ranges: Vec::new(),
        };
        loop {
            reach.ranges = reach.counter_ranges();
            let found = reach.further_lists();
            if found.is_empty() {
                return reach;
            }
            for list in found {
                reach.add(list);
            }
        }
    }

    fn further_lists(&self) -> Vec<usize> {
        let plan = self.plan;
        let mut lists = Vec::new();
        for (index, trigger) in plan.triggers.iter().enumerate() {
            if !self.lists.contains(&trigger.list) && self.obstacle_to(index).is_none() {
                lists.push(trigger.list);
            }
        }
        for pickup in plan
            .pickups
            .iter()
            .filter(|pickup| self.can_be_live(pickup.part))
        {
            lists.push(pickup.list);
        }
        for &actor in plan.actors.iter().filter(|actor| self.can_be_live(**actor)) {
            lists.extend(&plan.parts[actor].actor_lists);
        }
        lists.retain(|list| !self.lists.contains(list));
        lists
    }

    fn add(&mut self, list: usize) {
        let plan = self.plan;
        let owner = plan.lists[list].part;
        self.lists.insert(list);
        for action in &plan.lists[list].actions {
            match action.what {
                Deed::SwitchOn { node } | Deed::Toggle { node } => {
                    self.switched_on.insert(plan.part_or(node, owner));
                }
                Deed::Fire { trigger } => {
                    self.fired.insert(plan.part_or(trigger, owner));
                }
                _ => {}
            }
            for (prefab, _) in action.what.spawns() {
                let roots = plan.pool(prefab).and_then(|pool| pool.roots.as_ref());
                self.switched_on.extend(roots.into_iter().flatten());
            }
        }
    }

    pub fn can_be_live(&self, part: usize) -> bool {
        let mut chain = self.plan.upwards(part);
        chain.all(|part| self.plan.parts[part].is_on || self.switched_on.contains(&part))
    }

    /// Whether any action that can happen is one of these.
    pub fn can_do(&self, is_meant: impl Fn(&Deed) -> bool) -> bool {
        let mut actions = self
            .lists
            .iter()
            .flat_map(|list| &self.plan.lists[*list].actions);
        actions.any(|action| is_meant(&action.what))
    }

    /// Why a trigger can never fire, and what to do about it.
    pub fn obstacle_to(&self, index: usize) -> Option<String> {
        let trigger = &self.plan.triggers[index];
        if !self.can_be_live(trigger.part) {
            return Some("nothing ever switches its node on, or spawns it; enable the node, or add a Switch On".into());
        }
        if !self.fired.contains(&trigger.part)
            && let Some(problem) = self.obstacle_to_when(index)
        {
            return Some(problem);
        }
        let mut conditions = trigger.script.only_if.iter();
        let row = conditions.position(|condition| !self.can_hold(condition, trigger.part))?;
        Some(format!(
            "row {row} of its Only If can never hold; change that row, or delete it"
        ))
    }

    fn obstacle_to_when(&self, index: usize) -> Option<String> {
        let plan = self.plan;
        let trigger = &plan.triggers[index];
        let when = &*trigger.script.when;
        if let Some(feature) = self.game.lacks(&when.needs()) {
            return Some(format!("this game has no {feature}; choose another When"));
        }
        let has_place = || {
            places_for(plan, index)
                .iter()
                .any(|(part, _)| self.can_be_live(*part))
        };
        let has_zone = || {
            plan.zones_of(trigger.subject)
                .into_iter()
                .any(|zone| self.can_reach_actors(zone))
        };

        let problem = match *when {
            When::IsFired => "no action that can happen fires it; add a Fire to another trigger",
            When::WaveStarts { wave } | When::WaveCleared { wave }
                if wave > self.game.last_wave =>
            {
                "the level has no such wave; lower its Wave"
            }
            When::PlayerHpFalls { below } | When::EnemyHpFalls { below, .. } if below <= 0.0 => {
                "HP never falls below 0; raise its Below"
            }
            When::ThisEnemyDies { .. } | When::EnemyHpFalls { .. } if !has_place() => {
                "it watches no enemy; link one that stands in the level, or put the trigger on the enemy"
            }
            When::AnyEnemyDies {
                kind: Some(ref kind),
            } if !self.may_be_enemy(index, kind) => {
                "no enemy of that kind comes in this level; choose the prefab of one that does"
            }
            When::IsHit { .. } if !has_place() => {
                "there is nothing to hit; give the node a Collider, or link one that has"
            }
            When::PickupTaken { .. } if !has_place() => {
                "there is no such pickup to take; place one, or have an action spawn it"
            }
            When::CounterReaches { number, .. } => {
                return self.obstacle_to_reaching(trigger, number);
            }
            _ if when.visitors().is_some() && !has_zone() => {
                "it watches no zone that anyone can be in; link a Collider that has Is Sensor ticked, is switched on and touches the floor"
            }
            _ => return None,
        };
        Some(problem.into())
    }

    fn can_reach_actors(&self, zone: usize) -> bool {
        let part = &self.plan.parts[zone];
        self.can_be_live(zone)
            && (part.can_move || part.zone.is_some_and(|volume| volume.reaches_actors()))
    }

    /// An enemy that has no node cannot be seen from here, so a game with such enemies may have any kind.
    fn may_be_enemy(&self, trigger: usize, kind: &ModelResource) -> bool {
        let plan = self.plan;
        let mut actors = plan.actors.iter().map(|actor| &plan.parts[*actor]);
        let have_nodes = self.game.features.contains(&Feature::WaitingEnemies)
            && actors.any(|actor| actor.side == Some(Side::Enemies));
        let is_spawned_by_logic = plan.pool(kind).is_some_and(|pool| pool.roots.is_some());
        !is_spawned_by_logic && (!have_nodes || !places_for(plan, trigger).is_empty())
    }

    fn obstacle_to_reaching(&self, trigger: &PlannedTrigger, number: i32) -> Option<String> {
        let counter = self.plan.parts[trigger.subject].counter?;
        let name = &self.plan.counters[counter].name;
        let (least, most) = self.ranges[counter];
        if least == most {
            Some(format!(
                "nothing changes the counter `{name}`; add an Add To Counter somewhere"
            ))
        } else if i64::from(number) > most {
            Some(format!(
                "the counter `{name}` can come to {most} at most; lower the Number, or add more to it"
            ))
        } else if i64::from(number) < least {
            Some(format!(
                "the counter `{name}` never falls below {least}; raise the Number, or take more from it"
            ))
        } else {
            None
        }
    }

    fn can_hold(&self, condition: &Condition, owner: usize) -> bool {
        match *condition {
            Condition::Counter {
                counter,
                is,
                number,
            } => {
                let counter = self.plan.counter(counter, owner);
                counter.is_none_or(|counter| can_compare(self.ranges[counter], is, number))
            }
            Condition::Wave { is, number } => {
                can_compare((0, self.game.last_wave.into()), is, number)
            }
            Condition::Chance { chance } => chance > 0.0,
            Condition::IsOn { node } => self.can_be_live(self.plan.part_or(node, owner)),
            Condition::SetOffBy { enemy } => {
                let mut parts = self
                    .plan
                    .branch(self.plan.part_or(enemy, owner))
                    .into_iter();
                parts.any(|part| self.plan.parts[part].side.is_some())
            }
            Condition::TwoCounters { .. } | Condition::IsOff { .. } => true,
        }
    }

    fn counter_ranges(&self) -> Vec<(i64, i64)> {
        let plan = self.plan;
        // A counter's range is that of the numbers that it is set to, widened by all that is added.
        let mut sets = Vec::new();
        for counter in &plan.counters {
            let start = i64::from(*counter.script.start);
            sets.push((start, start));
        }
        let mut sums = vec![(0_i64, 0_i64); plan.counters.len()];

        for &list in &self.lists {
            let owner = plan.lists[list].part;
            for action in &plan.lists[list].actions {
                if let Deed::SetCounter { counter, number } = action.what
                    && let Some(counter) = plan.counter(counter, owner)
                {
                    let (least, most) = sets[counter];
                    sets[counter] = (least.min(number.into()), most.max(number.into()));
                }
                if let Deed::AddToCounter { counter, amount } = action.what
                    && let Some(counter) = plan.counter(counter, owner)
                {
                    let total = self.most_times(list).saturating_mul(amount.into());
                    sums[counter].0 += total.clamp(-ENDLESS, 0);
                    sums[counter].1 += total.clamp(0, ENDLESS);
                }
            }
        }

        let mut ranges = Vec::new();
        for (index, counter) in plan.counters.iter().enumerate() {
            let mut least = sets[index].0;
            if *counter.script.counts_down {
                least = least.min(0);
            }
            ranges.push((least + sums[index].0, sets[index].1 + sums[index].1));
        }
        ranges
    }

    /// How often a list can be set off in one round.
    fn most_times(&self, list: usize) -> i64 {
        let plan = self.plan;
        let owner = plan.lists[list].part;
        let part = &plan.parts[owner];
        if part.is_pooled {
            return ENDLESS;
        }
        if part
            .pickups
            .iter()
            .any(|pickup| plan.pickups[*pickup].list == list)
        {
            return self.most_takings(owner);
        }
        let Some(&index) = part
            .triggers
            .iter()
            .find(|trigger| plan.triggers[**trigger].list == list)
        else {
            return ENDLESS;
        };

        let script = &plan.triggers[index].script;
        let limit = if *script.limit == 0 {
            ENDLESS
        } else {
            (*script.limit).into()
        };
        if matches!(*script.when, When::PickupTaken { .. }) && !self.fired.contains(&owner) {
            let pickups = places_for(plan, index).into_iter();
            return limit.min(pickups.map(|(part, _)| self.most_takings(part)).sum());
        }
        limit
    }

    fn most_takings(&self, part: usize) -> i64 {
        let planned = &self.plan.parts[part];
        let mut pickups = planned
            .pickups
            .iter()
            .map(|pickup| &self.plan.pickups[*pickup]);
        let comes_back = pickups.any(|pickup| *pickup.script.comes_back_after > 0.0);
        if comes_back || planned.is_pooled || self.switched_on.contains(&part) {
            ENDLESS
        } else {
            1
        }
    }
}

/// Whether any number in a range compares with another as asked.
fn can_compare((least, most): (i64, i64), is: Comparison, number: i32) -> bool {
    let number = i64::from(number);
    let nearest = number.max(least).min(most);
    [least, nearest, most]
        .into_iter()
        .any(|value| is.holds(value, number))
}
