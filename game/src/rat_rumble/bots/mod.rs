//! The bots. Each knows where its own rat is, and sees the rest a moment late, as `sight.rs` says.
//!
//! The novice charges straight in. The regular and the expert are both a `Kiter`, which keeps the
//! pack at the edge of its bite. In a designer's level, each also has a `Navigator`, which chooses an
//! `Errand` and finds the way there on a `Chart`.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod chart;
mod errand;
mod ground;
mod jaws;
mod kiter;
mod navigator;
mod novice;
mod sight;
mod situation;
mod threat;

use arcade::rules::*;

use self::{kiter::Kiter, novice::Novice};

pub fn new(skill: Skill, seed: u64) -> Box<dyn Bot> {
    let random = Random::new(seed, Random::BOT_STREAM);
    match skill {
        Skill::Idle => Box::new(Idle),
        Skill::Novice => Box::new(Novice::new(random)),
        Skill::Regular => Box::new(Kiter::new(&kiter::REGULAR, random)),
        Skill::Expert => Box::new(Kiter::new(&kiter::EXPERT, random)),
    }
}
