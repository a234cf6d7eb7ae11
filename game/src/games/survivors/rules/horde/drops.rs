//! What enemies leave: a heal, more damage for a while, or a chest.

use crate::games::survivors::rules::{
    cards::Effect,
    events::{Event, EventLog},
    hero::Hero,
};
use crate::sim::prelude::*;

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Drops {
    /// Chance that a kill drops one, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub chance: Tunable<f32>,
    /// No more drop for this long after one has, in seconds, or a late horde would rain them.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5)]
    pub gap: Tunable<f32>,
    /// No more drop while this many are out.
    #[reflect(max_value = 100.0)]
    pub limit: Tunable<u32>,
    /// How long one stays, in seconds.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 1.0)]
    pub seconds: Tunable<f32>,
    /// The share of them that are heals, from 0 to 1. The rest add damage.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub heal_share: Tunable<f32>,
    /// What a heal restores, in HP.
    #[reflect(max_value = 1000000000.0)]
    pub heal: Tunable<u32>,
    /// The damage that the other adds, in percent.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 5.0)]
    pub power_percent: Tunable<f32>,
    /// How long that lasts, in seconds. Another starts the time afresh.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5)]
    pub power_seconds: Tunable<f32>,
    /// One flies to the hero from this distance, in units.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.1)]
    pub pull_range: Tunable<f32>,
    /// How fast it flies, in units a second.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.5)]
    pub pull_speed: Tunable<f32>,
    /// The heal's prefab.
    pub heal_prefab: Tunable<Option<ModelResource>>,
    /// The damage power-up's prefab.
    pub power_prefab: Tunable<Option<ModelResource>>,
    /// The prefab of the chest that an elite or a boss leaves. It stays until it is taken.
    #[reflect(tag = "optional")]
    pub chest_prefab: Tunable<Option<ModelResource>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drop {
    pub id: u32,
    pub at: Vec2,
    /// The last tick's move.
    pub step: Vec2,
    pub gift: Gift,
    pub ticks_left: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Gift {
    Heal,
    Power,
    Chest,
}

/// Past this many on the field, the oldest makes way.
pub const MOST_CHESTS: usize = 8;

impl Drops {
    pub(super) fn roll(&self, id: u32, at: Vec2, random: &mut Random) -> Drop {
        let gift = if random.chance(*self.heal_share) {
            Gift::Heal
        } else {
            Gift::Power
        };
        Drop {
            id,
            at,
            step: Vec2::zeros(),
            gift,
            ticks_left: ticks(*self.seconds),
        }
    }

    /// Pulls them to the hero, who takes those that arrive.
    pub(super) fn tick(&self, drops: &mut Vec<Drop>, hero: &mut Hero, log: &mut EventLog) {
        drops.retain_mut(|drop| {
            let is_pulled = (hero.state.at - drop.at).norm() <= *self.pull_range;
            let stride = if is_pulled {
                *self.pull_speed * TICK_SECONDS
            } else {
                0.0
            };
            let to = geometry::approach(drop.at, hero.state.at, stride);
            (drop.step, drop.at) = (to - drop.at, to);
            drop.ticks_left = drop.ticks_left.saturating_sub(1);
            if (hero.state.at - drop.at).norm() > *hero.radius {
                return drop.ticks_left > 0;
            }
            match drop.gift {
                Gift::Heal => {
                    hero.heal(
                        (f64::from(*self.heal) * f64::from(hero.stat(Effect::HealPercent)) / 100.0)
                            as u32,
                    );
                    log.announce(Event::Healed);
                }
                Gift::Power => {
                    hero.state.empowered_for = ticks(*self.power_seconds);
                    hero.state.power = *self.power_percent / 100.0;
                    log.announce(Event::Empowered);
                }
                Gift::Chest => log.chests += 1,
            }
            false
        });
    }
}
