//! A replay's timeline, which makes any of its ticks quick to reach.
//!
//! The timeline plays its own copy of the run from start to end, a tick at a time. On the way it keeps a
//! snapshot every so often, and notes the moments that are worth a mark. To reach a tick, it goes to the
//! last snapshot before it and plays the few ticks that remain. A tick that it has not read yet may be
//! reached sooner by its `Scout`.

use super::{Playback, Run, Snapshot, prelude::*, scout::Scout};

/// The ticks from one snapshot to the next, until they take too much memory.
pub(super) const FIRST_SPACING: u64 = 120;
/// When the snapshots take more memory than this, every other one is dropped.
const MOST_SNAPSHOT_BYTES: usize = 32 << 20;

/// The ticks at which one of the game's own marks goes.
pub struct MarkTicks {
    pub mark: Mark,
    pub ticks: Vec<u32>,
    /// Whether the mark was on at the last tick that was read.
    was_on: bool,
}

/// A run, and the playback that has brought it to where it is.
pub(super) struct Cursor {
    pub run: Run,
    pub playback: Playback,
}

impl Cursor {
    pub fn copy_of(run: &Run, playback: &Playback) -> Self {
        Self {
            run: run.duplicate(),
            playback: playback.clone(),
        }
    }
}

pub struct Timeline {
    start: Cursor,
    /// How far the replay has been read.
    reader: Cursor,
    scout: Scout,
    snapshots: Vec<Snapshot>,
    /// The ticks from one snapshot to the next.
    spacing: u64,
    /// The memory that the snapshots take.
    bytes: usize,
    /// The ticks at which a wave starts.
    pub waves: Vec<u32>,
    /// The ticks at which the player is hurt.
    pub hits: Vec<u32>,
    pub marks: Vec<MarkTicks>,
    /// Whether the reading has come to the end.
    pub is_read: bool,
}

impl Timeline {
    /// A timeline of which nothing is read yet. The run must not have ticked.
    pub fn new(run: &Run, playback: &Playback) -> Self {
        let mut marks = Vec::new();
        for &mark in run.level.game.vocabulary.marks {
            marks.push(MarkTicks {
                mark,
                ticks: Vec::new(),
                was_on: (mark.is_on)(&run.scene.graph),
            });
        }
        Self {
            start: Cursor::copy_of(run, playback),
            reader: Cursor::copy_of(run, playback),
            scout: Scout::default(),
            snapshots: Vec::new(),
            spacing: FIRST_SPACING,
            bytes: 0,
            waves: Vec::new(),
            hits: Vec::new(),
            marks,
            is_read: false,
        }
    }

    /// The last tick that has been read.
    pub fn reach(&self) -> u64 {
        self.reader.run.ticks()
    }

    /// Lets a seek start from these snapshots, which were stored with the run. The reading never uses them.
    pub fn offer(&mut self, stored: Vec<Snapshot>) {
        self.scout = Scout::new(stored);
    }

    /// How far it has come on the way to this tick.
    pub fn nearest(&self, target: u64) -> u64 {
        let scouted = self.scout.nearest(target).unwrap_or(0);
        self.reach().max(scouted)
    }

    /// Whether [`Self::at`] would give this tick, or fail, without a long wait.
    pub fn is_ready_for(&self, target: u64) -> bool {
        self.is_read || target <= self.reach() || self.scout.tick() == Some(target)
    }

    /// Takes one step towards a tick that it is not ready for.
    pub fn approach(&mut self, target: u64) {
        if self.nearest(target) > self.reach() {
            self.scout.approach(target, &self.start);
        } else {
            self.read();
        }
    }

    /// Reads one tick. The reading ends early where the checksums stop agreeing. The player is told of
    /// that only when the run on screen gets there.
    pub fn read(&mut self) {
        let Cursor { run, playback } = &mut self.reader;
        let before = run.progress();
        let has_played = playback.step(run).unwrap_or(false);
        self.is_read = !has_played;

        self.note_marks(before);
        if has_played && self.reach().is_multiple_of(self.spacing) {
            self.keep_snapshot();
        }
    }

    /// `before` is how the run stood before the tick that has just been read.
    fn note_marks(&mut self, before: Progress) {
        let run = &self.reader.run;
        let tick = run.ticks() as u32;
        let now = run.progress();
        if now.wave != before.wave {
            self.waves.push(tick);
        }
        if now.damage_taken > before.damage_taken {
            self.hits.push(tick);
        }

        for own in &mut self.marks {
            let is_on = (own.mark.is_on)(&run.scene.graph);
            if is_on && !own.was_on {
                own.ticks.push(tick);
            }
            own.was_on = is_on;
        }
    }

    fn keep_snapshot(&mut self) {
        let Ok(mut snapshot) = self.reader.run.snapshot() else {
            return;
        };
        snapshot.shrink_to_fit();
        self.bytes += snapshot.bytes();
        self.snapshots.push(snapshot);

        if self.bytes > MOST_SNAPSHOT_BYTES {
            self.spacing *= 2;
            self.snapshots
                .retain(|snapshot| snapshot.tick.is_multiple_of(self.spacing));
            self.bytes = self.snapshots.iter().map(Snapshot::bytes).sum();
        }
    }

    /// A new run at a tick that it is ready for, with its playback.
    pub fn at(&mut self, tick: u64) -> Result<(Run, Playback)> {
        if tick > self.reach()
            && let Some(Cursor { run, playback }) = self.scout.take_at(tick)
        {
            return Ok((run, playback));
        }

        let mut run = self.start.run.duplicate();
        let mut playback = self.start.playback.clone();
        if let Some(snapshot) = self.snapshots.iter().rfind(|it| it.tick <= tick) {
            playback.skip_to(&mut run, snapshot)?;
        }
        playback.play_to(&mut run, tick)?;
        Ok((run, playback))
    }
}
