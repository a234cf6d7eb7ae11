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
    /// Repeated along its parent, at each wave's start.
    wave: Widgets,
    /// Likewise, where the player is hurt.
    hit: Widgets,
    /// Likewise, at each level-up.
    level_up: Widgets,
    /// Likewise, where a boss arrives.
    boss: Widgets,
}

#[derive(Default)]
pub struct Marks {
    shares: [Vec<f32>; 4],
    /// The replay's length and how far it had been read, when they were worked out.
    made_for: (u64, u64),
}

impl TimelineLinks {
    /// Sets the blanks {speed}, {time}, {length} and {tick}. The screen must have been laid out.
    pub fn fill(&self, screen: &mut Screen, viewer: &Viewer, tick: u64, marks: &mut Marks) {
        screen.set("speed", viewer.speed);
        screen.set("tick", tick);
        screen.set("time", clock_time(whole_seconds(tick)));
        screen.set(
            "length",
            clock_time(whole_seconds(*viewer.playback.span().end())),
        );
        screen.bar(&self.read, viewer.share_of(viewer.timeline.reach()));
        screen.spread(&self.knob, &[viewer.share_of(tick)]);
        let now = (viewer.length(), viewer.timeline.reach());
        if std::mem::replace(&mut marks.made_for, now) != now {
            marks.shares = viewer.timeline.marks.each_ref().map(|ticks| {
                let mut shares: Vec<_> = ticks
                    .iter()
                    .map(|tick| viewer.share_of((*tick).into()))
                    .collect();
                shares.dedup_by_key(|share| (*share * MOST_MARKS) as u32);
                shares
            });
        }
        for (pattern, shares) in [&self.wave, &self.hit, &self.level_up, &self.boss]
            .into_iter()
            .zip(&marks.shares)
        {
            screen.spread(pattern, shares);
        }
    }
}
