//! What a hit does to an enemy, then and afterwards.

use super::{Drop, Drops, Enemy, drops::Gift};
use crate::games::survivors::rules::{
    bestiary::Kind,
    events::{Event, EventLog},
};
use crate::sim::prelude::*;

/// Burning and chills are counted in pulses of this length, so that each fits a byte.
pub const PULSE_SECONDS: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default)]
pub struct Blow {
    pub damage: f32,
    pub push: i8,
    /// The speed that it takes, in percent.
    pub chill: u8,
    pub chill_pulses: u8,
    /// The weapon's place in the catalog.
    pub burner: u8,
    pub burn_pulses: u8,
}

impl Blow {
    pub const USUAL_PUSH: i8 = 16;

    pub fn does_anything(&self) -> bool {
        self.damage > 0.0 || self.chill_pulses > 0 || self.burn_pulses > 0
    }

    /// All but the damage. A push under way, or a deeper chill, is kept.
    #[inline]
    pub fn afflict(&self, enemy: &mut Enemy, reel_ticks: u8) {
        if self.push != 0 || enemy.reeling == 0 {
            enemy.push = self.push;
        }
        enemy.reeling = reel_ticks;
        if self.chill_pulses > 0 && self.chill >= enemy.chill {
            (enemy.chill, enemy.chill_pulses) = (self.chill, self.chill_pulses);
        }
        if self.burn_pulses > 0 {
            (enemy.burner, enemy.burn_pulses) = (self.burner, self.burn_pulses);
        }
    }
}

impl From<f32> for Blow {
    fn from(damage: f32) -> Self {
        Self {
            damage,
            push: Self::USUAL_PUSH,
            ..Self::default()
        }
    }
}

/// All that a kill changes, apart from the crowd.
pub struct Spoils<'a> {
    pub rules: &'a Drops,
    pub drops: &'a mut Vec<Drop>,
    pub drop_wait: &'a mut u32,
    pub last_id: &'a mut u32,
    pub random: &'a mut Random,
}

impl Spoils<'_> {
    /// Says whether the enemy lives.
    #[inline]
    pub fn wound(
        &mut self,
        enemy: &mut Enemy,
        kind: &Kind,
        damage: u32,
        log: &mut EventLog,
    ) -> bool {
        log.dealt += u64::from(damage.min(enemy.hp));
        enemy.hp = enemy.hp.saturating_sub(damage);
        if enemy.hp > 0 {
            return true;
        }
        log.kills += 1;
        log.xp += u64::from(kind.xp);
        log.mention(Event::Killed(enemy.at, kind.color));
        let power_ups = || {
            self.drops
                .iter()
                .filter(|drop| drop.gift != Gift::Chest)
                .count()
        };
        if *self.drop_wait == 0
            && power_ups() < *self.rules.limit as usize
            && self.random.chance(*self.rules.chance)
        {
            (*self.drop_wait, *self.last_id) =
                (ticks(*self.rules.gap), self.last_id.wrapping_add(1));
            self.drops
                .push(self.rules.roll(*self.last_id, enemy.at, self.random));
        }
        false
    }
}
