//! What a tick announces to the view, and the run's running totals.
//!
//! The log is emptied as each tick begins. A horde can cause thousands of hits in one tick, so events
//! come in three grades: `announce` always records one, while `note` and `mention` stop once the log is
//! full enough. The log therefore never grows in play.

use arcade::rules::*;

/// `mention` records nothing once the log has this many events.
const MOST_DETAILS: usize = 96;
/// `note` records nothing once the log has this many events.
const MOST_NOTES: usize = 352;
/// The room that is kept for `announce`.
const MOST_HEADLINES: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    /// Every position has moved by this much. See `Landscape::recentre`.
    Shifted(Vec2),
    WaveStarted,
    /// A weapon has fired. Here and below, `weapon` is its place in the compendium.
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
    /// Lightning has jumped. If there is no weapon, the shield has sent an attack back.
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
    /// The kind of enemy that last hurt the player, as a place in the crowd's kinds.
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

    /// Records an event that must never be left out.
    pub fn announce(&mut self, event: Event) {
        self.events.push(event);
    }

    /// Records an event of a sort that comes in dozens, such as a shot, if there is room.
    pub fn note(&mut self, event: Event) {
        if self.events.len() < MOST_NOTES {
            self.events.push(event);
        }
    }

    /// Records an event of a sort that comes in thousands, such as a hit, if there is room.
    #[inline]
    pub fn mention(&mut self, event: Event) {
        if self.events.len() < MOST_DETAILS {
            self.events.push(event);
        }
    }
}
