//! Switches, moves and resets parts. Whatever befalls a part befalls all that is below it.

use super::{CounterState, Glide, LogicState, TriggerState};
use crate::{
    prelude::*,
    sim::{
        Volume, geometry,
        logic::{When, Who, plan::Plan},
    },
};

impl LogicState {
    /// Where a part stands now.
    #[inline]
    pub fn position(&self, plan: &Plan, part: usize) -> Vec3 {
        plan.parts[part].position + self.parts[part].shift
    }

    /// The ground that a part stands on now.
    #[inline]
    pub fn ground(&self, plan: &Plan, part: usize) -> Vec2 {
        geometry::on_ground(self.position(plan, part))
    }

    /// Where a zone is now, unless it is off or out of the actors' reach.
    #[inline]
    pub fn zone(&self, plan: &Plan, part: usize) -> Option<Volume> {
        let state = &self.parts[part];
        let volume = plan.parts[part].zone?.shifted(state.shift);
        (state.is_live && volume.reaches_actors()).then_some(volume)
    }

    pub fn switch(&mut self, plan: &Plan, part: usize, is_on: bool) {
        self.returns.remove(&part);
        self.parts[part].is_on = is_on;
        self.refresh(plan, part);
    }

    /// Says who is on an actor's node. A new enemy there starts afresh.
    pub fn set_actor(&mut self, plan: &Plan, part: usize, actor: Option<Who>) {
        self.parts[part].actor = None;
        self.refresh(plan, part);
        if actor.is_some() && plan.parts[part].is_pooled {
            self.reset(plan, part);
        }
        self.parts[part].actor = actor;
        self.refresh(plan, part);
    }

    /// Puts a part, and all that is on and below it, back as it was before the run started.
    pub fn reset(&mut self, plan: &Plan, top: usize) {
        // What was still to befall the last copy here is not for the next.
        let befalls_it = |action| {
            plan.changed_by(action)
                .is_some_and(|part| plan.is_within(part, top))
        };
        for errands in self.waiting.values_mut() {
            errands.retain(|errand| !befalls_it(errand.action));
        }

        for part in plan.branch(top) {
            let planned = &plan.parts[part];
            self.glides.remove(&part);
            self.returns.remove(&part);

            let state = &mut self.parts[part];
            state.is_on = planned.is_on;
            state.is_live = false;
            state.actor = None;
            state.own_shift = Vec3::zeros();

            for &trigger in &planned.triggers {
                self.set_alarm(trigger, None);
                let all_firings = self.triggers[trigger].all_firings;
                let fired_at = self.triggers[trigger].fired_at;
                self.triggers[trigger] = TriggerState {
                    all_firings,
                    fired_at,
                    ..TriggerState::default()
                };
            }
            if let Some(counter) = planned.counter {
                let value = *plan.counters[counter].script.start;
                self.counters[counter] = CounterState { value, ticks: 0 };
            }
        }
        self.jump(plan, top, Vec3::zeros());
        self.refresh(plan, top);
    }

    /// Works out anew whether a part is live, and starts or stops the timers of those that have changed.
    fn refresh(&mut self, plan: &Plan, part: usize) {
        let planned = &plan.parts[part];
        let is_parent_live = planned
            .parent
            .is_none_or(|parent| self.parts[parent].is_live);
        let state = &mut self.parts[part];
        let is_there = planned.side.is_none() || state.actor.is_some();
        let is_live = state.is_on && is_there && is_parent_live;
        if state.is_live == is_live {
            return;
        }
        state.is_live = is_live;

        for &trigger in &planned.triggers {
            let wait = match *plan.triggers[trigger].script.when {
                When::Starts => 0.0,
                When::After { seconds } => seconds,
                When::Every { first_after, .. } => first_after,
                _ => continue,
            };
            self.set_alarm(trigger, is_live.then_some(self.after(wait)));
        }
        for &child in &planned.children {
            self.refresh(plan, child);
        }
    }

    pub fn set_alarm(&mut self, trigger: usize, time: Option<u32>) {
        if let Some(old) = std::mem::replace(&mut self.triggers[trigger].alarm, time) {
            self.alarms.remove(&(old, trigger));
        }
        if let Some(time) = time {
            self.alarms.insert((time, trigger));
        }
    }

    /// The `own_shift` that would put a part at this place.
    pub fn shift_towards(&self, plan: &Plan, part: usize, place: Vec3) -> Vec3 {
        place - plan.parts[part].position - self.parents_shift(plan, part)
    }

    /// Moves a part in one step, which the view shows as motion.
    #[inline]
    pub fn shift(&mut self, plan: &Plan, part: usize, own_shift: Vec3) {
        self.parts[part].own_shift = own_shift;
        self.carry(plan, part);
    }

    /// Puts a part somewhere else, with no motion in between.
    pub fn jump(&mut self, plan: &Plan, top: usize, own_shift: Vec3) {
        self.glides.remove(&top);
        self.shift(plan, top, own_shift);
        for part in plan.branch(top) {
            self.parts[part].earlier_shift = self.parts[part].shift;
        }
    }

    /// Moves each gliding part on by a tick.
    pub fn glide(&mut self, plan: &Plan) {
        let mut glides = std::mem::take(&mut self.glides);
        glides.retain(|&part, glide: &mut Glide| {
            glide.ticks_done = glide.ticks_done.saturating_add(1);
            let share = glide.ticks_done as f32 / glide.ticks.max(1) as f32;
            self.shift(plan, part, glide.from.lerp(&glide.to, share));
            glide.ticks_done < glide.ticks
        });
        self.glides = glides;
    }

    fn carry(&mut self, plan: &Plan, part: usize) {
        let parents_shift = self.parents_shift(plan, part);
        let state = &mut self.parts[part];
        if state.moved_at != self.now {
            state.moved_at = self.now;
            state.earlier_shift = state.shift;
        }
        state.shift = parents_shift + state.own_shift;
        for &child in &plan.parts[part].children {
            self.carry(plan, child);
        }
    }

    #[inline]
    fn parents_shift(&self, plan: &Plan, part: usize) -> Vec3 {
        let parent = plan.parts[part].parent;
        parent.map_or(Vec3::zeros(), |parent| self.parts[parent].shift)
    }
}
