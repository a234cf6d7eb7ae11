//! One run on several machines. A [`Peer`] is one of those machines, with no window.
//!
//! 1. The host begins a match. Everyone else gets a `handover`, which is the run so far.
//! 2. The relay's `rows` move the `confirmed` run, and nothing else does. It is the same on every machine,
//!    which their `hashes` prove each second. Replays, saves and cards follow it.
//! 3. The run on screen is a `prediction`. It is some ticks ahead, with a guess for each command that
//!    has not come yet. When a row shows that a guess was wrong, it is copied from the confirmed run and
//!    played up to the present again.
//! 4. The `pace` says where the present is: so far ahead of the relay that a command arrives in time.

mod cards;
mod confirmed;
mod handover;
mod hashes;
mod pace;
mod peer;
mod play;
mod prediction;
mod rows;
#[cfg(not(target_arch = "wasm32"))]
mod statistics;

#[cfg(feature = "testing")]
pub use self::handover::Handover;
#[cfg(not(target_arch = "wasm32"))]
pub use self::statistics::{Moved, Statistics};
pub use self::{
    peer::{Activity, News, OpenPack, Peer},
    play::Step,
};
use crate::prelude::*;

/// A hash of the code that decides a run. A project adds one to its registry.
pub struct RulesHash(pub &'static str);

/// The version of this program's code. Only machines that have the same can share a room.
pub fn code_version(registry: &Registry) -> String {
    let release = env!("CARGO_PKG_VERSION");
    match registry.one() {
        Ok(RulesHash(hash)) => format!("{release}+{hash}"),
        Err(_) => release.into(),
    }
}
