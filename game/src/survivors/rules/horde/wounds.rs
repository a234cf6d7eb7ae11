//! What a hit does to an enemy: the damage, the knockback, any chill or burn, and the spoils of a kill.

use arcade::rules::*;

use super::{
    affected::Affected,
    enemy::Enemy,
    pickups::{Drops, Pickup, PickupKind},
};
use crate::survivors::rules::{
    content::bestiary::Kind,
    events::{Death, Event, EventLog},
};

/// Burns and chills are counted in pulses of this many seconds, so that each fits in a byte.
pub const PULSE_SECONDS: f32 = 0.25;
/// An enemy's `unpaid_damage` counts this many to an HP.
const PARTS_OF_AN_HP: f32 = 256.0;

/// One hero's weapon that sets enemies alight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Burner {
    pub seat: Seat,
    /// Its place in the compendium.
    pub weapon: u8,
}

/// One hit, with all that it does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Blow {
    pub damage: f32,
    /// How hard it knocks back, where `USUAL_PUSH` is the Horde's knockback. Below 0 it draws in.
    pub push: i8,
    /// The speed that it takes, in percent.
    pub chill: u8,
    pub chill_pulses: u8,
    /// The place among the horde's burners of the weapon that burns.
    pub burner: u8,
    pub burn_pulses: u8,
}

impl Blow {
    pub const USUAL_PUSH: i8 = 16;

    /// A hit with the usual knockback, and no chill or burn.
    pub fn plain(damage: f32) -> Self {
        Self {
            damage,
            push: Self::USUAL_PUSH,
            ..Self::default()
        }
    }

    pub fn does_anything(&self) -> bool {
        self.damage > 0.0 || self.chill_pulses > 0 || self.burn_pulses > 0
    }

    /// Applies all but the damage. A knockback that is under way, or a deeper chill, is kept.
    #[inline]
    pub fn afflict(&self, enemy: &mut Enemy, reel_ticks: u8) {
        if self.push != 0 || enemy.reeling == 0 {
            enemy.push = self.push;
        }
        enemy.reeling = reel_ticks;
        if self.chill_pulses > 0 && self.chill >= enemy.chill {
            enemy.chill = self.chill;
            enemy.chill_pulses = self.chill_pulses;
        }
        if self.burn_pulses > 0 {
            enemy.burner = self.burner;
            enemy.burn_pulses = self.burn_pulses;
        }
    }
}

/// The parts of the horde that a wound can change. They are borrowed apart from the crowd, so that
/// enemies can be wounded while the crowd is being searched.
pub struct Wounding<'a> {
    pub drops: &'a Drops,
    pub pickups: &'a mut Vec<Pickup>,
    pub drop_wait: &'a mut u32,
    pub last_id: &'a mut u32,
    pub random: &'a mut Random,
    pub carries_fractions: bool,
    pub(super) affected: &'a Affected,
    /// The seat of the hero who deals the wounds, unless an action of the level's does.
    pub by: Option<Seat>,
}

impl Wounding<'_> {
    /// Takes HP from an enemy, and says whether it still lives.
    #[inline]
    pub fn wound(
        &mut self,
        enemy: &mut Enemy,
        kind: &Kind,
        damage: f32,
        log: &mut EventLog,
    ) -> bool {
        if self.affected.on(enemy.id).is_shielded {
            return true;
        }
        let owed = damage + f32::from(enemy.unpaid_damage) / PARTS_OF_AN_HP;
        let rounded = (owed + 0.5) as u32;
        if rounded >= enemy.hp {
            self.kill(enemy, kind, log);
            return false;
        }
        if self.carries_fractions {
            enemy.unpaid_damage = ((owed - rounded as f32) * PARTS_OF_AN_HP) as i8;
        }
        enemy.hp -= rounded;
        log.dealt += u64::from(rounded);
        true
    }

    #[inline]
    fn kill(&mut self, enemy: &mut Enemy, kind: &Kind, log: &mut EventLog) {
        log.dealt += u64::from(enemy.hp);
        enemy.hp = 0;
        log.kills += 1;
        if let Some(seat) = self.by {
            log.killers.insert(seat);
        }
        log.xp += u64::from(kind.xp);
        log.mention(Event::Killed(enemy.at, kind.color));
        if let Some(deaths) = &mut log.deaths {
            deaths.push(Death {
                kind: enemy.kind,
                at: enemy.at,
                by: self.by,
            });
        }

        if *self.drop_wait == 0
            && self.has_room_for_a_power_up()
            && self.random.chance(*self.drops.chance)
        {
            *self.drop_wait = ticks(*self.drops.gap);
            *self.last_id = self.last_id.wrapping_add(1);
            let pickup = self.drops.roll(*self.last_id, enemy.at, self.random);
            self.pickups.push(pickup);
        }
    }

    fn has_room_for_a_power_up(&self) -> bool {
        let power_ups = self
            .pickups
            .iter()
            .filter(|pickup| pickup.kind != PickupKind::Chest);
        power_ups.count() < *self.drops.limit as usize
    }
}
