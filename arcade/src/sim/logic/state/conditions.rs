//! What stands between a trigger and its firing: its Limit, and its Only If.

use super::LogicState;
use crate::{
    prelude::*,
    sim::logic::{Condition, Who, plan::Plan},
};

impl LogicState {
    /// Whether a trigger has fired as often as it may.
    pub fn is_spent(&self, plan: &Plan, trigger: usize) -> bool {
        let limit = *plan.triggers[trigger].script.limit;
        limit > 0 && self.triggers[trigger].firings >= limit
    }

    /// Whether a condition holds now. One that depends on the firing itself counts as holding.
    pub fn holds(&self, plan: &Plan, condition: &Condition, owner: usize) -> bool {
        self.holds_for(plan, condition, owner, None)
    }

    /// The same, as someone sets its trigger off. A node on the player is then that player's own. With no
    /// player to go by, it is on if anyone's is.
    pub fn holds_for(
        &self,
        plan: &Plan,
        condition: &Condition,
        owner: usize,
        by: Option<Who>,
    ) -> bool {
        let is_on = |link: Handle<Node>| {
            let meant = plan.meant_by(link, owner, by);
            meant.into_iter().any(|part| self.parts[part].is_live)
        };
        let value_of = |link: Handle<Node>| {
            let counter = plan.counter(link, owner);
            counter.map_or(0, |counter| i64::from(self.counters[counter].value))
        };
        match *condition {
            Condition::Counter {
                counter,
                is,
                number,
            } => is.holds(value_of(counter), number.into()),
            Condition::TwoCounters { counter, is, other } => {
                is.holds(value_of(counter), value_of(other))
            }
            Condition::Wave { is, number } => is.holds(self.wave.into(), number.into()),
            Condition::Chance { .. } | Condition::SetOffBy { .. } => true,
            Condition::IsOn { node } => is_on(node),
            Condition::IsOff { node } => !is_on(node),
        }
    }
}
