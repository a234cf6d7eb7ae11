//! What the bots of every game share.
//!
//! A bot plays in a player's place, for tests and the balance report. Before each tick it looks at the
//! scene and gives a command. To play as a person would, it acts on what it saw a moment ago.

use std::collections::VecDeque;

use super::{Command, Commands, Run, Seat, SeatSet, SplitMix};
use crate::prelude::*;

/// The bots that every game has.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum_macros::Display,
)]
#[serde(rename_all = "lowercase")]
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
    /// Tells it whom it plays, before its first command. A bot of a game with one seat need not listen.
    fn take_seat(&mut self, _seat: Seat) {}

    /// The command for the next tick. It is asked for once before each.
    fn command(&mut self, graph: &Graph) -> Command;
}

/// Which seats have a bot, and of what skill. Files hold it as a list, with `null` for a seat that has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Lineup([Option<Skill>; Seat::COUNT]);

impl Lineup {
    /// The skill of a seat's bot, if it has one.
    pub fn of(self, seat: Seat) -> Option<Skill> {
        self.0[seat.index()]
    }

    /// Each seat that has a bot, with that bot's skill.
    pub fn iter(self) -> impl Iterator<Item = (Seat, Skill)> {
        Seat::all().filter_map(move |seat| Some((seat, self.of(seat)?)))
    }

    /// Whether no seat has a bot.
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}

impl FromIterator<(Seat, Skill)> for Lineup {
    fn from_iter<I: IntoIterator<Item = (Seat, Skill)>>(bots: I) -> Self {
        let mut lineup = Self::default();
        for (seat, skill) in bots {
            lineup.0[seat.index()] = Some(skill);
        }
        lineup
    }
}

/// The bots of one run, in some or all of its seats.
#[derive(Default)]
pub struct Bots {
    by_seat: [Option<Box<dyn Bot>>; Seat::COUNT],
    lineup: Lineup,
}

impl Bots {
    /// The bots of a line-up.
    pub fn of(run: &Run, lineup: Lineup) -> Self {
        let mut bots = Self::default();
        for (seat, skill) in lineup.iter() {
            bots.add(run, seat, skill);
        }
        bots
    }

    /// Bots of one skill, in all the seats that are taken now.
    pub fn everywhere(run: &Run, skill: Skill) -> Self {
        let taken = run.seats().taken().iter();
        Self::of(run, taken.map(|seat| (seat, skill)).collect())
    }

    /// Puts a bot in a seat. Each seat's bot has a random stream of its own.
    pub fn add(&mut self, run: &Run, seat: Seat, skill: Skill) {
        let mut seed = run.setup.seed;
        for _ in 0..seat.index() {
            seed = SplitMix::new(seed).number();
        }
        let mut bot = (run.level.game.bot)(skill, seed);
        bot.take_seat(seat);
        self.by_seat[seat.index()] = Some(bot);
        self.lineup.0[seat.index()] = Some(skill);
    }

    /// Takes the bot out of a seat.
    pub fn remove(&mut self, seat: Seat) {
        self.by_seat[seat.index()] = None;
        self.lineup.0[seat.index()] = None;
    }

    /// Who sits where.
    pub fn lineup(&self) -> Lineup {
        self.lineup
    }

    /// The seats that have a bot.
    pub fn seats(&self) -> SeatSet {
        self.lineup.iter().map(|(seat, _)| seat).collect()
    }

    /// Their commands for the next tick. They are asked for once before each.
    pub fn commands(&mut self, run: &Run) -> Commands {
        let mut commands = Commands::default();
        for (seat, bot) in Seat::all().zip(&mut self.by_seat) {
            let Some(bot) = bot else {
                continue;
            };
            // A bot that is only now joining has no player to look from.
            let mut command = Command::default();
            if run.seats().taken().has(seat) {
                command = bot.command(&run.scene.graph);
            }
            commands = commands.with(seat, command);
        }
        commands
    }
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
