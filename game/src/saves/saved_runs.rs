//! The saved runs. A change shows in the list at once, and reaches the storage later.

use std::{
    cmp::Reverse,
    collections::BTreeSet,
    sync::mpsc::{Receiver, TryRecvError},
};

use super::{
    Problem, RunKind, SavedRun, Storage, saved_run::FOLDER, wave_saves::WaveSaves, writer::Writer,
};
use crate::{prelude::*, sim::Level};

/// For each game, and apart for its ranked runs and its others. Each level's own run is kept besides.
const NEWEST_KEPT: usize = 4;
const LONGEST_KEPT: usize = 2;

enum Change {
    /// With its `.run` file, and the run that it carries on.
    Keep(SavedRun, Vec<u8>, Option<Box<SavedRun>>),
    KeepIfGone(SavedRun, Vec<u8>),
    MarkReplaced(SavedRun),
    /// Does nothing if another window has played it further.
    Remove(SavedRun),
    Relist,
}

#[derive(Default)]
struct Outcome {
    list: Vec<SavedRun>,
    unreadable: Vec<(String, anyhow::Error)>,
    removed: Vec<String>,
    failure: Option<anyhow::Error>,
}

#[derive(Default)]
pub struct SavedRuns {
    /// The newest first.
    pub list: Vec<SavedRun>,
    /// Files that have been reported, and are left as they are.
    pub unreadable: BTreeSet<String>,
    /// Whether the storage has told of other runs than the list had, until the arcade has drawn that.
    pub has_news: bool,
    changes: Vec<Change>,
    writing: Option<Receiver<Outcome>>,
    has_failed: bool,
}

impl SavedRuns {
    /// The run that a level's card continues.
    pub fn current_of(&self, level: &Level, kind: RunKind) -> Option<&SavedRun> {
        self.usable()
            .find(|run| run.is_of(level) && run.kind == kind && !run.replaced)
    }

    pub fn usable(&self) -> impl Iterator<Item = &SavedRun> + Clone {
        self.list
            .iter()
            .filter(|run| !self.unreadable.contains(&run.file()))
    }

    pub fn keep(&mut self, run: SavedRun, file: Vec<u8>, earlier: Option<SavedRun>) {
        self.list.retain(|other| {
            other.id != run.id
                && earlier
                    .as_ref()
                    .is_none_or(|it| (&it.id, it.tick) != (&other.id, other.tick))
        });
        self.list.insert(0, run.clone());
        // A slow disk gets only the latest.
        self.changes
            .retain(|change| !matches!(change, Change::Keep(other, ..) if other.id == run.id));
        self.changes
            .push(Change::Keep(run, file, earlier.map(Box::new)));
    }

    /// For a run that has waited on screen, while another window may have cleared it away.
    pub fn keep_if_gone(&mut self, run: SavedRun, file: Vec<u8>) {
        self.changes.push(Change::KeepIfGone(run, file));
    }

    pub fn mark_replaced(&mut self, id: &str, replaced: bool) {
        if let Some(run) = self.list.iter_mut().find(|run| run.id == id) {
            run.replaced = replaced;
            self.changes.push(Change::MarkReplaced(run.clone()));
        }
    }

    pub fn remove(&mut self, run: SavedRun) {
        self.list.retain(|other| other.id != run.id);
        self.changes.push(Change::Remove(run));
    }

    /// Looks for what other windows have saved.
    pub fn relist(&mut self) {
        self.changes.push(Change::Relist);
    }

    pub(super) fn is_busy(&self) -> bool {
        !self.changes.is_empty() || self.writing.is_some()
    }

