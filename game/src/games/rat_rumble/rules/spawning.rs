//! Which kinds of enemy a wave has, and where they appear.

use super::{
    enemy::EnemyRat,
    obstacles::{self, MOST_OBSTACLES, Obstacles, Routes},
};
use crate::sim::prelude::*;

/// Tries at a place far enough from the player, before the opposite side is taken.
const TRIES: usize = 24;

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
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
    /// The usual enemy's prefab, with the Enemy script on its root.
    pub prefab: Prefab<EnemyRat>,
    /// How often the usual enemy comes, against the other kinds' weights. It fills a wave that has no other.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub weight: Tunable<f32>,
    /// The other kinds of enemy, each a prefab with the Enemy script on its root.
    pub kinds: Tunable<Vec<Weighted<EnemyRat>>>,
}

impl Default for Spawning {
    fn default() -> Self {
        let (inner, outer, clearance, prefab, kinds) = Default::default();
        Self {
            inner,
            outer,
            clearance,
            prefab,
            weight: 1.0.into(),
            kinds,
        }
    }
}

impl Spawning {
    pub fn prefabs(&self) -> impl Iterator<Item = &Prefab<EnemyRat>> {
        Weighted::after(&self.prefab, &self.kinds)
    }

    /// Of the `places` that there is a way from, the nearest to the wanted one that is not beside the player.
    pub fn nearest_of(&self, places: Vec<Vec2>, wanted: Vec2, player: Vec2) -> Option<Vec2> {
        let far_enough = places
            .iter()
            .copied()
            .filter(|place| (place - player).norm() >= *self.clearance);
        geometry::nearest(far_enough, wanted).or_else(|| geometry::nearest(places, wanted))
    }

    /// Finds obstacles that would keep the player and the enemies apart for ever.
    pub fn validate(&self, arena_radius: f32, player_radius: f32, validator: &mut Validator) {
        validator.require(
            *self.inner <= *self.outer,
            "spawn_inner",
            "it is further out than spawn_outer",
        );
        Weighted::validate(&self.kinds, "spawn_kinds", validator);
        let mut placed = obstacles::placed(validator.graph);
        if let Some((node, _)) = placed.get(MOST_OBSTACLES) {
            return validator.add_at(
                node,
                "shape",
                format!("an arena has at most {MOST_OBSTACLES} obstacles; delete some"),
            );
        }
        placed.sort_by(|(_, a), (_, b)| {
            a.clearance(Vec2::zeros())
                .0
                .total_cmp(&b.clearance(Vec2::zeros()).0)
        });
        let (Some((nearest, _)), true) = (placed.first(), (2.0..=200.0).contains(&arena_radius))
        else {
            return;
        };
        let obstacles = Obstacles {
            shapes: placed.iter().map(|(_, shape)| *shape).collect(),
            arena_radius,
        };
        if !obstacles.is_clear(Vec2::zeros(), player_radius) {
            return validator.add_at(
                nearest,
                "shape",
                "it covers the start, in the middle of the arena; move it",
            );
        }
        let enemies = self
            .prefabs()
            .filter_map(|prefab| Some(*prefab.script()?.body_radius));
        let widest = enemies.fold(player_radius, f32::max).min(2.0);
        let reached = Routes::new(&obstacles, widest).reaching(&obstacles, Vec2::zeros());
        let band = (*self.inner * arena_radius).min(arena_radius - widest - 1.0);
        if reached.iter().all(|place| place.norm() < band) {
            let gap = 2.0 * widest + 0.5;
            let problem = format!(
                "it and its neighbours wall in the start; leave a gap of {gap} units or more"
            );
            validator.add_at(nearest, "shape", problem);
        }
    }

    pub fn point(&self, random: &mut Random, player: Vec2, arena_radius: f32) -> Vec2 {
        let mut far_side = Vec2::zeros();
        for _ in 0..TRIES {
            let (way, distance) = (
                random.direction(),
                random.between(*self.inner, *self.outer) * arena_radius,
            );
            if (way * distance - player).norm() >= *self.clearance {
                return way * distance;
            }
            far_side = geometry::unit(-player).unwrap_or(way) * distance;
        }
        far_side
    }
}
