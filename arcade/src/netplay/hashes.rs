//! Compares this peer's confirmed run with the others', once a second.
//!
//! A whole state names nodes by their places in the scene, and holds some words and colours. Those may
//! rightly differ between machines whose data differs. So a hash has three parts: the *likeness* of the
//! run's scene, the checksum that replays store, and the whole state. That last part counts only between
//! runs of the same likeness.

use std::collections::VecDeque;

use flate2::Crc;

use crate::{prelude::*, sim::Run};

/// The rows from one hash to the next.
pub const HASH_EVERY: u64 = 60;
/// After a difference, no other counts for this many rows, which gives the mending time to work.
const QUIET_ROWS: u64 = 5 * 60;
const MOST_KEPT: usize = 128;

const LIKENESS_BITS: u64 = 0xffff_ff00_0000_0000;
const CHECKSUM_BITS: u64 = 0x0000_00ff_ff00_0000;
const WHOLE_STATE_BITS: u64 = 0x0000_0000_00ff_ffff;

/// A hash of all that a state may depend on besides the rules. The run must not have ticked yet.
pub fn likeness(run: &Run) -> Result<u32> {
    let mut crc = Crc::new();
    crc.update(&run.whole_hash()?.to_le_bytes());
    for (handle, node) in run.scene.graph.pair_iter() {
        if node.scripts().any(|script| run.registry.is_rule(script)) {
            crc.update(&handle.index().to_le_bytes());
            crc.update(&handle.generation().to_le_bytes());
        }
    }

    let recipe = run.recipe();
    let prefabs = recipe.prefabs.iter().flatten();
    let in_prefabs = prefabs.flat_map(|prefab| prefab.scripts());
    for script in recipe.placed.iter().flatten().chain(in_prefabs) {
        for look in &script.looks {
            crc.update(look.as_bytes());
        }
    }
    Ok(crc.sum())
}

/// The hash that a peer sends of its confirmed run.
pub fn hash_of(run: &Run, likeness: u32) -> Result<u64> {
    let likeness = (u64::from(likeness) << 32) & LIKENESS_BITS;
    let checksum = run.state().checksum & CHECKSUM_BITS;
    Ok(likeness | checksum | (run.whole_hash()? & WHOLE_STATE_BITS))
}

fn agree(one: u64, other: u64) -> bool {
    let unlike = one ^ other;
    if unlike & LIKENESS_BITS == 0 {
        return unlike == 0;
    }
    unlike & CHECKSUM_BITS == 0
}

/// The latest hashes of one match, each with the number of rows that had been played.
#[derive(Default)]
pub struct Hashes {
    own: VecDeque<(u64, u64)>,
    /// Those of others that this peer has not caught up with.
    theirs: VecDeque<(u64, u64)>,
    quiet_until: u64,
}

impl Hashes {
    pub fn add_own(&mut self, row: u64, hash: u64) {
        push_bounded(&mut self.own, (row, hash));
    }

    pub fn add_theirs(&mut self, row: u64, hash: u64) {
        push_bounded(&mut self.theirs, (row, hash));
    }

    /// Forgets the hashes of a run that has been replaced.
    pub fn forget_own(&mut self) {
        self.own.clear();
    }

    /// Compares all that can be compared by now, and says whether there is a new difference.
    pub fn find_difference(&mut self) -> bool {
        let Some(&(newest, _)) = self.own.back() else {
            return false;
        };
        let mut differs = false;
        for &(row, theirs) in &self.theirs {
            let own = self.own.iter().find(|(own_row, _)| *own_row == row);
            if row >= self.quiet_until && own.is_some_and(|(_, own)| !agree(*own, theirs)) {
                differs = true;
                self.quiet_until = newest + QUIET_ROWS;
            }
        }
        self.theirs.retain(|(row, _)| *row > newest);
        differs
    }
}

fn push_bounded(hashes: &mut VecDeque<(u64, u64)>, entry: (u64, u64)) {
    if hashes.len() == MOST_KEPT {
        hashes.pop_front();
    }
    hashes.push_back(entry);
}
