//! A weapon's stats in the player's hands: its fields, plus its bonuses, times the player's own stats.

use crate::survivors::rules::{
    content::{
        effect::Effect,
        weapon::{Stat, Stats, Weapon},
    },
    player::Player,
};

/// The numbers by which the player's stats multiply those of every weapon.
#[derive(Clone, Copy)]
pub struct Boosts {
    might: f32,
    area: f32,
    cooldown: f32,
    duration: f32,
}

impl Boosts {
    pub fn of(player: &Player) -> Self {
        Self {
            might: player.might(),
            area: player.stat(Effect::AreaPercent) / 100.0,
            cooldown: (player.stat(Effect::HastePercent) / 100.0).recip(),
            duration: player.stat(Effect::DurationPercent) / 100.0,
        }
    }

    /// The number that multiplies this stat.
    #[inline]
    pub fn factor(self, stat: Stat) -> f32 {
        match stat {
            Stat::Damage | Stat::Burn => self.might,
            Stat::Reach | Stat::Size | Stat::Blast => self.area,
            Stat::Cooldown => self.cooldown,
            Stat::Seconds => self.duration,
            _ => 1.0,
        }
    }

    pub fn apply(self, weapon: &Weapon, bonuses: &Stats) -> Stats {
        let mut stats = Stats::default();
        for stat in Stat::ALL {
            stats[stat] = weapon.stat(stat, bonuses[stat]) * self.factor(stat);
        }
        stats
    }
}
