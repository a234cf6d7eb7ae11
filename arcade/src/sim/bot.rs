//! What the bots of every game share.
//!
//! A bot plays in a player's place, for tests and the balance report. Before each tick it looks at the
//! scene and gives a command. To play as a person would, it acts on what it saw a moment ago.

use std::collections::VecDeque;

use super::Command;
use crate::prelude::*;

/// The bots that every game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum_macros::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Skill {
    /// Touches nothing.
    Idle,
    /// Stands for someone who plays for the first time.
    Novice,
    /// Stands for someone who knows the game well.
    Expert,
    /// Stands for an ordinary player, between the novice and the expert.
    Regular,
}

impl Skill {
    /// Every skill, in the order of the balance report.
    pub const ALL: &[Self] = &[Self::Idle, Self::Novice, Self::Expert, Self::Regular];
}

impl std::str::FromStr for Skill {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        for skill in Self::ALL {
            if skill.to_string().eq_ignore_ascii_case(name.trim()) {
                return Ok(*skill);
            }
        }
        bail!("unknown bot `{name}`; the bots are idle, novice, regular, expert")
    }
}

/// Plays a game.
pub trait Bot {
    /// The command for the next tick. It is asked for once before each.
    fn command(&mut self, graph: &Graph) -> Command;
}

/// The bot that touches nothing.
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
    /// A delay of this many ticks.
    pub fn new(ticks: usize) -> Self {
        Self {
            queue: VecDeque::new(),
            ticks,
        }
    }

    /// Takes what the bot sees in this tick, and gives what it saw one delay ago. Until the first
    /// delay has passed, that is `None`.
    pub fn pass(&mut self, now: T) -> Option<T> {
        self.queue.push_back(now);
        if self.queue.len() > self.ticks {
            self.queue.pop_front()
        } else {
            None
        }
    }
}
