//! The numbers for several players who fight the waves together. None of them touches a rat that is alone.

use arcade::rules::*;

use super::{enemy::multiplied, waves::Wave};

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Together {
    /// How many more enemies a wave has for each further player, where 0.6 is 60%. An enemy that is placed, or is the only one of its row, has that much more HP instead.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub wave_growth: Tunable<f32>,
    /// With two players, no more of a wave's enemies than this are out at once, unless one player would face more. The rest come as those die.
    #[reflect(max_value = 500.0)]
    pub pack_limit: Tunable<u32>,
    /// How much higher that limit is for a third player, and again for a fourth.
    #[reflect(max_value = 500.0)]
    pub pack_limit_growth: Tunable<u32>,
    /// Multiplies a wave's damage while several play, since they are bitten from more sides.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub wave_damage: Tunable<f32>,
    /// How long a friend must stand by a fallen rat to bring it back, in seconds.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.1)]
    pub revive_seconds: Tunable<f32>,
    /// How near that friend must be, centre to centre, in units.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub revive_distance: Tunable<f32>,
    /// The share of its HP that a fallen rat comes back with, from 0 to 1.
    #[reflect(min_value = 0.01, max_value = 1.0, step = 0.05)]
    pub revive_health: Tunable<f32>,
    /// How long nothing can bite a rat that has come back or is new, in seconds.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub safe_seconds: Tunable<f32>,
    /// The furthest that two players can run from each other, in units. It holds in versus too.
    #[reflect(min_value = 4.0, max_value = 1000.0, step = 0.5)]
    pub leash: Tunable<f32>,
    /// A rat that a door or a teleport has parted from the others is brought to them after this long, in seconds. With 0, it never is.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5)]
    pub regroup_seconds: Tunable<f32>,
}

impl Default for Together {
    fn default() -> Self {
        Self {
            wave_growth: 0.6.into(),
            pack_limit: 10.into(),
            pack_limit_growth: 2.into(),
            wave_damage: 0.4.into(),
            revive_seconds: 2.0.into(),
            revive_distance: 1.8.into(),
            revive_health: 1.0.into(),
            safe_seconds: 2.0.into(),
            leash: 18.0.into(),
            regroup_seconds: 2.0.into(),
        }
    }
}

impl Together {
    /// What multiplies the size of a wave for those who are playing now.
    pub fn crowd(&self, graph: &Graph) -> f32 {
        let further_players = Seats::of(graph).taken().len().saturating_sub(1);
        1.0 + *self.wave_growth * further_players as f32
    }

    /// How many of a wave's enemies may be out at once. One player has no limit.
    pub fn most_at_once(&self, wave: &Wave, graph: &Graph) -> Option<u32> {
        let beyond_two = Seats::of(graph).taken().len().checked_sub(2)? as u32;
        let limit = *self.pack_limit + *self.pack_limit_growth * beyond_two;
        let for_one = multiplied(wave.enemies, 1.0 / self.crowd(graph));
        Some(limit.max(for_one).max(1))
    }

    /// What multiplies a wave's damage for those who are playing now.
    pub fn damage_share(&self, graph: &Graph) -> f32 {
        if Seats::of(graph).is_alone() {
            1.0
        } else {
            *self.wave_damage
        }
    }
}
