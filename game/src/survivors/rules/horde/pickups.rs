//! What enemies leave on the ground: a heal, more damage for a while, or a chest.
//!
//! A kill may drop one of the first two by chance, and a giant always leaves a chest. A pickup flies to a
//! player who comes near, and takes effect as it arrives.

use arcade::rules::*;

use crate::survivors::rules::{
    content::effect::Effect,
    events::{Event, EventLog},
    player::Player,
};

/// With this many chests on the ground, a new one takes the place of the oldest.
pub const MOST_CHESTS: usize = 8;

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Drops {
    /// Chance that a kill drops a power-up, from 0 to 1.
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
    /// The damage that the damage power-up adds, in percent.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 5.0)]
    pub power_percent: Tunable<f32>,
    /// How long that lasts, in seconds. Another starts the time afresh.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5)]
    pub power_seconds: Tunable<f32>,
    /// A pickup flies to the hero from this distance, in units.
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

impl Default for Drops {
    fn default() -> Self {
        Self {
            chance: 0.03.into(),
            gap: 6.0.into(),
            limit: 6.into(),
            seconds: 25.0.into(),
            heal_share: 0.6.into(),
            heal: 25.into(),
            power_percent: 50.0.into(),
            power_seconds: 10.0.into(),
            pull_range: 2.4.into(),
            pull_speed: 10.0.into(),
            heal_prefab: Tunable::default(),
            power_prefab: Tunable::default(),
            chest_prefab: Tunable::default(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pickup {
    pub id: u32,
    pub at: Vec2,
    /// The last tick's move.
    pub step: Vec2,
    pub kind: PickupKind,
    pub ticks_left: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum PickupKind {
    Heal,
    Power,
    Chest,
}

impl Drops {
    /// Makes a heal or a damage power-up, by chance.
    pub(super) fn roll(&self, id: u32, at: Vec2, random: &mut Random) -> Pickup {
        let kind = if random.chance(*self.heal_share) {
            PickupKind::Heal
        } else {
            PickupKind::Power
        };
        Pickup {
            id,
            at,
            step: Vec2::zeros(),
            kind,
            ticks_left: ticks(*self.seconds),
        }
    }

    pub(super) fn pulls(&self, pickup: &Pickup, player: &Player) -> bool {
        (player.state.at - pickup.at).norm() <= *self.pull_range
    }

    /// Pulls a pickup to a player, who takes it if it arrives. Says whether it is still there, and has time left.
    pub(super) fn tick(
        &self,
        pickup: &mut Pickup,
        player: &mut Player,
        log: &mut EventLog,
    ) -> bool {
        let stride = if self.pulls(pickup, player) {
            *self.pull_speed * TICK_SECONDS
        } else {
            0.0
        };
        let to = geometry::approach(pickup.at, player.state.at, stride);
        pickup.step = to - pickup.at;
        pickup.at = to;
        pickup.ticks_left = pickup.ticks_left.saturating_sub(1);

        if (player.state.at - pickup.at).norm() > *player.radius {
            return pickup.ticks_left > 0;
        }
        self.give(pickup.kind, player, log);
        false
    }

    fn give(&self, kind: PickupKind, player: &mut Player, log: &mut EventLog) {
        match kind {
            PickupKind::Heal => {
                let percent = f64::from(player.stat(Effect::HealPercent));
                player.heal((f64::from(*self.heal) * percent / 100.0) as u32);
                log.announce(Event::Healed(player.state.seat));
            }
            PickupKind::Power => {
                player.state.empowered_for = ticks(*self.power_seconds);
                player.state.power = *self.power_percent / 100.0;
                log.announce(Event::Empowered(player.state.seat));
            }
            PickupKind::Chest => {
                player.state.chests += 1;
                log.chests += 1;
            }
        }
    }
}
