//! Records the run in play, and keeps its record in the history up to date.
//!
//! Each tick's command goes into a replay. When the autosave asks, the recorder writes that replay to
//! the run's own file, with a snapshot to continue from, and a record of the result so far.

use std::collections::VecDeque;

use crate::{
    prelude::*,
    saves::{Continued, Entry, Record, Saves},
    sim::{Attachments, Command, Replay, Run, Snapshot, Tape},
};

/// A run is saved every few seconds, so this many snapshots reach back a quarter of a minute.
const SNAPSHOTS_KEPT: usize = 5;

pub struct Recorder {
    pub replay: Replay,
    /// The ids of the runs that this one was begun in place of. They are set aside once it is kept.
    pub replaces: Vec<String>,
    /// Seconds of play since it was saved.
    pub unsaved_for: f32,
    tape: Tape,
    /// Its record's id. No other window, and no later sitting, uses the same.
    id: String,
    continues: Option<Continued>,
    has_input: bool,
    is_kept: bool,
    /// The tick of its last save, or the one that it began at.
    saved_tick: u64,
    /// The snapshots of its last few saves, the newest first. Rewinding starts from one.
    snapshots: VecDeque<Snapshot>,
}

impl Recorder {
    /// `replay` has brought the run to where it is. `continues` is the id of the record that it came from.
    pub fn new(replay: Replay, run: &Run, continues: Option<String>) -> Result<Self> {
        let mut tape = Tape::default();
        tape.catch_up(&replay)?;
        Ok(Self {
            replay,
            replaces: Vec::new(),
            unsaved_for: 0.0,
            tape,
            id: Record::new_id(),
            continues: continues.map(|id| Continued {
                id,
                tick: run.ticks(),
            }),
            has_input: false,
            is_kept: false,
            saved_tick: run.ticks(),
            snapshots: VecDeque::new(),
        })
    }

    /// Call after each tick, with the command that the run took.
    pub fn record(&mut self, command: Command, run: &Run) {
        self.has_input |= command != Command::default();
        self.replay.record(command, run);
    }

    /// The id of the record that stands for this run just now, if the history has one.
    pub fn record_id(&self) -> Option<&str> {
        if self.is_kept {
            return Some(&self.id);
        }
        self.continues.as_ref().map(|earlier| earlier.id.as_str())
    }

    /// Whether the history should have this run as it is now, and does not yet. An unfinished run that the
    /// player has never touched is not worth keeping, unless it has unlocked something.
    pub fn has_unsaved_play(&self, run: &Run) -> bool {
        let is_worth_keeping = self.has_input
            || self.continues.is_some()
            || run.is_over()
            || !run.rules().finds().is_empty();
        is_worth_keeping && run.ticks() != self.saved_tick && !self.replay.is_full()
    }

    /// Saves the run at this very tick. `result` is its `Record::of`, and `ghost` the replay that it races.
    pub fn save(
        &mut self,
        run: &Run,
        result: Record,
        ghost: &[u8],
        saves: &mut Saves,
    ) -> Result<()> {
        let now = saves.calendar.now();
        let mut record = Record {
            id: self.id.clone(),
            date: now,
            order: saves.history.next_order(now),
            continues: self.continues.clone(),
            ..result
        };
        if let Some(known) = self.record_id().and_then(|id| saves.history.get(id)) {
            record.starred = known.starred;
            // Another window may have begun a run in its place, but the player is still in this one.
            record.set_aside = known.set_aside;
            record.set_aside.set(false);
        }

        let snapshot = run.snapshot()?;
        let file = if run.is_over() {
            self.file(run, &record, &[], &[])?
        } else {
            self.file(run, &record, &snapshot.store(run)?, ghost)?
        };
        saves.keep(Entry::with_file(record, file));

        if !self.is_kept {
            for id in &self.replaces {
                saves.set_aside(id, true);
            }
        }
        self.is_kept = true;
        self.saved_tick = run.ticks();
        self.snapshots.push_front(snapshot);
        self.snapshots.truncate(SNAPSHOTS_KEPT);
        Ok(())
    }

    fn file(
        &mut self,
        run: &Run,
        record: &Record,
        snapshot: &[u8],
        ghost: &[u8],
    ) -> Result<Vec<u8>> {
        let attachments = Attachments {
            snapshot,
            record: &serde_json::to_vec(record)?,
            ghost,
        };
        self.tape
            .file(&self.replay, run, record.slowed, attachments)
    }

    pub fn snapshot_before(&self, tick: u64) -> Option<&Snapshot> {
        self.snapshots.iter().find(|snapshot| snapshot.tick <= tick)
    }
}
