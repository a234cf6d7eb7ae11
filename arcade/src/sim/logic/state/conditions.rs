//! What stands between a trigger and its firing: its Limit, and its Only If.

use super::LogicState;
use crate::{
    prelude::*,
    sim::logic::{Condition, plan::Plan},
};

impl LogicState {
    /// Whether a trigger has fired as often as it may.
    pub fn is_spent(&self, plan: &Plan, trigger: usize) -> bool {
        let limit = *plan.triggers[trigger].script.limit;
        limit > 0 && self.triggers[trigger].firings >= limit
    }

    /// Whether a condition holds now. One that depends on the firing itself counts as holding.
    pub fn holds(&self, plan: &Plan, condition: &Condition, owner: usize) -> bool {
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
            Condition::IsOn { node } => self.parts[plan.part_or(node, owner)].is_live,
            Condition::IsOff { node } => !self.parts[plan.part_or(node, owner)].is_live,
        }
    }
}
