//! Which replays go when they no longer all fit. Their records stay, marked as freed.
//!
//! A long run's snapshots are far larger than its replay, and only save time. So they take none of the replays'
//! room, and just the newest few runs keep them.

use std::collections::BTreeSet;

use super::{History, Record, ReplayState};

/// How many bytes of replays are kept before any is freed.
pub const ROOM: u64 = 256 << 20;
/// A shorter run than these five minutes is quick to play through, and keeps no snapshot once it is over.
pub const LONG_RUN_TICKS: u64 = 5 * 60 * 60;
/// This many of the newest long runs keep their snapshots.
const RUNS_WITH_SNAPSHOTS: usize = 10;

/// Whether the run's file was written with snapshots that serve only for seeking.
pub fn is_long_and_over(run: &Record) -> bool {
    run.finished && run.tick >= LONG_RUN_TICKS && run.has_replay()
}

/// The long runs that are too old to keep their snapshots. A starred one never is.
pub fn too_old_for_snapshots(history: &History) -> Vec<&Record> {
    let mut runs = history.runs();
    runs.retain(|run| is_long_and_over(run) && !run.is_starred());
    runs.into_iter().skip(RUNS_WITH_SNAPSHOTS).collect()
}

fn size(record: &Record) -> u64 {
    match record.replay {
        ReplayState::Stored(bytes) => bytes,
        _ => 0,
    }
}

/// The runs that have a replay, from the one that would be missed most to the one that would be missed least.
pub struct ByWorth<'a> {
    /// The bests, the starred runs and those that can be continued. They are never freed.
    precious: Vec<&'a Record>,
    others: Vec<&'a Record>,
}

impl<'a> ByWorth<'a> {
    pub fn all(self) -> impl Iterator<Item = &'a Record> {
        self.precious.into_iter().chain(self.others)
    }
}

pub fn by_worth(history: &History) -> ByWorth<'_> {
    let bests = history.holders_of_bests();
    let mut seen_unfinished = BTreeSet::new();
    let mut precious = Vec::new();
    let mut others = Vec::new();

    let with_replay = history.runs().into_iter().filter(|run| run.has_replay());
    for (newer_runs, run) in with_replay.enumerate() {
        // One of each kind, so that practice never costs the run that the level's card continues.
        let slot = (
            &run.game,
            &run.level,
            run.purpose.shown_kind(),
            run.party,
            run.set_aside.is_on(),
        );
        let is_newest_unfinished = !run.finished && seen_unfinished.insert(slot);
        if is_newest_unfinished || run.is_starred() || bests.contains(run.id.as_str()) {
            precious.push(run);
        } else {
            // A run is worth more the longer it is, and less with each run that is played after it.
            let worth = run.tick as f64 / (newer_runs + 1) as f64;
            others.push((worth, run));
        }
    }

    others.sort_by(|(one, _), (other, _)| other.total_cmp(one));
    ByWorth {
        precious,
        others: others.into_iter().map(|(_, run)| run).collect(),
    }
}

/// The records to merge in so that the replays fit in `room` bytes.
pub fn make(history: &History, room: u64) -> Vec<Record> {
    let mut used = history
        .all()
        .filter(|record| history.needs_file(record))
        .fold(0, |used: u64, record| used.saturating_add(size(record)));
    if used <= room {
        return Vec::new();
    }

    let mut freed = Vec::new();
    for run in by_worth(history).others.into_iter().rev() {
        if used <= room {
            break;
        }
        used = used.saturating_sub(size(run));
        freed.push(Record {
            replay: ReplayState::Freed,
            ..run.clone()
        });
    }
    freed
}
