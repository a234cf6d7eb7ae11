//! The faults in a level's logic that stop it from loading: links that lead to the wrong thing.
//!
//! A required link that is unset is found for every script alike, by the `Validator`. What merely can
//! never happen is only a warning.

use super::{Action, Counter, Deed, Pickup, Trigger, When};
use crate::prelude::*;

impl Validate for Trigger {
    fn validate(&self, validator: &mut Validator) {
        if let When::CounterReaches { counter, .. } = *self.when {
            require_script::<Counter>(counter, "when.counter", "Counter", validator);
        }
        for (row, condition) in self.only_if.iter().enumerate() {
            for counter in condition
                .counters()
                .into_iter()
                .filter(|link| link.is_some())
            {
                require_script::<Counter>(
                    counter,
                    &format!("only_if[{row}]"),
                    "Counter",
                    validator,
                );
            }
        }
        validate_actions(&self.actions, "actions", validator);
    }
}

impl Validate for Pickup {
    fn validate(&self, validator: &mut Validator) {
        validate_actions(&self.actions, "actions", validator);
    }
}

impl Validate for Counter {
    fn validate(&self, validator: &mut Validator) {
        let is_alone = validator.node.try_get_scripts::<Self>().count() == 1;
        let problem = "a node can have only one Counter; give the other a node of its own";
        validator.require(is_alone, "name", problem);
    }
}

/// Reports the faults in a list of actions, which is the field `name` of the script that is being checked.
pub fn validate_actions(actions: &[Action], name: &str, validator: &mut Validator) {
    for (row, action) in actions.iter().enumerate() {
        let field = |own: &str| format!("{name}[{row}].what.{own}");
        match &action.what {
            Deed::AddToCounter { counter, .. } | Deed::SetCounter { counter, .. } => {
                require_script::<Counter>(*counter, &field("counter"), "Counter", validator);
            }
            Deed::Fire { trigger } if trigger.is_some() => {
                require_script::<Trigger>(*trigger, &field("trigger"), "Trigger", validator);
            }
            Deed::Drop { one_of, .. } => {
                let has_weight = one_of.iter().any(|prize| prize.weight > 0.0);
                let problem = "there is nothing to drop; add a row with a prefab and a weight";
                validator.require(has_weight, &field("one_of"), problem);
            }
            _ => {}
        }
    }
}

/// Requires a script on a linked node, or with the link unset, on the node that is being checked.
fn require_script<T: ScriptTrait>(
    link: Handle<Node>,
    field: &str,
    script: &str,
    validator: &mut Validator,
) {
    if link.is_some() {
        validator.link::<T>(field, link, script);
    } else if !validator.node.has_script::<T>() {
        validator.add(
            field,
            format!("no node is linked; link one that has a {script} script"),
        );
    }
}
