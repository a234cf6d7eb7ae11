//! The simulation: one scene stepped by commands, with no window, clock or device in sight.

mod bot;
mod clock;
mod command;
mod day;
pub mod geometry;
mod ghost;
mod inputs;
mod level;
mod random;
pub mod recipe;
mod replay;
mod rules;
mod run;
mod setup;
pub mod snapshot;
mod split_mix;
mod state;
mod timeline;
mod trace;
mod trigger;

pub use self::{
    day::Day,
    ghost::Ghost,
    inputs::Inputs,
    level::Level,
    prelude::*,
    replay::{Attachments, LinkedReplay, Playback, Replay, Tape},
    rules::Ruleset,
    run::Run,
    setup::{Checkpoint, Setup},
    snapshot::{Keyframe, Snapshot},
    state::State,
    timeline::Timeline,
    trace::Trace,
};

/// All that a game's rules and bots import from the layers below.
pub mod prelude {
    pub use super::{
        bot::{Bot, Idle, ReactionDelay, Skill},
        clock::{Clock, TICK_SECONDS, ticks, whole_seconds},
        command::{Button, Command},
        geometry::{self, heading, lerp, to_world},
        random::Random,
        rules::{Progress, Rules, Series, Start, same_name},
        snapshot::{PlainColor, WithState},
        split_mix::SplitMix,
        state::{Actor, Phase, Report},
        trigger::Trigger,
    };
    pub use crate::prelude::*;
}
