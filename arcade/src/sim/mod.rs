//! The simulation: one scene stepped by commands, with no window, clock or device in sight.
//!
//! A `Run` is made from a `Level` and a `Setup`. Each call of its `tick` takes a `Command` for each of
//! the `seats`, and has the scene's `RuleScript`s and the game's `Rules` play a sixtieth of a second. Nothing else changes a run,
//! so the same data, set-up and commands give the same run on every machine. The rest follows from that:
//!
//! - a `Replay` is a run's set-up, its data (the `recipe`) and its commands;
//! - a `Snapshot` is the scripts' state at one tick, which spares playing up to that tick;
//! - a rollback copies that state from one run to another, which then plays some ticks again;
//! - a `Ghost` is a replay that plays beside a run, and a `Timeline` one that is read ahead;
//! - a `State` is a report of a run at one tick, for people and programs to read.

// A run must be the same on every machine. `clippy.toml` lists what would make it differ.
#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod bot;
mod clock;
mod cloning;
mod command;
mod cooldown_button;
// Today's date picks a seed before a run begins, and plays no part in the run.
#[allow(clippy::disallowed_methods, clippy::disallowed_types)]
mod day;
mod events;
mod footprint;
pub mod geometry;
// The turn between a ghost and its rival is only drawn.
#[allow(clippy::disallowed_methods)]
mod ghost;
mod inputs;
mod level;
pub mod logic;
mod playtest;
mod random;
pub mod recipe;
pub mod replay;
mod rule_script;
mod rules;
mod ruleset;
mod run;
mod scout;
pub mod seats;
mod setup;
pub mod snapshot;
pub mod soundness;
mod split_mix;
mod state;
mod timeline;
mod trace;
mod vocabulary;

#[cfg(feature = "testing")]
pub use self::replay::packing;
pub use self::{
    day::Day,
    ghost::Ghost,
    inputs::Inputs,
    level::Level,
    playtest::CarryOver,
    prelude::*,
    replay::{Attachments, Conversions, OldGhostReader, Playback, Replay, Tape, UrlGhost},
    ruleset::Ruleset,
    run::Run,
    setup::{SavedWave, Setup},
    snapshot::Snapshot,
    state::{GhostState, SeatedPlayer, State},
    timeline::Timeline,
    trace::Trace,
};

/// All that a game's rules and bots import from the layers below.
pub mod prelude {
    pub use super::{
        bot::{Bot, Bots, Idle, Lineup, ReactionDelay, Skill},
        clock::{Clock, TICK_SECONDS, ticks, whole_seconds},
        cloning::clone_in_place,
        command::Command,
        cooldown_button::CooldownButton,
        events::{Announced, Announcer, GameEvent},
        footprint::{Footprint, Volume},
        geometry::{self, heading, lerp, to_world},
        logic,
        playtest::{Playtest, same_place, share_of_hp},
        random::Random,
        rule_script::{AddRuleScript, RuleScript, TickContext},
        rules::{
            ENDLESS, LevelOutline, Progress, Rules, RunStatus, Series, Start, is_called, same_name,
        },
        seats::{Commands, Seat, SeatSet, Seats},
        snapshot::{PlainColor, WithState},
        soundness,
        split_mix::SplitMix,
        state::{Actor, Outcome, Phase, Report},
        vocabulary::{Button, Choice, Mark, Vocabulary},
    };
    pub use crate::{
        assets::{
            Typed, pool, read_root,
            registry::{Cast, NewScript, Role, script_role},
            value::hex,
        },
        prelude::*,
    };
}
