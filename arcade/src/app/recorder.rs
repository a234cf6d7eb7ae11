//! Records the run in play, and keeps its record in the history up to date.
//!
//! Each tick's command goes into a replay. When the autosave asks, the recorder writes that replay to
//! the run's own file, with a snapshot to continue from, and a record of the result so far.

use std::collections::VecDeque;

use super::landmarks::Landmarks;
use crate::{
    prelude::*,
    saves::{Continued, Entry, LONG_RUN_TICKS, Party, Record, Saves},
    sim::{Attachments, Commands, Lineup, Replay, Run, SeatSet, Snapshot, Tape},
};

/// A run is saved every few seconds, so this many snapshots reach back a quarter of a minute.
const SNAPSHOTS_KEPT: usize = 5;

pub struct Recorder {
    pub replay: Replay,
    /// The ids of the runs that this one was begun in place of. They are set aside once it is kept.
    pub replaces: Vec<String>,
    /// Seconds of play since it was saved.
    pub unsaved_for: f32,
    /// In a room, the seats that this machine would go on with.
    pub own_seats: SeatSet,
    tape: Tape,
    /// Its record's id. No other window, and no later sitting, uses the same.
    id: String,
    continues: Option<Continued>,
    /// The bots that sit beside the players.
    bots: Lineup,
    /// Who has played the run, up to its last tick.
    party: Party,
    has_input: bool,
    is_kept: bool,
    /// The tick of its last save, or the one that it began at.
    saved_tick: u64,
    /// The snapshots of its last few saves, the newest first. Rewinding starts from one.
    snapshots: VecDeque<Snapshot>,
    landmarks: Landmarks,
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
            own_seats: SeatSet::default(),
            tape,
            id: Record::new_id(),
            continues: continues.map(|id| Continued {
                id,
                tick: run.ticks(),
            }),
            bots: Lineup::default(),
            party: Party::of(run, false),
            has_input: false,
            is_kept: false,
            saved_tick: run.ticks(),
            snapshots: VecDeque::new(),
            landmarks: Landmarks::default(),
        })
    }

    /// Others have played the run up to here, so it is worth keeping even if nobody touches it again.
    pub fn count_as_played(&mut self) {
        self.has_input = true;
    }

    /// Goes on with the same record from another replay, which has brought the run to where it is.
    pub fn leap_to(&mut self, replay: Replay, run: &Run) -> Result<()> {
        let mut tape = Tape::default();
        tape.catch_up(&replay)?;
        self.tape = tape;
        self.replay = replay;
        self.party = Party::of(run, self.party.has_bot);
        self.snapshots.clear();
        self.landmarks = Landmarks::default();
        Ok(())
    }

    /// Has it go on from a run that had these bots. `has_had_bot` says whether that ever had one.
    pub fn inherit_bots(&mut self, bots: Lineup, has_had_bot: bool) {
        self.bots = bots;
        self.party.has_bot = has_had_bot;
    }

    /// Says which bots sit beside the players. Call it before `record`.
    pub fn note_bots(&mut self, bots: Lineup) {
        self.bots = bots;
    }

    pub fn bots(&self) -> Lineup {
        self.bots
    }

    pub fn party(&self) -> Party {
        self.party
    }

    /// Call after each tick, with the commands that the run took.
    pub fn record(&mut self, commands: impl Into<Commands>, run: &Run) {
        let commands = commands.into();
        let by_people = commands
            .iter()
            .filter(|(seat, _)| self.bots.of(*seat).is_none());
        self.has_input |= Commands::from_iter(by_people).has_input();
        self.party = Party::of(run, self.party.has_bot || !self.bots.is_empty());
        self.replay.record(commands, run);
    }

    /// Whether anyone has touched the controls in this run, in this sitting or an earlier one.
    pub fn has_been_played(&self) -> bool {
        self.has_input || self.continues.is_some()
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
        let is_worth_keeping =
            self.has_been_played() || run.is_over() || !run.rules().finds().is_empty();
        is_worth_keeping && run.ticks() > self.saved_tick && !self.replay.is_full()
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
            party: self.party,
            bots: self.bots,
            own_seats: self.own_seats.into(),
            ..result
        };
        if let Some(known) = self.record_id().and_then(|id| saves.history.get(id)) {
            record.starred = known.starred;
            // Another window may have begun a run in its place, but the player is still in this one.
            record.set_aside = known.set_aside;
            record.set_aside.set(false);
        }

        let snapshot = run.snapshot()?;
        let file = self.file(run, &record, &snapshot, ghost)?;
        saves.keep(Entry::with_file(record, file));

        if !self.is_kept {
            for id in &self.replaces {
                saves.set_aside(id, true);
            }
        }
        self.is_kept = true;
        self.saved_tick = run.ticks();
        self.snapshots.push_front(snapshot);
        if let Some(oldest) = self.snapshots.remove(SNAPSHOTS_KEPT) {
            self.landmarks.offer(oldest);
        }
        Ok(())
    }

    /// An unfinished run's file has what it takes to continue. A finished one's has snapshots only if it is long.
    fn file(
        &mut self,
        run: &Run,
        record: &Record,
        snapshot: &Snapshot,
        ghost: &[u8],
    ) -> Result<Vec<u8>> {
        let is_long = run.ticks() >= LONG_RUN_TICKS;
        let mut last = Vec::new();
        if is_long || !run.is_over() {
            last = snapshot.store(run)?;
        }
        // They are written just once, so that they do not slow each save in play.
        let mut earlier = Vec::new();
        if is_long && run.is_over() {
            earlier = self
                .landmarks
                .store(self.snapshots.back(), last.len(), run)?;
        }

        let attachments = Attachments {
            snapshot: &last,
            record: &serde_json::to_vec(record)?,
            ghost: if run.is_over() { &[] } else { ghost },
            earlier_snapshots: &Attachments::pack(&earlier),
        };
        self.tape
            .file(&self.replay, run, record.slowed, attachments)
    }

    pub fn snapshot_before(&self, tick: u64) -> Option<&Snapshot> {
        self.snapshots.iter().find(|snapshot| snapshot.tick <= tick)
    }
}
