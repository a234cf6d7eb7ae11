//! A designer's view into a level's logic: its counters, and the triggers that have fired last.
//!
//! Only a run that the editor has started has it.

use crate::{input::Key, kit::prelude::*, sim::logic::Logic};

/// The key that opens and closes it.
const KEY: &str = "F3";
const MOST_COUNTERS: usize = 12;
const MOST_FIRINGS: usize = 8;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum InspectorState {
    /// The run is a player's.
    #[default]
    Absent,
    Closed,
    Open,
}

impl InspectorState {
    /// Opens or closes it if this is its key, and says whether it did.
    pub fn take_key(&mut self, key: &Key) -> bool {
        if *self == Self::Absent || !key.is(&[KEY], &[]) {
            return false;
        }
        *self = if *self == Self::Open {
            Self::Closed
        } else {
            Self::Open
        };
        true
    }
}

/// None of these shows unless the editor has started the run. Any of them may name the {key}.
#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct InspectorLinks {
    /// Shown while the inspector is closed.
    hint: Widgets,
    /// Shown while it is open.
    panel: Widgets,
    /// Repeated for each {counter#}, with its {number#}.
    counter: Widgets,
    /// Shown if there was no room for {more} counters.
    more: Widgets,
    /// Repeated for each {trigger#} that has fired lately, with its {when#}, its {count#} and how many seconds {ago#}.
    firing: Widgets,
    /// Shown until a trigger has fired.
    no_firing: Widgets,
    /// Shown once {overflows} firings or actions have been lost, because there were too many at once.
    overflows: Widgets,
}

impl InspectorLinks {
    pub fn fill(&self, screen: &mut Screen, logic: Option<&Logic>, state: InspectorState) {
        let inspected = logic.filter(|_| state == InspectorState::Open);
        screen.set("key", KEY);
        screen.show(
            &self.hint,
            logic.is_some() && state == InspectorState::Closed,
        );
        screen.show(&self.panel, inspected.is_some());
        let Some(logic) = inspected else {
            return;
        };

        self.fill_counters(screen, logic);
        self.fill_firings(screen, logic);
        screen.show(&self.overflows, logic.overflows() > 0);
        screen.set("overflows", logic.overflows());
    }

    fn fill_counters(&self, screen: &mut Screen, logic: &Logic) {
        let count = logic.counters().count();
        screen.rows(&self.counter, count.min(MOST_COUNTERS));
        for (row, counter) in logic.counters().take(MOST_COUNTERS).enumerate() {
            screen.set_in_row("counter", row, counter.name);
            screen.set_in_row("number", row, counter.value);
        }
        screen.show(&self.more, count > MOST_COUNTERS);
        screen.set("more", count.saturating_sub(MOST_COUNTERS));
    }

    /// The latest comes first.
    fn fill_firings(&self, screen: &mut Screen, logic: &Logic) {
        let mut fired: Vec<_> = logic
            .triggers()
            .filter_map(|trigger| Some((trigger.ticks_ago?, trigger)))
            .collect();
        fired.sort_by_key(|(ticks_ago, _)| *ticks_ago);
        fired.truncate(MOST_FIRINGS);

        screen.show(&self.no_firing, fired.is_empty());
        screen.rows(&self.firing, fired.len());
        for (row, (ticks_ago, trigger)) in fired.into_iter().enumerate() {
            screen.set_in_row("trigger", row, trigger.node_name);
            screen.set_in_row("when", row, trigger.when);
            screen.set_in_row("count", row, trigger.firings);
            screen.set_in_row("ago", row, whole_seconds(ticks_ago.into()));
        }
    }
}
