//! One enemy, one enemy shot, and the clock that they run on.
//!
//! The horde has a clock of its own, so that Time Slow can slow all of its timers at once. It counts
//! `CLOCK_RATE` in a usual tick, and less while time is slow.

use arcade::rules::*;

use crate::survivors::rules::content::bestiary::Kind;

pub const CLOCK_RATE: u32 = 32;

/// This many seconds as a length of time on the horde's clock.
pub fn on_clock(seconds: f32) -> u32 {
    ticks(seconds) * CLOCK_RATE
}

/// Rounds an enemy's starting HP. It is at least 1.
pub fn whole_hp(hp: f32) -> u32 {
    ((hp + 0.5) as u32).max(1)
}

/// One enemy. Its times are on the horde's clock. The sort moves every enemy on each tick, so this is
/// kept to 44 bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Enemy {
    pub at: Vec2,
    /// The last tick's move.
    pub step: Vec2,
    pub id: u32,
    /// At 0 it is dead, and the next sort drops it.
    pub hp: u32,
    /// When it may next bite.
    pub next_bite: u32,
    /// When it may next shoot or charge.
    pub next_act: u32,
    /// Its place in the crowd's kinds.
    pub kind: u16,
    /// The direction of its charge or shot, with each part from −127 to 127.
    pub aim: [i8; 2],
    /// The ticks for which it is still being knocked back.
    pub reeling: u8,
    /// How hard it is being knocked back, as in a `Blow`.
    pub push: i8,
    /// The speed that it has lost to a chill, in percent.
    pub chill: u8,
    pub chill_pulses: u8,
    /// The place among the horde's burners of the weapon that set it alight.
    pub burner: u8,
    pub burn_pulses: u8,
    /// The number of the last dash that cut it.
    pub last_dash: u8,
    /// How much earlier hits on it were rounded down, or up, in 256ths of an HP.
    pub unpaid_damage: i8,
}

impl Enemy {
    /// Whether it is alive, and its body comes within `reach` of `centre`.
    #[inline(always)]
    pub fn touches(&self, kind: &Kind, centre: Vec2, reach: f32) -> bool {
        let x = self.at.x - centre.x;
        let y = self.at.y - centre.y;
        let apart = reach + kind.radius;
        x * x + y * y <= apart * apart && self.hp > 0
    }

    /// The share of its speed that a chill leaves it.
    #[inline(always)]
    pub fn speed_share(&self) -> f32 {
        1.0 - f32::from(self.chill) * 0.01
    }

    pub fn aim(&self) -> Vec2 {
        Vec2::from(self.aim.map(f32::from)) / f32::from(i8::MAX)
    }
}

/// A shot of a shooter or a boss. The heroes' are `weapons::missile::Missile`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub at: Vec2,
    /// The last tick's move.
    pub step: Vec2,
    pub radius: f32,
    pub heading: Vec2,
    pub speed: f32,
    /// How far it has come, in units.
    pub flown: f32,
    pub damage: f32,
    pub shooter_id: u32,
    pub shooter_kind: u16,
}
