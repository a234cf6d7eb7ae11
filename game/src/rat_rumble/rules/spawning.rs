//! Which kinds of enemy a wave has, and where they appear.
//!
//! Each enemy gets a random point in a ring-shaped band near the wall, away from the player. In an
//! arena with obstacles it then moves to the nearest place from which it can reach the player. A row
//! of a listed wave may name spawn points instead, and those that no row names take the band's place.

use arcade::rules::*;

use super::{enemy::Enemy, floor::Edge};

/// After this many points that are too near the player, an enemy appears on the opposite side.
const TRIES: usize = 24;

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Spawning {
    /// Inner edge of the band in which enemies appear, as a share of the way from the floor's middle to its edge.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub inner: Tunable<f32>,
    /// Outer edge of that band, as a share of the way from the floor's middle to its edge.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub outer: Tunable<f32>,
    /// Enemies appear at least this far from the player where there is room, in units.
    #[reflect(min_value = 0.0, max_value = 400.0, step = 0.5)]
    pub clearance: Tunable<f32>,
    /// The usual enemy's prefab, with the Enemy script on its root. A level whose waves have no usual enemy needs none.
    #[reflect(tag = "optional")]
    pub prefab: Prefab<Enemy>,
    /// How often the usual enemy comes, against the other kinds' weights. It fills a wave that has no other.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub weight: Tunable<f32>,
    /// The other kinds of enemy in the table's waves, each a prefab with the Enemy script on its root.
    pub kinds: Tunable<Vec<Weighted<Enemy>>>,
}

impl Default for Spawning {
    fn default() -> Self {
        Self {
            inner: 0.75.into(),
            outer: 0.92.into(),
            clearance: 5.0.into(),
            prefab: Prefab::default(),
            weight: 1.0.into(),
            kinds: Tunable::default(),
        }
    }
}

impl Spawning {
    /// The prefab of each kind of enemy, the usual one first.
    pub fn prefabs(&self) -> impl Iterator<Item = &Prefab<Enemy>> {
        Weighted::after(&self.prefab, &self.kinds)
    }

    /// The one of `places` that is nearest to `wanted`. It keeps clear of the player, if any place does.
    pub fn nearest_of(&self, places: Vec<Vec2>, wanted: Vec2, player: Vec2) -> Option<Vec2> {
        let far_enough = places
            .iter()
            .copied()
            .filter(|place| (place - player).norm() >= *self.clearance);
        geometry::nearest(far_enough, wanted).or_else(|| geometry::nearest(places, wanted))
    }

    pub fn validate(&self, validator: &mut Validator) {
        validator.require(
            *self.inner <= *self.outer,
            "spawn_inner",
            "it is further out than spawn_outer",
        );
        Weighted::validate(&self.kinds, "spawn_kinds", validator);
    }

    /// A random point in the band, clear of the players if there is room.
    pub fn point(&self, random: &mut Random, players: &[Vec2], edge: Edge) -> Vec2 {
        let mut far_side = Vec2::zeros();
        for _ in 0..TRIES {
            let direction = random.direction();
            let share = random.between(*self.inner, *self.outer);
            let point = edge.towards(direction, share);
            let player = geometry::nearest(players.iter().copied(), point).unwrap_or_default();
            if (point - player).norm() >= *self.clearance {
                return point;
            }
            let away = geometry::unit(-(player - edge.centre())).unwrap_or(direction);
            far_side = edge.towards(away, share);
        }
        far_side
    }
}

/// A place where enemies appear. A row of the Waves node's List can link it. Those that no row links take
/// turns in place of the band near the floor's edge.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "f40b6a8d-37e2-4c95-a1d6-0e8c5b92f7a3")]
#[visit(optional)]
pub struct SpawnPoint {
    /// They appear anywhere within this distance of it, in units.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.1)]
    pub radius: Tunable<f32>,
}

impl Default for SpawnPoint {
    fn default() -> Self {
        Self { radius: 0.8.into() }
    }
}

impl ScriptTrait for SpawnPoint {}
