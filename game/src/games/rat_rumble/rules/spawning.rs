//! Where a wave's enemies appear.

use super::enemy::EnemyRat;
use crate::sim::prelude::*;

/// Tries at a place far enough from the player, before the opposite side is taken.
const TRIES: usize = 24;

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Spawning {
    /// Inner edge of the band, as a share of the arena's radius.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub inner: Tunable<f32>,
    /// Outer edge of the band, as a share of the arena's radius.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub outer: Tunable<f32>,
    /// They appear at least this far from the player where there is room, in units.
    #[reflect(min_value = 0.0, max_value = 400.0, step = 0.5)]
    pub clearance: Tunable<f32>,
    /// The prefab, with the Enemy script on its root.
    pub prefab: Prefab<EnemyRat>,
}

impl Spawning {
    pub fn point(&self, random: &mut Random, player: Vec2, arena_radius: f32) -> Vec2 {
        let mut far_side = Vec2::zeros();
        for _ in 0..TRIES {
            let (way, distance) =
                (random.direction(), random.between(*self.inner, *self.outer) * arena_radius);
            if (way * distance - player).norm() >= *self.clearance {
                return way * distance;
            }
            far_side = geometry::unit(-player).unwrap_or(way) * distance;
        }
        far_side
    }
}
