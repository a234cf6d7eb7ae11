//! A replay on screen: its speed, its timeline, and the tick that it is on its way to.

use std::time::Duration;

use web_time::Instant;

use crate::{
    prelude::*,
    saves::{RunKind, SavedRun},
    sim::{Playback, Run, Timeline, ticks},
};

const SPEEDS: (f32, f32) = (0.25, 16.0);
/// The part of each frame that goes to reading ahead, and to reading while the viewer waits for that.
const READING: Duration = Duration::from_millis(3);
const WAITING: Duration = Duration::from_millis(40);
/// A key moves along the timeline by this share of it, or by this many seconds if that is more.
const NUDGE: (u64, f32) = (50, 2.0);

/// What the replay becomes, once the viewer has reached its target.
#[derive(Clone)]
pub struct Handover {
    pub kind: RunKind,
    /// The saved run that it carries on.
    pub saved: Option<SavedRun>,
}

impl Handover {
    pub const PRACTICE: Self = Self {
        kind: RunKind::Practice,
        saved: None,
    };
}

pub struct Viewer {
    pub playback: Playback,
    pub timeline: Timeline,
    /// As a multiple of real time.
    pub speed: f32,
    pub target: Option<u64>,
    pub handover: Option<Handover>,
}

impl Viewer {
    pub fn new(run: &Run, playback: Playback) -> Self {
        Self {
            timeline: Timeline::new(run, &playback),
            playback,
            speed: 1.0,
            target: None,
            handover: None,
        }
    }

    pub fn change_speed(&mut self, factor: f32) {
        self.speed = (self.speed * factor).clamp(SPEEDS.0, SPEEDS.1);
    }

    pub fn length(&self) -> u64 {
        self.playback.span().end() - self.playback.span().start()
    }

    /// How far along the replay a tick is, from 0 to 1.
    pub fn share_of(&self, tick: u64) -> f32 {
        tick.saturating_sub(*self.playback.span().start()) as f32 / self.length().max(1) as f32
    }

    pub fn seek(&mut self, tick: u64) {
        let (first, last) = self.playback.span().into_inner();
        self.target = if self.handover.is_some() {
            self.target
        } else {
            Some(tick.clamp(first, last))
        };
    }

    pub fn seek_share(&mut self, share: f32) {
        self.seek(
            self.playback.span().start() + (self.length() as f64 * f64::from(share)).round() as u64,
        );
    }

    /// Moves by this many ticks from where the `run` is, or is going.
    pub fn step(&mut self, run: &Run, by: i64) {
        self.seek(self.target.unwrap_or(run.ticks()).saturating_add_signed(by));
    }

    pub fn nudge(&mut self, run: &Run, is_forward: bool) {
        let size = (self.length() / NUDGE.0)
            .max(ticks(NUDGE.1).into())
            .cast_signed();
        self.step(run, if is_forward { size } else { -size });
    }

    pub fn is_busy(&self) -> bool {
        self.target.is_some() || !self.timeline.is_read
    }

    /// Reads for a frame's worth. Gives the run at the target, once that is within reach.
    pub fn work(&mut self) -> Result<Option<Run>> {
        self.read_for(if self.target.is_some() {
            WAITING
        } else {
            READING
        });
        let Self {
            timeline, target, ..
        } = self;
        let Some(tick) = target.take_if(|tick| timeline.is_read || *tick <= timeline.reach())
        else {
            return Ok(None);
        };
        let (run, playback) = timeline.at(tick).inspect_err(|_| self.handover = None)?;
        self.playback = playback;
        Ok(Some(run))
    }

    pub fn read_for(&mut self, time: Duration) {
        let (started, timeline) = (Instant::now(), &mut self.timeline);
        while !timeline.is_read
            && self.target.is_none_or(|tick| timeline.reach() < tick)
            && started.elapsed() < time
        {
            timeline.read();
        }
    }
}
