//! The bots. Each knows where its own rat is, and sees only what is on screen, a moment late.
//!
//! The novice charges straight in. The regular and the expert are both a `Kiter`, which keeps the
//! pack at the edge of its bite.

#![deny(clippy::disallowed_methods, clippy::disallowed_types)]

mod kiter;
mod novice;
mod sight;

use arcade::rules::*;

use self::{kiter::Kiter, novice::Novice};

pub fn new(skill: Skill, seed: u64) -> Box<dyn Bot> {
    let random = Random::new(seed, Random::BOT_STREAM);
    match skill {
        Skill::Idle => Box::new(Idle),
        Skill::Novice => Box::new(Novice::new(random)),
        Skill::Regular => Box::new(Kiter::new(kiter::REGULAR, random)),
        Skill::Expert => Box::new(Kiter::new(kiter::EXPERT, random)),
    }
}
