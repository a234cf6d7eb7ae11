//! Keeps account of the events that a view has had, so that it has none twice and misses none.
//!
//! 1. An event of a predicted tick goes to the view, and leaves a `Trace`.
//! 2. When the run is rolled back, all the traces become *loose*. An event of a tick that is then played
//!    takes up a loose trace that is like it, if there is one, and does not go to the view.
//! 3. An event of a confirmed tick strikes off a trace that is like it. If there is none, it goes to the view.
//!
//! Each trace stands for just one event, so two bites are never taken for one.

use std::{
    any::TypeId,
    collections::VecDeque,
    hash::{Hash, Hasher},
    mem::discriminant,
};

use super::{Announced, Announcer, GameEvent};
use crate::prelude::*;

/// A correction may move an event by this many ticks, and it is still the same one.
const MOST_TICKS_APART: u64 = 15;
/// It may also move it this far, in units.
const FURTHEST_APART: f32 = 2.0;
/// An event that the view has not taken after this many ticks is dropped, or catching up would be a din.
const STALE_AFTER: u64 = 60;

/// What sort of tick an event is of.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// One that is played once, with no guess in it.
    Plain,
    Predicted,
    Confirmed,
}

/// Enough of an event to know it again.
#[derive(Clone, Copy)]
struct Trace {
    /// A hash of its variant, its seat and its subject.
    kind: u64,
    tick: u64,
    place: Vec2,
    /// Whether it went to the view as this trace was made, and not before.
    is_first: bool,
}

impl Trace {
    fn of<E: GameEvent>(event: &E, tick: u64) -> Self {
        let mut kind = KindHasher(0);
        TypeId::of::<E>().hash(&mut kind);
        discriminant(event).hash(&mut kind);
        event.seat().map(|seat| seat.index()).hash(&mut kind);
        event.subject().hash(&mut kind);
        Self {
            kind: kind.finish(),
            tick,
            place: event.place().unwrap_or_default(),
            is_first: false,
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        self.kind == other.kind && (self.place - other.place).amax() <= FURTHEST_APART
    }

    /// Removes the first of these that is like it, and within this many ticks. Says whether there was one.
    fn strike_from(&self, traces: &mut VecDeque<Self>, ticks_apart: u64) -> bool {
        let first = traces.partition_point(|other| other.tick + ticks_apart < self.tick);
        let later = traces.range(first..);
        let mut near = later.take_while(|other| other.tick <= self.tick + ticks_apart);
        let Some(found) = near.position(|other| self.is_like(other)) else {
            return false;
        };
        traces.remove(first + found);
        true
    }
}

/// The FNV hash. It is quicker than the standard library's, and no input to it is a stranger's choice.
struct KindHasher(u64);

impl Hasher for KindHasher {
    fn write(&mut self, bytes: &[u8]) {
        for byte in bytes {
            self.0 = (self.0 ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// Both lists of traces are in the order of their ticks.
#[derive(Default)]
pub struct Ledger {
    /// Whether the last tick's events have been asked of the rules.
    pub is_up_to_date: bool,
    /// Whether the run has been rolled back since the view last looked.
    pub is_corrected: bool,
    /// The events that the view has yet to take.
    queued: VecDeque<Announced>,
    /// Those of the ticks that the run has predicted since it was last rolled back.
    predicted: VecDeque<Trace>,
    /// Those of earlier guesses, which have not come again so far.
    loose: VecDeque<Trace>,
}

impl Ledger {
    pub fn announcer(&mut self, tick: u64, source: Source) -> Announcer<'_> {
        self.is_up_to_date = true;
        Announcer {
            ledger: self,
            tick,
            source,
        }
    }

    /// Enters an event, and says whether the view is to get it.
    pub(super) fn is_news<E: GameEvent>(&mut self, event: &E, tick: u64, source: Source) -> bool {
        match source {
            Source::Plain => true,
            Source::Predicted if event.waits_to_be_confirmed() => false,
            Source::Predicted => self.enter_predicted(Trace::of(event, tick)),
            Source::Confirmed => self.enter_confirmed(Trace::of(event, tick)),
        }
    }

    fn enter_predicted(&mut self, mut trace: Trace) -> bool {
        let is_known = trace.strike_from(&mut self.loose, 0)
            || trace.strike_from(&mut self.loose, MOST_TICKS_APART);
        trace.is_first = !is_known;
        self.predicted.push_back(trace);
        trace.is_first
    }

    fn enter_confirmed(&mut self, trace: Trace) -> bool {
        let is_known = trace.strike_from(&mut self.predicted, 0)
            || trace.strike_from(&mut self.loose, MOST_TICKS_APART)
            || trace.strike_from(&mut self.predicted, MOST_TICKS_APART);
        !is_known
    }

    pub(super) fn queue(&mut self, announced: Announced) {
        self.queued.push_back(announced);
    }

    pub fn take(&mut self) -> Vec<Announced> {
        self.queued.drain(..).collect()
    }

    pub fn roll_back(&mut self) {
        self.is_up_to_date = true;
        self.is_corrected = true;
        for trace in self.predicted.drain(..) {
            let place = self.loose.partition_point(|other| other.tick <= trace.tick);
            self.loose.insert(place, trace);
        }
    }

    /// Forgets the events that the last predicted tick was the first to have.
    pub fn drop_prediction(&mut self, tick: u64) {
        self.queued.retain(|announced| announced.tick != tick);
        self.predicted
            .retain(|trace| trace.tick != tick || !trace.is_first);
    }

    /// Forgets what is too old to matter, now that this tick is confirmed.
    pub fn expire(&mut self, tick: u64) {
        for traces in [&mut self.predicted, &mut self.loose] {
            let old = traces.partition_point(|trace| trace.tick + MOST_TICKS_APART < tick);
            traces.drain(..old);
        }
        let is_stale = |announced: &Announced| announced.tick + STALE_AFTER < tick;
        while self.queued.front().is_some_and(is_stale) {
            self.queued.pop_front();
        }
    }
}
