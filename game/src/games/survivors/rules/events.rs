//! What a tick announces, and the run's totals.

use crate::sim::prelude::*;

/// A tick reports no more hits, kills and the like than this, however many there are.
const MOST_DETAILS: usize = 96;
/// Room for the events that are never left out.
const MOST_HEADLINES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// Every position has moved by this much. See `Field::recentre`.
    Shifted(Vec2),
    WaveStarted,
    Slashed,
    OrbCast,
    Exploded(Vec2),
    Arced(Vec2, Vec2),
    Hit(Vec2),
    Killed(Vec2, #[serde(with = "PlainColor")] Color),
    ShotFired,
    Dashed,
    Slowed,
    Shielded,
    Absorbed,
    Hurt,
    Healed,
    Empowered,
    CardsOffered,
    CardTaken,
    Died,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct EventLog {
    pub events: Vec<Event>,
    pub kills: u64,
    /// Experience that is not yet spent on a level.
    pub xp: u64,
    pub damage_taken: u64,
}

impl EventLog {
    pub fn begin_tick(&mut self) {
        self.events.clear();
        self.events.reserve(MOST_DETAILS + MOST_HEADLINES);
    }

    pub fn announce(&mut self, event: Event) {
        self.events.push(event);
    }

    /// For events that come in thousands.
    #[inline]
    pub fn mention(&mut self, event: Event) {
        if self.events.len() < MOST_DETAILS {
            self.events.push(event);
        }
    }
}
