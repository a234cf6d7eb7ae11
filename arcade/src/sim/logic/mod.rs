//! Level logic: the triggers, counters, zones and pickups with which a designer makes a level play
//! differently, in any game.
//!
//! A designer attaches a [`Trigger`], a [`Counter`] or a [`Pickup`] to a node. Those scripts only hold
//! fields. As a run starts, they are gathered into one [`Logic`], in these steps:
//!
//! 1. `pools.rs` instantiates each prefab that an action can spawn.
//! 2. `part.rs` gives every node that the logic touches a hidden `Part` script, which says where the node
//!    stands and what shape it has. Replays store those, and so need nothing of the level.
//! 3. `plan/` reads all of these scripts into a `Plan`, which never changes.
//!
//! In each tick of play, the `Director` then goes between the logic and the game:
//!
//! 1. Before the game's tick, the actions that are due are carried out (`acting.rs`). What only the game
//!    can do, such as hurting an enemy, it is given as an [`Order`].
//! 2. After the game's tick, the triggers hear where every [`Body`] is and what has happened
//!    (`listening.rs`). One that fires queues its actions, for the next tick at the earliest. So a loop
//!    of triggers cannot hang.
//!
//! A game takes part by implementing [`Playfield`]. A level that has none of these scripts has no
//! `Logic`, and pays nothing for it.

mod acting;
mod action;
mod carrying;
mod condition;
mod counter;
mod cue;
mod director;
mod effects;
mod faults;
mod guide;
mod listening;
mod part;
mod pickup;
mod plan;
mod playfield;
mod pools;
#[cfg(not(target_arch = "wasm32"))]
mod reach;
mod running;
mod state;
mod trigger;
#[cfg(not(target_arch = "wasm32"))]
mod warnings;
mod zones;

/// Gives the editor each variant's doc comment, for its tooltip.
#[doc(hidden)]
pub use strum::EnumMessage;

pub use self::{
    action::{Action, Deed, Prize, Whom},
    condition::{Comparison, Condition},
    counter::Counter,
    cue::Cue,
    effects::{Effect, Modifiers},
    faults::validate_actions,
    guide::{Door, Goal, Guide, Hazard, Task, Treat},
    part::{changeable_nodes, is_part},
    pickup::Pickup,
    playfield::{ActorScript, Body, Feature, Happening, Order, Playfield, Side, Who},
    running::{CounterReading, Logic, Obstacle, Pose, TriggerReading},
    trigger::{Anyone, Trigger, When},
};
pub(super) use self::{
    carrying::CarriedLogic,
    director::Director,
    part::{PART, mark_by_id, mark_prefab},
    pools::prepare,
};
#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use self::{
    part::{action_lists, has_logic},
    warnings::{IDLE_ZONE, examine},
};
use super::snapshot::StateAccess;
use crate::prelude::*;

/// Makes the logic's scripts, and the types of their fields, known to the editor, to `check` and to replays.
pub(crate) fn register(registry: &mut Registry) {
    registry
        .script::<Trigger>("Trigger")
        .deciding()
        .role::<dyn Validate>();
    registry
        .script::<Counter>("Counter")
        .deciding()
        .role::<dyn Validate>();
    registry
        .script::<Pickup>("Pickup")
        .deciding()
        .role::<dyn Validate>();
    registry.script::<part::Part>(PART).deciding().hidden();
    registry.script::<Logic>("Logic").hidden();
    registry.add(StateAccess::of_field(
        |logic: &Logic| &logic.state,
        |logic| &mut logic.state,
        |logic, state| state.fits(&logic.plan),
    ));

    registry
        .choice::<When>()
        .choice::<Anyone>()
        .choice::<Condition>()
        .list_of_choices::<Condition>()
        .choice::<Comparison>()
        .list::<Action>()
        .choice::<Deed>()
        .choice::<Whom>()
        .list::<Prize>();
}

/// The variant with this name, among one of each that has the values that a designer starts from.
fn variant_named<T: AsRef<str>>(variants: Vec<T>, name: &str) -> Result<T> {
    let mut variants = variants.into_iter();
    let found = variants.find(|variant| variant.as_ref() == name);
    found.with_context(|| format!("there is no `{name}` to choose"))
}
