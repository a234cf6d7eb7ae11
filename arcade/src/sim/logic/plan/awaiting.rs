//! Which deaths and which pickups a trigger waits for.

use super::Plan;
use crate::{
    prelude::*,
    sim::logic::{Side, When},
};

impl Plan {
    /// Whether a trigger waits for the death of an enemy that is this part, or else of this kind.
    pub fn awaits_death(&self, trigger: usize, part: Option<usize>, kind: Option<u64>) -> bool {
        let trigger = &self.triggers[trigger];
        let part = part.filter(|part| self.parts[*part].side == Some(Side::Enemies));
        let kind = kind.or_else(|| self.parts[part?].kind);
        match &*trigger.script.when {
            When::AnyEnemyDies { kind: wanted } => is_of_kind(kind, wanted),
            When::ThisEnemyDies { .. } => {
                part.is_some_and(|part| self.is_within(part, trigger.subject))
            }
            _ => false,
        }
    }

    /// Whether a trigger waits for the pickup on this part to be taken.
    pub fn awaits_pickup(&self, trigger: usize, part: usize) -> bool {
        let trigger = &self.triggers[trigger];
        let When::PickupTaken { kind, pickup } = &*trigger.script.when else {
            return false;
        };
        let is_in_place = pickup.is_none() || self.is_within(part, trigger.subject);
        is_in_place
            && self
                .upwards(part)
                .any(|above| is_of_kind(self.parts[above].kind, kind))
    }
}

fn is_of_kind(kind: Option<u64>, wanted: &Option<ModelResource>) -> bool {
    wanted
        .as_ref()
        .is_none_or(|prefab| Some(prefab.key()) == kind)
}
