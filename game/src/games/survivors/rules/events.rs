//! What a tick announces, and the run's totals.

use crate::sim::prelude::*;

/// A tick reports no more hits, kills and the like than this, however many there are.
const MOST_DETAILS: usize = 96;
/// Nor does it go on reporting what weapons do past this.
const MOST_NOTES: usize = 352;
/// Room for the events that are never left out.
const MOST_HEADLINES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// Every position has moved by this much. See `Field::recentre`.
    Shifted(Vec2),
    WaveStarted,
    /// A `weapon` is a place in the catalog.
    Fired {
        weapon: u8,
    },
    Slashed {
        weapon: u8,
        at: Vec2,
        heading: Vec2,
    },
    Landed {
        weapon: u8,
        at: Vec2,
    },
    Exploded {
        weapon: u8,
        at: Vec2,
    },
    /// With no weapon, the shield has sent a shot back.
    Arced {
        weapon: Option<u8>,
        from: Vec2,
        to: Vec2,
    },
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
    Rerolled,
    BossCame,
    BossWarned,
    Slammed {
        at: Vec2,
        radius: f32,
    },
    GiantFell {
        at: Vec2,
        radius: f32,
    },
    ChestOpened,
    Evolved,
    Found,
    Died,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct EventLog {
    pub events: Vec<Event>,
    pub kills: u64,
    /// Experience that is not yet spent on a level.
    pub xp: u64,
    pub damage_taken: u64,
    /// All the HP that enemies have lost.
    pub dealt: u64,
    /// The kind that last hurt the hero.
    pub last_attacker: Option<u16>,
    /// Chests that have been picked up, and those of them that have been opened.
    pub chests: u64,
    pub chests_opened: u64,
    pub bosses: u64,
    pub dashes: u64,
    pub still_ticks: u64,
}

impl EventLog {
    pub fn begin_tick(&mut self) {
        self.events.clear();
        self.events.reserve(MOST_NOTES + MOST_HEADLINES);
    }

    pub fn announce(&mut self, event: Event) {
        self.events.push(event);
    }

    /// For events that come in dozens.
    pub fn note(&mut self, event: Event) {
        if self.events.len() < MOST_NOTES {
            self.events.push(event);
        }
    }

    /// For events that come in thousands.
    #[inline]
    pub fn mention(&mut self, event: Event) {
        if self.events.len() < MOST_DETAILS {
            self.events.push(event);
        }
    }
}
