//! A replay on screen: its speed, its timeline, and the tick that it is on its way to.
//!
//! A little of each frame goes to reading the replay ahead. A seek sets a target, and is done as soon as
//! the timeline has come that far.

use std::time::Duration;

use web_time::Instant;

use crate::{
    prelude::*,
    saves::{Purpose, RunKind},
    sim::{Lineup, Playback, Run, Seat, Skill, Timeline, ticks},
};

const SLOWEST: f32 = 0.25;
const FASTEST: f32 = 16.0;
/// The part of each frame that goes to reading ahead.
const READING: Duration = Duration::from_millis(3);
/// The same, while a seek waits for the reading.
const WAITING: Duration = Duration::from_millis(40);
/// A key moves along the timeline in this many steps, but by no less than this many seconds.
const NUDGES: u64 = 50;
const SHORTEST_NUDGE: f32 = 2.0;

/// What the replay becomes, once the viewer has reached its target.
#[derive(Clone)]
pub struct Handover {
    pub purpose: Purpose,
    /// The id of the record that it continues.
    pub continues: Option<String>,
    pub heirs: Heirs,
}

/// Who plays on in the seats that are taken.
#[derive(Clone, Copy)]
pub enum Heirs {
    /// Those who played before: these bots, and people in the other seats.
    AsBefore { bots: Lineup, has_had_bot: bool },
    /// The player has this seat, or else the first that is taken. Bots have the others.
    Player(Option<Seat>),
}

impl Heirs {
    /// The bots among them, in a run that has come to where it is handed over.
    pub fn bots(self, run: &Run) -> Lineup {
        let seats = run.seats();
        let taken = seats.taken();
        match self {
            Self::AsBefore { bots, .. } => {
                let seated: Lineup = bots.iter().filter(|(seat, _)| taken.has(*seat)).collect();
                // Some seat is always the player's, even if a bot has had it since.
                if seated.iter().count() < taken.len() {
                    return seated;
                }
                seated.iter().skip(1).collect()
            }
            Self::Player(wanted) => {
                let own = wanted
                    .filter(|seat| taken.has(*seat))
                    .unwrap_or(seats.first());
                let others = taken.iter().filter(|seat| *seat != own);
                others.map(|seat| (seat, Skill::Regular)).collect()
            }
        }
    }

    /// Whether a bot had played in the run before it was handed over.
    pub fn has_had_bot(self) -> bool {
        matches!(
            self,
            Self::AsBefore {
                has_had_bot: true,
                ..
            }
        )
    }
}

impl Handover {
    /// Taking a replay over begins a new run, and leaves the replay as it is.
    pub fn practice(seat: Option<Seat>) -> Self {
        Self {
            purpose: Purpose::of_kind(RunKind::Practice),
            continues: None,
            heirs: Heirs::Player(seat),
        }
    }
}

/// Watches one replay, and can go to any tick of it.
pub struct Viewer {
    /// Supplies the commands of the run on screen.
    pub playback: Playback,
    /// The snapshots and marks that reading ahead has found so far.
    pub timeline: Timeline,
    /// As a multiple of real time.
    pub speed: f32,
    /// The tick that a seek is on its way to.
    pub target: Option<u64>,
    /// Set when the player is to take the run over at the target.
    pub handover: Option<Handover>,
}

impl Viewer {
    /// Begins watching at normal speed. `run` and `playback` are as `Replay::open` gives them.
    pub fn new(run: &Run, playback: Playback) -> Self {
        Self {
            timeline: Timeline::new(run, &playback),
            playback,
            speed: 1.0,
            target: None,
            handover: None,
        }
    }

    /// Multiplies the speed, which stays between a quarter of real time and sixteen times it.
    pub fn change_speed(&mut self, factor: f32) {
        self.speed = (self.speed * factor).clamp(SLOWEST, FASTEST);
    }

    /// How many ticks the replay lasts.
    pub fn length(&self) -> u64 {
        self.playback.span().end() - self.playback.span().start()
    }

    /// How far along the replay a tick is, from 0 to 1.
    pub fn share_of(&self, tick: u64) -> f32 {
        tick.saturating_sub(*self.playback.span().start()) as f32 / self.length().max(1) as f32
    }

    /// Whether the `run` has been played to the replay's last tick, and is going nowhere else.
    pub fn is_at_end(&self, run: &Run) -> bool {
        self.target.is_none() && run.ticks() == *self.playback.span().end()
    }

    /// While a seek waits for the reading, how much of the way to its target has been read, from 0 to 1.
    pub fn seek_progress(&self) -> Option<f32> {
        let target = self.target?;
        if self.timeline.is_ready_for(target) {
            return None;
        }
        Some(self.share_of(self.timeline.nearest(target)) / self.share_of(target))
    }

    /// Sets the target, unless the replay is already on its way to being handed over.
    pub fn seek(&mut self, tick: u64) {
        if self.handover.is_none() {
            let (first, last) = self.playback.span().into_inner();
            self.target = Some(tick.clamp(first, last));
        }
    }

    /// Seeks to a place along the replay, from 0 at its start to 1 at its end.
    pub fn seek_share(&mut self, share: f32) {
        let ticks_in = (self.length() as f64 * f64::from(share)).round() as u64;
        self.seek(self.playback.span().start() + ticks_in);
    }

    /// Moves by this many ticks from where the `run` is, or is going.
    pub fn step(&mut self, run: &Run, by: i64) {
        self.seek(self.target.unwrap_or(run.ticks()).saturating_add_signed(by));
    }

    /// Moves as one press of a key does: by a fiftieth of the replay, or two seconds if that is more.
    pub fn nudge(&mut self, run: &Run, is_forward: bool) {
        let size = (self.length() / NUDGES).max(ticks(SHORTEST_NUDGE).into());
        let size = size.cast_signed();
        self.step(run, if is_forward { size } else { -size });
    }

    /// Whether [`Self::work`] still has a seek to finish, or more of the replay to read.
    pub fn is_busy(&self) -> bool {
        self.target.is_some() || !self.timeline.is_read
    }

    /// Reads for a frame's worth. Gives the run at the target, once that is within reach.
    pub fn work(&mut self) -> Result<Option<Run>> {
        let time = if self.target.is_some() {
            WAITING
        } else {
            READING
        };
        self.read_for(time);
        if self.seek_progress().is_some() {
            return Ok(None);
        }
        let Some(tick) = self.target.take() else {
            return Ok(None);
        };

        match self.timeline.at(tick) {
            Ok((run, playback)) => {
                self.playback = playback;
                Ok(Some(run))
            }
            Err(error) => {
                self.handover = None;
                Err(error)
            }
        }
    }

    /// Reads ahead until the time is up, the target is reached or the replay ends.
    pub fn read_for(&mut self, time: Duration) {
        let started = Instant::now();
        while started.elapsed() < time {
            match self.target {
                Some(tick) if !self.timeline.is_ready_for(tick) => self.timeline.approach(tick),
                None if !self.timeline.is_read => self.timeline.read(),
                _ => return,
            }
        }
    }
}
