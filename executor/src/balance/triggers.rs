//! Counts how often a level's triggers fire.

use arcade::Run;
use serde::{Deserialize, Serialize};

/// The triggers that have one node name and one When, as the instances of a prefab do.
#[derive(Clone, Serialize, Deserialize)]
pub struct TriggerTally {
    pub node: String,
    pub when: String,
    /// How many such triggers the level has.
    pub copies: u32,
    /// Their firings, in all the runs together.
    pub firings: u64,
    /// The runs in which any of them fired.
    pub runs_fired: u32,
}

/// The tallies of one run, in the order of the level's tree.
pub fn of_run(run: &Run) -> Vec<TriggerTally> {
    let mut tallies: Vec<TriggerTally> = Vec::new();
    for trigger in run.logic().iter().flat_map(|logic| logic.triggers()) {
        let is_alike =
            |tally: &TriggerTally| tally.node == trigger.node_name && tally.when == trigger.when;
        let place = tallies.iter().position(is_alike).unwrap_or(tallies.len());
        if place == tallies.len() {
            tallies.push(TriggerTally {
                node: trigger.node_name.into(),
                when: trigger.when.into(),
                copies: 0,
                firings: 0,
                runs_fired: 0,
            });
        }

        let tally = &mut tallies[place];
        tally.copies += 1;
        tally.firings += u64::from(trigger.firings);
        tally.runs_fired = u32::from(tally.firings > 0);
    }
    tallies
}

/// Adds up the tallies of several runs of one level.
pub fn sum<'a>(mut runs: impl Iterator<Item = &'a Vec<TriggerTally>>) -> Vec<TriggerTally> {
    let mut totals = runs.next().cloned().unwrap_or_default();
    for run in runs {
        for (total, tally) in totals.iter_mut().zip(run) {
            total.firings += tally.firings;
            total.runs_fired += tally.runs_fired;
        }
    }
    totals
}
