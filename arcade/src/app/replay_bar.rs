//! The bar under a replay: how far it has played and been read, and the marks along it.
//!
//! The designer makes one widget for each kind of mark in `overlay.ui`. It is copied along the bar, once
//! for each moment that the replay's `Timeline` has noted. Waves and hits are marked in every game, and
//! a game's own marks are linked by the names in its vocabulary.

use super::viewer::Viewer;
use crate::{assets::clock_time, kit::prelude::*};

/// The bar has this many places for marks. Marks of one kind that fall in the same place show as one.
const MARK_PLACES: f32 = 80.0;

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
    /// Repeated along its parent, wherever the player is hurt.
    hit: Widgets,
    /// The marks that only some games have.
    pub marks: Vec<MarkLink>,
}

/// The widget that shows one of a game's own timeline marks.
#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq, TypeUuidProvider)]
#[type_uuid(id = "8d2b6f14-c7a3-4e59-b081-3f6a9d5c27e4")]
#[visit(optional)]
pub struct MarkLink {
    /// The mark's name, as the game declares it.
    pub name: String,
    /// Repeated along its parent, at each such moment.
    pub widget: Widgets,
}

impl TimelineLinks {
    /// Sets the blanks {speed}, {time}, {length} and {tick}. The screen must have been laid out.
    pub fn fill(&self, screen: &mut Screen, viewer: &Viewer, tick: u64) {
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

        self.spread_marks(screen, viewer);
    }

    fn spread_marks(&self, screen: &mut Screen, viewer: &Viewer) {
        let timeline = &viewer.timeline;
        screen.spread(&self.wave, &shares_of(&timeline.waves, viewer));
        screen.spread(&self.hit, &shares_of(&timeline.hits, viewer));

        for link in &self.marks {
            let mut marks = timeline.marks.iter();
            match marks.find(|own| same_name(own.mark.name, &link.name)) {
                Some(own) => screen.spread(&link.widget, &shares_of(&own.ticks, viewer)),
                None => screen.spread(&link.widget, &[]),
            }
        }
    }
}

/// How far along the bar these ticks lie, from 0 to 1. Only the first in each place is given.
fn shares_of(ticks: &[u32], viewer: &Viewer) -> Vec<f32> {
    let share_of = |tick: u32| viewer.share_of(tick.into());
    let place_of = |tick: u32| (share_of(tick) * MARK_PLACES) as u32;

    let mut shares = Vec::new();
    let mut rest = ticks;
    while let Some(&first) = rest.first() {
        shares.push(share_of(first));
        // A long replay has thousands of hits, so the rest of this place is skipped by a binary search.
        let in_this_place = rest.partition_point(|tick| place_of(*tick) <= place_of(first));
        rest = &rest[in_this_place..];
    }
    shares
}
