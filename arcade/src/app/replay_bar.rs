//! A replay's timeline: how far it has played and been read, and the marks along it.

use super::viewer::Viewer;
use crate::{assets::clock_time, kit::prelude::*};

/// Marks of one kind that are nearer than the timeline's length over this show as one.
const MOST_MARKS: f32 = 80.0;

#[derive(Visit, Reflect, Default, Clone, Debug)]
#[visit(optional)]
pub struct TimelineLinks {
    /// The Panel that fills as the replay is read, and so can be sought in at once.
    read: Widgets,
    /// Placed along its parent, at the tick on show.
    knob: Widgets,
    /// Shown while a seek waits for the reading, which has come {percent} of the way.
    seeking: Widgets,
    /// Repeated along its parent, at each wave's start.
    wave: Widgets,
    /// Likewise, where the player is hurt.
    hit: Widgets,
    /// Likewise, at each level-up.
    level_up: Widgets,
    /// Likewise, where a boss arrives.
    boss: Widgets,
}

/// Where each kind of mark lies along the timeline, from 0 to 1.
#[derive(Default)]
pub struct Marks {
    shares: [Vec<f32>; 4],
    /// The replay's length and how far it had been read, when they were worked out.
    made_for: (u64, u64),
}

impl Marks {
    fn catch_up(&mut self, viewer: &Viewer) {
        let now = (viewer.length(), viewer.timeline.reach());
        if self.made_for == now {
            return;
        }
        self.made_for = now;
        for (shares, ticks) in self.shares.iter_mut().zip(&viewer.timeline.marks) {
            shares.clear();
            shares.extend(ticks.iter().map(|tick| viewer.share_of((*tick).into())));
            shares.dedup_by_key(|share| (*share * MOST_MARKS) as u32);
        }
    }
}

impl TimelineLinks {
    /// Sets the blanks {speed}, {time}, {length} and {tick}. The screen must have been laid out.
    pub fn fill(&self, screen: &mut Screen, viewer: &Viewer, tick: u64, marks: &mut Marks) {
        let last_tick = *viewer.playback.span().end();
        screen.set("speed", viewer.speed);
        screen.set("tick", tick);
        screen.set("time", clock_time(whole_seconds(tick)));
        screen.set("length", clock_time(whole_seconds(last_tick)));
        screen.bar(&self.read, viewer.share_of(viewer.timeline.reach()));
        screen.spread(&self.knob, &[viewer.share_of(tick)]);

        let progress = viewer.seek_progress();
        screen.show(&self.seeking, progress.is_some());
        screen.set("percent", (100.0 * progress.unwrap_or(0.0)).floor());

        marks.catch_up(viewer);
        let patterns = [&self.wave, &self.hit, &self.level_up, &self.boss];
        for (pattern, shares) in patterns.into_iter().zip(&marks.shares) {
            screen.spread(pattern, shares);
        }
    }
}
