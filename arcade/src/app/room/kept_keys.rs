//! The desktop's keys to its rooms, which it keeps in `rooms.txt` beside the saves.
//!
//! Each line is the time at which a window last used a key, and then that key. A key that another window
//! is using is left to it, so a second window on the same saves is a second player. No export holds the file.

use std::time::Duration;

use super::{RoomFault, rejoining::Key};
use crate::{
    app::{Services, runs::RunManager},
    net::{Ending, Invitation, Refusal},
    saves::Storage,
};

const FILE: &str = "rooms.txt";
const MOST_KEYS: usize = 8;
/// How often a window notes that it still uses its key.
const NOTE_EVERY: Duration = Duration::from_secs(2);
/// A key that was noted less than this many milliseconds ago is another window's.
const IN_USE_MS: u64 = 5_000;
/// After this many milliseconds, a key's room is no longer offered.
const OFFERED_MS: u64 = 10 * 60 * 1000;

/// A key, and when it was last used, in milliseconds since 1970.
struct Kept {
    used_at: u64,
    key: Key,
}

impl Kept {
    fn is_in_use(&self, now: u64) -> bool {
        now.abs_diff(self.used_at) < IN_USE_MS
    }

    /// Whether it is for the same room as this key, under the same name.
    fn is_like(&self, key: &Key) -> bool {
        self.key.invitation.code == key.invitation.code && self.key.name == key.name
    }
}

/// The newest is first. A line that cannot be read costs only a seat, and is passed over.
fn read(storage: &dyn Storage) -> Vec<Kept> {
    let bytes = storage.read(FILE).ok().flatten().unwrap_or_default();
    let read_line = |line: &str| {
        let (used_at, key) = line.split_once('\t')?;
        Some(Kept {
            used_at: used_at.parse().ok()?,
            key: Key::decode(key)?,
        })
    };
    let text = String::from_utf8_lossy(&bytes);
    text.lines().filter_map(read_line).take(MOST_KEYS).collect()
}

/// Changes the file as it is by then, so that no other window's key is lost.
fn change(services: &Services, change: impl FnOnce(&mut Vec<Kept>) + Send + 'static) {
    services.saves.in_background(move |storage| {
        let _lock = storage.lock();
        let mut all = read(storage);
        change(&mut all);
        let mut text = String::new();
        for kept in all.iter().take(MOST_KEYS) {
            text += &format!("{}\t{}\n", kept.used_at, kept.key.encode());
        }
        // Without the file, a player who is killed still gets their seat back by their name.
        let _ = if text.is_empty() {
            storage.remove(FILE)
        } else {
            storage.write(FILE, text.as_bytes())
        };
    });
}

/// Call it once in each frame.
pub fn keep_key(runs: &mut RunManager, services: &Services) {
    let now = services.rooms.now;
    let Some(key) = Key::of(runs) else {
        return;
    };
    // A room on this machine's own relay ends with the game.
    let Some(membership) = runs.room.as_mut().filter(|it| it.nearby.is_none()) else {
        return;
    };
    let record = key.earlier.as_ref().map(|it| it.id.clone());
    let is_fresh = |(at, noted): &(Duration, _)| now < *at + NOTE_EVERY && *noted == record;
    if membership.noted.as_ref().is_some_and(is_fresh) {
        return;
    }
    membership.noted = Some((now, record));
    let used_at = services.saves.calendar.now();
    change(services, move |all| {
        all.retain(|kept| kept.key.ticket != key.ticket);
        all.insert(0, Kept { used_at, key });
    });
}

/// Drops this window's key, and any that earlier windows have left for the same room.
pub fn forget_key(runs: &RunManager, services: &Services) {
    let Some(membership) = &runs.room else {
        return;
    };
    let client = membership.peer.client();
    let ticket = client.ticket();
    let room = client.invitation().map(|it| it.code);
    let now = services.saves.calendar.now();
    change(services, move |all| {
        let is_left_over =
            |kept: &Kept| Some(kept.key.invitation.code) == room && !kept.is_in_use(now);
        all.retain(|kept| kept.key.ticket != ticket && !is_left_over(kept));
    });
}

/// A key stays while its room may still be there for this player.
pub fn follow_fault(fault: &RoomFault, runs: &RunManager, services: &mut Services) {
    match fault {
        RoomFault::Net(Ending::Lost) => {
            services.rooms.last_room = runs.room.as_ref().and_then(|it| it.invitation());
        }
        RoomFault::Net(Ending::Unreachable(_) | Ending::Refused(Refusal::Replaced)) => {}
        _ => forget_key(runs, services),
    }
}

/// The same key, with what was kept of an earlier stay in its room under its name.
pub fn with_kept_ticket(mut key: Key, services: &Services) -> Key {
    let now = services.saves.calendar.now();
    let all = read(services.saves.after_background()).into_iter();
    let alike = all.filter(|kept| kept.is_like(&key));
    if let Some(kept) = alike.min_by_key(|kept| kept.is_in_use(now)) {
        // If the game was killed only just now, the relay knows the player by their name.
        if !kept.is_in_use(now) {
            key.ticket = kept.key.ticket;
        }
        key.earlier = kept.key.earlier;
    }
    key
}

/// The room that a window was in a short while ago, and did not leave.
pub fn last_room(storage: &dyn Storage, now: u64) -> Option<Invitation> {
    let newest = read(storage).into_iter().next()?;
    let is_recent = now.abs_diff(newest.used_at) < OFFERED_MS;
    is_recent.then_some(newest.key.invitation)
}
