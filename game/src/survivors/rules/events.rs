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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    WaveStarted,
    /// A weapon has fired. Here and below, `weapon` is its place in the compendium, and a seat is that of
    /// the hero whom the event is about.
    Fired {
        seat: Seat,
        weapon: u8,
    },
    Slashed {
        seat: Seat,
        weapon: u8,
        at: Vec2,
        heading: Vec2,
    },
    Landed {
        seat: Seat,
        weapon: u8,
        at: Vec2,
    },
    Exploded {
        seat: Seat,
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
    Killed(Vec2, Color),
    ShotFired,
    Dashed(Seat),
    Slowed(Seat),
    Shielded(Seat),
    Absorbed(Seat),
    Hurt(Seat),
    Healed(Seat),
    Empowered(Seat),
    CardsOffered,
    CardTaken(Seat),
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
    Evolved(Seat),
    Found,
    Joined(Seat),
    /// A hero is down, while another still stands.
    Fell(Seat),
    Revived(Seat),
    /// The last hero is down.
    Died,
}

impl GameEvent for Event {
    fn seat(&self) -> Option<Seat> {
        match *self {
            Self::Fired { seat, .. }
            | Self::Slashed { seat, .. }
            | Self::Landed { seat, .. }
            | Self::Exploded { seat, .. }
            | Self::Dashed(seat)
            | Self::Slowed(seat)
            | Self::Shielded(seat)
            | Self::Absorbed(seat)
            | Self::Hurt(seat)
            | Self::Healed(seat)
            | Self::Empowered(seat)
            | Self::CardTaken(seat)
            | Self::Evolved(seat)
            | Self::Joined(seat)
            | Self::Fell(seat)
            | Self::Revived(seat) => Some(seat),
            _ => None,
        }
    }

    fn subject(&self) -> u32 {
        match *self {
            Self::Fired { weapon, .. }
            | Self::Slashed { weapon, .. }
            | Self::Landed { weapon, .. }
            | Self::Exploded { weapon, .. } => weapon.into(),
            _ => 0,
        }
    }

    fn place(&self) -> Option<Vec2> {
        match *self {
            Self::Hit(at) | Self::Killed(at, _) => Some(at),
            _ => None,
        }
    }

    fn waits_to_be_confirmed(&self) -> bool {
        matches!(self, Self::Found)
    }
}

/// What has hurt a hero.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Attacker {
    /// An enemy, as a place in the crowd's kinds.
    Enemy(u16),
    /// An action of the level's logic, as the node that it is on.
    Hazard(Handle<Node>),
}

/// An enemy's death, as the level's triggers hear of it.
#[derive(Clone, Copy, Debug)]
pub struct Death {
    /// Its place in the crowd's kinds.
    pub kind: u16,
    pub at: Vec2,
    /// The seat of the hero who killed it, unless one of the level's actions did.
    pub by: Option<Seat>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct EventLog {
    /// Those of the last tick. No snapshot holds them.
    #[serde(skip)]
    pub events: Vec<Event>,
    /// Every death of this tick. It is `None` in a level with no logic to hear of them.
    #[serde(skip)]
    pub deaths: Option<Vec<Death>>,
    /// The nodes of the level's targets that weapons have hit in this tick, each with the hero's seat.
    #[serde(skip)]
    pub struck: Vec<(Handle<Node>, Seat)>,
    /// The heroes who have killed since their weapons last had their turn.
    #[serde(skip)]
    pub killers: SeatSet,
    pub kills: u64,
    /// What the level's actions have added to the score, or taken from it.
    points: i64,
    /// Experience that is not yet spent on a level.
    pub xp: u64,
    pub damage_taken: u64,
    /// All the HP that enemies have lost.
    pub dealt: u64,
    pub last_attacker: Option<Attacker>,
    /// Chests that have been picked up.
    pub chests: u64,
    pub bosses: u64,
    pub dashes: u64,
    pub still_ticks: u64,
}

impl EventLog {
    pub fn begin_tick(&mut self, has_logic: bool) {
        self.events.clear();
        self.events.reserve(MOST_NOTES + MOST_HEADLINES);
        if has_logic {
            self.deaths.get_or_insert_default().clear();
            self.struck.clear();
        }
    }

    /// Whether its totals can still be added to, and it names none beyond this many kinds of enemy.
    pub fn is_sound(&self, kinds: usize) -> bool {
        let has_attacker = match self.last_attacker {
            Some(Attacker::Enemy(kind)) => usize::from(kind) < kinds,
            _ => true,
        };
        has_attacker
            && soundness::totals(&[self.kills, self.xp, self.damage_taken, self.dealt])
            && soundness::totals(&[self.chests, self.bosses, self.dashes, self.still_ticks])
    }

    /// The kills, and the points that the level's actions have given.
    pub fn score(&self) -> u64 {
        self.kills.saturating_add_signed(self.points)
    }

    /// Adds to the score, which stops at 0.
    pub fn add_score(&mut self, points: i32) {
        let least = -self.kills.cast_signed();
        self.points = self.points.saturating_add(points.into()).max(least);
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
