//! All that comes over a network from a stranger.

mod messages;
mod snapshots;
