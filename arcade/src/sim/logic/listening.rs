//! The second half of the logic's tick: the triggers hear what has happened, and those that fire queue
//! their actions for a later tick.

use std::collections::BTreeSet;

use super::{
    Body, Condition, Counter, Happening, When, Who,
    plan::{Plan, Topic},
    state::{ActionId, Cause, Errand, LogicState, Visit},
};
use crate::{
    prelude::*,
    sim::{geometry, ticks},
};

/// While this many actions wait for their time, no more are set off.
pub const MOST_WAITING: usize = 20_000;

/// What an action has done that may set a trigger off.
#[derive(Clone, Copy, Debug)]
pub enum News {
    Fired {
        part: usize,
        cause: Cause,
    },
    Counted {
        counter: usize,
        from: i32,
        to: i32,
        by: Option<Who>,
    },
}

/// All that listening reads and changes.
pub struct Listening<'a> {
    pub plan: &'a Plan,
    pub state: &'a mut LogicState,
    /// The players, and then the enemies if the plan watches them.
    pub bodies: &'a [Body],
    /// How many actions are waiting. It is counted when it is first needed.
    pub waiting: Option<usize>,
}

impl Listening<'_> {
    pub fn tick(&mut self, wave: u32, happenings: &[Happening], news: &[News]) {
        self.follow_actors();
        self.hear_wave(wave);
        self.hear_alarms();
        self.hear_visits();
        self.offer_pickups();
        for happening in happenings {
            self.hear_happening(*happening);
        }
        self.hear_news(news);
        // The dead go last, so that the triggers on them have heard of their death.
        self.drop_absent_actors();
    }

    fn follow_actors(&mut self) {
        let plan = self.plan;
        for body in self.bodies {
            let Some(part) = plan.part(body.node) else {
                continue;
            };
            if self.state.parts[part].actor != Some(body.who) {
                self.state.set_actor(plan, part, Some(body.who));
            }
            self.state.parts[part].seen_at = self.state.now;
            let place = geometry::to_world(body.position, plan.parts[part].position.y);
            let own_shift = self.state.shift_towards(plan, part, place);
            self.state.shift(plan, part, own_shift);
        }
    }

    fn drop_absent_actors(&mut self) {
        for &part in &self.plan.actors {
            let state = &self.state.parts[part];
            if state.actor.is_some() && state.seen_at != self.state.now {
                self.state.set_actor(self.plan, part, None);
            }
        }
    }

    fn hear_wave(&mut self, wave: u32) {
        if std::mem::replace(&mut self.state.wave, wave) == wave {
            return;
        }
        for &trigger in self.plan.listening_for(Topic::Waves) {
            if let When::WaveStarts { wave: wanted } = *self.plan.triggers[trigger].script.when
                && (wanted == 0 || wanted == wave)
            {
                self.fire_in_place(trigger, None);
            }
        }
    }

    fn hear_alarms(&mut self) {
        while let Some(&(time, trigger)) = self.state.alarms.first()
            && time <= self.state.now
        {
            self.state.alarms.pop_first();
            self.state.triggers[trigger].alarm = None;
            if let When::Every { seconds, .. } = *self.plan.triggers[trigger].script.when
                && let Some(next) = self.state.now.checked_add(ticks(seconds).max(1))
            {
                self.state.set_alarm(trigger, Some(next));
            }
            self.fire_in_place(trigger, None);
        }
    }

    /// Compares who is where with the tick before.
    fn hear_visits(&mut self) {
        let mut visits = self.visits_now();
        let earlier = std::mem::take(&mut self.state.visits);

        for old in &earlier {
            let has_left = visits.binary_search_by_key(&old.key(), Visit::key).is_err();
            if has_left {
                self.hear_leaving(old);
            }
        }
        for visit in &mut visits {
            if let Ok(place) = earlier.binary_search_by_key(&visit.key(), Visit::key) {
                visit.since = earlier[place].since;
            }
        }
        for together in visits.chunk_by(|one, other| one.trigger == other.trigger) {
            match *self.plan.triggers[together[0].trigger].script.when {
                When::LeavesZone { .. } => {}
                When::AtDistance { .. } => self.hear_passing(together, &earlier),
                When::StaysInZone { every, .. } => self.hear_stays(together, Some(every)),
                _ => self.hear_stays(together, None),
            }
        }
        self.state.visits = visits;
    }

    /// Fires a trigger for each visitor as they come, and again `every` so many seconds if that is given.
    fn hear_stays(&mut self, visits: &[Visit], every: Option<f32>) {
        for visit in visits {
            let stay = self.state.now.saturating_sub(visit.since);
            let is_due = match every {
                Some(seconds) => stay.is_multiple_of(ticks(seconds).max(1)),
                None => stay == 0,
            };
            if is_due {
                self.fire(visit.trigger, visit.cause());
            }
        }
    }

    /// A distance is passed once, however many pass it, and whoever joins or is revived beyond it. If
    /// several pass it together, it is for all of them.
    fn hear_passing(&mut self, visits: &[Visit], earlier: &[Visit]) {
        let first = visits[0];
        let was_passed = earlier.binary_search_by_key(&first.trigger, |visit| visit.trigger);
        if was_passed.is_ok() {
            return;
        }
        let mut cause = first.cause();
        if visits.len() > 1 {
            cause.by = None;
        }
        self.fire(first.trigger, cause);
    }

    fn hear_leaving(&mut self, visit: &Visit) {
        let trigger = &self.plan.triggers[visit.trigger];
        // A trigger that has been switched off together with its zone still sees its visitors out.
        let is_zone_off = !self.state.parts[trigger.subject].is_live;
        if let When::LeavesZone { .. } = *trigger.script.when
            && (is_zone_off || self.is_live(visit.trigger))
        {
            self.fire_whether_on_or_off(visit.trigger, visit.cause());
        }
    }

    /// Each actor that is now where, or as, a live trigger waits for it to be.
    fn visits_now(&self) -> Vec<Visit> {
        let plan = self.plan;
        let state = &*self.state;
        let mut visits = Vec::new();
        let mut add = |trigger: usize, body: &Body| {
            visits.push(Visit {
                trigger,
                who: body.who,
                since: state.now,
                at: body.position,
            });
        };

        for body in self.bodies {
            for watch in plan.zones.fixed_near(body.position) {
                if watch.bounds.contain(body.position)
                    && watch.who.includes(body.who)
                    && let Some(volume) = state.zone(plan, watch.zone)
                    && volume.footprint.contains(body.position)
                {
                    add(watch.trigger, body);
                }
            }
        }
        for watch in &plan.zones.moving {
            let Some(volume) = state.zone(plan, watch.zone) else {
                continue;
            };
            let shift = geometry::on_ground(state.parts[watch.zone].shift);
            let wearer = plan.parts[watch.zone]
                .carrier
                .and_then(|part| state.parts[part].actor);
            for body in self.bodies {
                // Nobody sets off a zone that they carry themselves, or that a friend carries.
                if watch.bounds.contain(body.position - shift)
                    && watch.who.includes(body.who)
                    && volume.footprint.contains(body.position)
                    && wearer != Some(body.who)
                    && !plan.is_on_a_friend_of(watch.zone, body.who)
                {
                    add(watch.trigger, body);
                }
            }
        }
        for &trigger in plan.listening_for(Topic::Bodies) {
            if self.is_live(trigger) {
                for body in self
                    .bodies
                    .iter()
                    .filter(|body| self.is_as_awaited(trigger, body))
                {
                    add(trigger, body);
                }
            }
        }

        visits.retain(|visit| {
            self.is_live(visit.trigger) && !self.ignores(visit.trigger, Some(visit.who))
        });
        visits.sort_by_key(Visit::key);
        visits.dedup_by_key(|visit| visit.key());
        visits
    }

    fn is_as_awaited(&self, trigger: usize, body: &Body) -> bool {
        let trigger = &self.plan.triggers[trigger];
        match (&*trigger.script.when, body.who) {
            (When::AtDistance { units }, Who::Player(_)) => body.position.y >= *units,
            (When::PlayerHpFalls { below }, Who::Player(_)) => body.health < *below,
            (When::EnemyHpFalls { below, .. }, Who::Enemy(_)) => {
                body.health < *below && self.is_node_within(body.node, trigger.subject)
            }
            _ => false,
        }
    }

    fn offer_pickups(&mut self) {
        let plan = self.plan;
        let players = self
            .bodies
            .iter()
            .take_while(|body| matches!(body.who, Who::Player(_)));
        for pickup in &plan.pickups {
            if !self.state.parts[pickup.part].is_live {
                continue;
            }
            let at = self.state.ground(plan, pickup.part);
            let distance = |body: &Body| (body.position - at).norm();
            let touches = |body: &&Body| distance(body) <= *pickup.script.reach + body.radius;
            let touching = players.clone().filter(touches);
            let nearest = touching.min_by(|one, other| distance(one).total_cmp(&distance(other)));
            if let Some(taker) = nearest {
                self.take(
                    pickup.part,
                    Cause {
                        by: Some(taker.who),
                        at,
                    },
                );
            }
        }
    }

    fn take(&mut self, part: usize, cause: Cause) {
        let plan = self.plan;
        let mut comes_back_after = 0.0_f32;
        for &pickup in &plan.parts[part].pickups {
            let pickup = &plan.pickups[pickup];
            comes_back_after = comes_back_after.max(*pickup.script.comes_back_after);
            self.set_off(pickup.list, cause);
        }
        for &trigger in plan.listening_for(Topic::Pickups) {
            if plan.awaits_pickup(trigger, part) {
                self.fire(trigger, cause);
            }
        }

        self.state.switch(plan, part, false);
        if comes_back_after > 0.0 {
            self.state
                .returns
                .insert(part, self.state.after(comes_back_after));
        }
    }

    fn hear_happening(&mut self, happening: Happening) {
        let plan = self.plan;
        match happening {
            Happening::WaveCleared(wave) => {
                for &trigger in plan.listening_for(Topic::Waves) {
                    if let When::WaveCleared { wave: wanted } = *plan.triggers[trigger].script.when
                        && (wanted == 0 || wanted == wave)
                    {
                        self.fire_in_place(trigger, None);
                    }
                }
            }
            Happening::Died { node, kind, at, by } => {
                let part = plan.part(node);
                for &trigger in plan.listening_for(Topic::Deaths) {
                    if plan.awaits_death(trigger, part, kind) {
                        self.fire(trigger, Cause { by, at });
                    }
                }
            }
            Happening::Hit { node, by } => {
                for &trigger in plan.listening_for(Topic::Hits) {
                    let subject = plan.triggers[trigger].subject;
                    if self.is_node_within(node, subject) {
                        let at = self.state.ground(plan, plan.part_or(node, subject));
                        self.fire(trigger, Cause { by: Some(by), at });
                    }
                }
            }
            Happening::SetOff { node, list, by, at } => {
                if let Some(part) = plan.part(node)
                    && let Some(&list) = plan.parts[part].actor_lists.get(list)
                {
                    self.set_off(list, Cause { by: Some(by), at });
                }
            }
        }
    }

    fn hear_news(&mut self, news: &[News]) {
        let plan = self.plan;
        // One actor fires a trigger at most once in a tick, or a loop with two ways round would double.
        let mut fired = BTreeSet::new();
        for &item in news {
            match item {
                News::Fired { part, cause } => {
                    if fired.insert((part, cause.by)) {
                        for &trigger in &plan.parts[part].triggers {
                            self.fire(trigger, cause);
                        }
                    }
                }
                News::Counted {
                    counter,
                    from,
                    to,
                    by,
                } => {
                    let script = &plan.counters[counter].script;
                    for &trigger in plan.listening_for(Topic::Counter(counter)) {
                        if let When::CounterReaches { number, .. } =
                            *plan.triggers[trigger].script.when
                            && reaches(number, script, from, to)
                        {
                            self.fire_in_place(trigger, by);
                        }
                    }
                }
            }
        }
    }

    fn is_node_within(&self, node: Handle<Node>, top: usize) -> bool {
        self.plan
            .part(node)
            .is_some_and(|part| self.plan.is_within(part, top))
    }

    fn is_actor_within(&self, who: Option<Who>, top: usize) -> bool {
        let is_its_part = |part: &usize| self.state.parts[*part].actor == who;
        who.is_some() && self.plan.branch(top).iter().any(is_its_part)
    }

    fn is_live(&self, trigger: usize) -> bool {
        self.state.parts[self.plan.triggers[trigger].part].is_live
    }

    /// Each player has a copy of a trigger that is on the player, and so that hears nothing of the others.
    fn ignores(&self, trigger: usize, by: Option<Who>) -> bool {
        let part = self.plan.triggers[trigger].part;
        by.is_some_and(|who| self.plan.is_on_a_friend_of(part, who))
    }

    /// Fires a trigger for something that has no place of its own, such as the time.
    fn fire_in_place(&mut self, trigger: usize, by: Option<Who>) {
        let at = self
            .state
            .ground(self.plan, self.plan.triggers[trigger].part);
        self.fire(trigger, Cause { by, at });
    }

    fn fire(&mut self, trigger: usize, cause: Cause) {
        if self.is_live(trigger) && !self.ignores(trigger, cause.by) {
            self.fire_whether_on_or_off(trigger, cause);
        }
    }

    /// Fires a trigger, unless it is spent or cooling down, or its Only If fails.
    fn fire_whether_on_or_off(&mut self, index: usize, cause: Cause) {
        let trigger = &self.plan.triggers[index];
        let state = self.state.triggers[index];
        let rested = self.state.now.saturating_sub(state.fired_at);
        let is_cooling = state.firings > 0 && rested < ticks(*trigger.script.cooldown);
        if self.state.is_spent(self.plan, index) || is_cooling {
            return;
        }
        for condition in trigger.script.only_if.iter() {
            let holds = match condition {
                Condition::Chance { chance } => self.state.random.chance(*chance),
                Condition::SetOffBy { enemy } => {
                    self.is_actor_within(cause.by, self.plan.part_or(*enemy, trigger.part))
                }
                _ => self
                    .state
                    .holds_for(self.plan, condition, trigger.part, cause.by),
            };
            if !holds {
                return;
            }
        }

        let state = &mut self.state.triggers[index];
        state.firings = state.firings.saturating_add(1);
        state.all_firings = state.all_firings.saturating_add(1);
        state.fired_at = self.state.now;
        self.set_off(trigger.list, cause);
    }

    /// Queues a list's actions.
    fn set_off(&mut self, list: usize, cause: Cause) {
        let actions = &self.plan.lists[list].actions;
        let state = &mut *self.state;
        let waiting = self
            .waiting
            .get_or_insert_with(|| state.waiting.values().map(Vec::len).sum());
        if *waiting + actions.len() > MOST_WAITING {
            state.overflows = state.overflows.saturating_add(1);
            return;
        }
        *waiting += actions.len();

        for (row, action) in actions.iter().enumerate() {
            let time = state.after(action.delay).saturating_add(1);
            let action = ActionId { list, row };
            state
                .waiting
                .entry(time)
                .or_default()
                .push(Errand { action, cause });
        }
    }
}

/// Whether a counter reaches a number as it goes from one value to another. A clock does so only on
/// its way down. Any other does by landing on the number, or by passing it on the way from its start.
fn reaches(number: i32, counter: &Counter, from: i32, to: i32) -> bool {
    let rises_to_it = from < number && number <= to;
    let falls_to_it = from > number && number >= to;
    if *counter.counts_down {
        return falls_to_it;
    }
    let start = *counter.start;
    to == number || (rises_to_it && number >= start) || (falls_to_it && number <= start)
}