    /// Takes in how the last write went, and starts the next. Gives the ids of the runs that are gone.
    pub(super) fn flush(
        &mut self,
        old: &WaveSaves,
        writer: &Writer,
        problems: &mut Vec<Problem>,
    ) -> Vec<String> {
        let outcome = match self.writing.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return Vec::new(),
            outcome => outcome.and_then(Result::ok),
        };
        let removed = outcome
            .map(|outcome| self.take_in(outcome, old, problems))
            .unwrap_or_default();
        let changes = std::mem::take(&mut self.changes);
        self.writing =
            (!changes.is_empty()).then(|| writer.start(move |storage| apply(changes, storage)));
        removed
    }

    fn take_in(
        &mut self,
        outcome: Outcome,
        old: &WaveSaves,
        problems: &mut Vec<Problem>,
    ) -> Vec<String> {
        let Outcome {
            mut list,
            unreadable,
            removed,
            failure,
        } = outcome;
        let is_news = |(name, _): &(String, _)| self.unreadable.insert(name.clone());
        problems.extend(
            unreadable
                .into_iter()
                .filter(is_news)
                .map(|(name, error)| Problem::Unusable(name, error)),
        );
        let had_failed = std::mem::replace(&mut self.has_failed, failure.is_some());
        problems.extend(failure.filter(|_| !had_failed).map(Problem::CannotSave));
        for (saved, replaced) in [(&old.current, false), (&old.abandoned, true)] {
            let is_new = |run: &SavedRun| {
                !removed.contains(&run.id) && list.iter().all(|other| other.id != run.id)
            };
            list.extend(
                saved
                    .as_ref()
                    .map(|saved| SavedRun::of_wave(saved, replaced))
                    .filter(is_new),
            );
        }
        // A later change is not in the storage's list yet.
        if self.changes.is_empty() {
            self.has_news |= self.list != list;
            self.list = list;
        }
        removed
    }
}

fn apply(changes: Vec<Change>, storage: &dyn Storage) -> Outcome {
    let only_reads = changes
        .iter()
        .all(|change| matches!(change, Change::Relist));
    let (_lock, mut outcome) = ((!only_reads).then(|| storage.lock()), Outcome::default());
    for change in changes {
        let done = match change {
            Change::Keep(run, file, earlier) => run.write(&file, storage).and_then(|()| {
                earlier.map_or(Ok(()), |earlier| {
                    remove(*earlier, storage, &mut outcome.removed)
                })
            }),
            Change::KeepIfGone(run, file) => run
                .reread(storage)
                .map_or_else(|| run.write(&file, storage), |_| Ok(())),
            Change::MarkReplaced(run) => {
                let replaced = run.replaced;
                let stored = run
                    .reread(storage)
                    .or(run.wave_save.is_some().then_some(run));
                stored.map_or(Ok(()), |run| {
                    SavedRun { replaced, ..run }.write_summary(storage)
                })
            }
            Change::Remove(run) => remove(run, storage, &mut outcome.removed),
            Change::Relist => Ok(()),
        };
        outcome.failure = outcome.failure.or(done.err());
    }
    for name in storage.list(FOLDER) {
        match SavedRun::read(&name, storage) {
            Ok(run) => outcome.list.extend(run),
            Err(error) => outcome.unreadable.push((name, error)),
        }
    }
    outcome.list.sort_by_key(|run| Reverse(run.saved_at));
    for run in surplus(&outcome.list)
        .into_iter()
        .filter(|_| !only_reads && outcome.failure.is_none())
    {
        // One that cannot be read is left for the player to deal with.
        let file = storage.read(&run.file()).ok().flatten();
        if file.is_none_or(|file| crate::sim::Tape::without_keyframe(&file).is_ok())
            && run.remove(storage).is_ok()
        {
            outcome.list.retain(|other| other.id != run.id);
            outcome.removed.push(run.id);
        }
    }
    outcome
}

fn remove(run: SavedRun, storage: &dyn Storage, removed: &mut Vec<String>) -> Result<()> {
    if run
        .reread(storage)
        .is_none_or(|stored| stored.tick <= run.tick)
    {
        run.remove(storage)?;
        removed.push(run.id);
    }
    Ok(())
}

/// The runs that are too old to keep. `list` has the newest first.
fn surplus(list: &[SavedRun]) -> Vec<SavedRun> {
    let is_surplus = |(index, run): &(usize, &SavedRun)| {
        let is_ranked = |run: &SavedRun| run.kind == RunKind::Ranked;
        let is_rival =
            |other: &&SavedRun| other.game == run.game && is_ranked(other) == is_ranked(run);
        let mut newer = list[..*index].iter().filter(is_rival);
        let longer = list
            .iter()
            .enumerate()
            .filter(|(place, other)| is_rival(other) && (other.tick, *index) > (run.tick, *place));
        let is_old = newer.clone().count() >= NEWEST_KEPT && longer.count() >= LONGEST_KEPT;
        is_old
            && (run.replaced
                || !is_ranked(run)
                || newer.any(|other| other.level == run.level && !other.replaced))
    };
    list.iter()
        .enumerate()
        .filter(is_surplus)
        .map(|(_, run)| run.clone())
        .collect()
}
