//! What the bots of every game share.

use std::collections::VecDeque;

use super::Command;
use crate::prelude::*;

/// The bots that every game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum_macros::Display)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Skill {
    Idle,
    Novice,
    Expert,
    /// Stands for an ordinary player, between the novice and the expert.
    Regular,
}

impl Skill {
    pub const ALL: &[Self] = &[Self::Idle, Self::Novice, Self::Expert, Self::Regular];
}

impl std::str::FromStr for Skill {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::ALL
            .iter()
            .find(|skill| skill.to_string().eq_ignore_ascii_case(name.trim()));
        found.copied().with_context(|| {
            format!("unknown bot `{name}`; the bots are idle, novice, regular, expert")
        })
    }
}

pub trait Bot {
    fn command(&mut self, graph: &Graph) -> Command;
}

pub struct Idle;

impl Bot for Idle {
    fn command(&mut self, _: &Graph) -> Command {
        Command::default()
    }
}

/// Reaction time: what goes in comes out some ticks later.
pub struct ReactionDelay<T> {
    queue: VecDeque<T>,
    ticks: usize,
}

impl<T> ReactionDelay<T> {
    pub fn new(ticks: usize) -> Self {
        Self {
            queue: VecDeque::new(),
            ticks,
        }
    }

    /// Takes this tick's sight, and gives the one that has had time to sink in.
    pub fn pass(&mut self, now: T) -> Option<T> {
        self.queue.push_back(now);
        if self.queue.len() > self.ticks {
            self.queue.pop_front()
        } else {
            None
        }
    }
}
