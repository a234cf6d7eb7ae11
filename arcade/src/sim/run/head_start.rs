//! Starts a run at a time other than its beginning, by having a bot play up to there.
//!
//! So the level's triggers have fired and the character has grown, as they would have in play. The bot's
//! commands are in the run's replay, which therefore needs no bot to play back.

use super::Run;
use crate::{
    assets::clock_time,
    prelude::*,
    sim::{Bots, Replay, Setup, Skill, ticks, whole_seconds},
};

/// An hour. The player waits while the bot plays.
const MOST_SECONDS: u32 = 3600;

impl Run {
    /// A run that the expert has played in every seat, unhurt, for this many seconds, and its replay so far.
    pub fn with_head_start(
        library: &Library,
        setup: &Setup,
        seconds: u32,
    ) -> Result<(Self, Replay)> {
        ensure!(
            seconds <= MOST_SECONDS,
            "a run can start at most {MOST_SECONDS} seconds in"
        );
        let head_start = ticks(seconds as f32);
        let setup = Setup {
            unhurt_for: setup.unhurt_for.max(head_start),
            ..setup.clone()
        };
        let mut run = Self::new(library, &setup)?;
        let mut replay = Replay::of(&run);
        let mut bots = Bots::everywhere(&run, Skill::Expert);
        for _ in 0..head_start {
            let commands = bots.commands(&run);
            run.tick(commands);
            replay.record(commands, &run);
            ensure!(
                !run.is_over(),
                "the run cannot start at {}, since a bot that plays up to there ends it at {}; start earlier",
                clock_time(seconds.into()),
                clock_time(whole_seconds(run.ticks()))
            );
        }
        Ok((run, replay))
    }
}
