//! The endless field: where its trees and rocks stand, and a moving origin that keeps positions small.

use crate::sim::prelude::*;

/// The origin moves by this much once the hero is this far from it, in units.
const RECENTRE_STEP: f32 = 128.0;
/// Obstacles keep this far inside their tiles, so there is always a way between two.
const TILE_MARGIN: f32 = 1.0;
/// Shorter than any obstacle is wide, so that nothing jumps over one.
pub const LONGEST_STEP: f32 = 0.45;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a63457c6-2172-4352-a96f-d8884b8913e3")]
#[visit(optional)]
pub struct Field {
    /// The side of the squares that each hold at most one obstacle, in units.
    #[reflect(min_value = 6.0, max_value = 100.0, step = 0.5)]
    pub tile: Tunable<f32>,
    /// Chance that a square holds an obstacle, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub obstacle_chance: Tunable<f32>,
    /// Share of the obstacles that are trees, from 0 to 1. The rest are rocks.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub tree_share: Tunable<f32>,
    /// The two radii that an obstacle's lies between, in units.
    #[reflect(min_value = 0.5, max_value = 2.0, step = 0.05)]
    pub radii: Tunable<Vec2>,
    /// Nothing stands this close to the start, in units.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.5)]
    pub clearing: Tunable<f32>,
    /// The tree's prefab, modelled with a radius of 1.
    pub tree: Tunable<Option<ModelResource>>,
    /// The rock's prefab, modelled with a radius of 1.
    pub rock: Tunable<Option<ModelResource>>,
    #[visit(skip)]
    #[reflect(hidden)]
    pub state: FieldState,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct FieldState {
    pub seed: u64,
    /// Where the rules' (0, 0) lies, measured from the start.
    pub origin: Vector2<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    pub at: Vec2,
    pub radius: f32,
    pub is_tree: bool,
    /// In radians.
    pub turn: f32,
}

/// A square of the field. Its draws depend on the seed and its place alone.
#[derive(Clone, Copy)]
pub struct Tile {
    pub centre: Vec2,
    pub random: SplitMix,
}

impl Tile {
    /// A point up to `reach` from the centre along each axis.
    pub fn spot(&mut self, reach: f32) -> Vec2 {
        self.centre + Vec2::new(self.random.unit() - 0.5, self.random.unit() - 0.5) * (2.0 * reach)
    }
}

impl Field {
    /// The squares of this `side` that touch the box of half-size `half` about `centre`.
    pub fn tiles(&self, side: f32, centre: Vec2, half: Vec2) -> impl Iterator<Item = Tile> + use<> {
        let (origin, side) = (self.state.origin, f64::from(side));
        let random = SplitMix::new(self.state.seed ^ side.to_bits());
        let index =
            |point: Vec2| (origin + point.cast()).map(|part| libm::floor(part / side) as i64);
        let (low, high) = (index(centre - half), index(centre + half));
        (low.y..high.y + 1).flat_map(move |row| {
            (low.x..high.x + 1).map(move |column| Tile {
                centre: (Vector2::new(column as f64 + 0.5, row as f64 + 0.5) * side - origin)
                    .cast(),
                random: random
                    .part(row.cast_unsigned())
                    .part(column.cast_unsigned()),
            })
        })
    }

    /// At least every obstacle that touches the box of half-size `half` about `centre`.
    pub fn obstacles(&self, centre: Vec2, half: Vec2) -> impl Iterator<Item = Obstacle> {
        self.tiles(*self.tile, centre, half).filter_map(|mut tile| {
            if tile.random.unit() >= *self.obstacle_chance {
                return None;
            }
            let radius = tile.random.between(self.radii.x, self.radii.y);
            let at = tile.spot(*self.tile / 2.0 - radius - TILE_MARGIN);
            let (is_tree, turn) = (
                tile.random.unit() < *self.tree_share,
                tile.random.unit() * std::f32::consts::TAU,
            );
            let is_clear = self.placed(at).norm() >= *self.clearing + radius;
            is_clear.then_some(Obstacle {
                at,
                radius,
                is_tree,
                turn,
            })
        })
    }

    /// The most obstacles that `obstacles` can give for a box of this half-size.
    pub fn most_obstacles(&self, half: Vec2) -> usize {
        half.map(|half| (2.0 * half / self.tile.max(1.0)) as usize + 2)
            .product()
    }

    /// The nearest place to `at` where a body of this radius is clear of every obstacle.
    pub fn cleared(&self, at: Vec2, radius: f32) -> Vec2 {
        self.obstacles(at, Vec2::repeat(radius))
            .fold(at, |at, obstacle| obstacle.expel(at, radius))
    }

    /// Where a body ends up that tries to move by `step`, sliding along what it meets.
    pub fn slide(&self, from: Vec2, step: Vec2, radius: f32) -> Vec2 {
        let pieces = (step.norm() / LONGEST_STEP) as u32 + 1;
        (0..pieces).fold(from, |at, _| {
            self.cleared(at + step / pieces as f32, radius)
        })
    }

    /// A position as the state reports it: measured from the start.
    pub fn placed(&self, at: Vec2) -> Vec2 {
        (self.state.origin + at.cast()).cast()
    }

    /// Moves the origin towards a hero who has strayed, and gives what to add to every position.
    /// Far from the origin, an `f32` is too coarse for smooth motion.
    pub fn recentre(&mut self, hero: Vec2) -> Option<Vec2> {
        let moved = hero.map(|part| (part / RECENTRE_STEP) as i32 as f32 * RECENTRE_STEP);
        self.state.origin += moved.cast();
        (moved != Vec2::zeros()).then_some(-moved)
    }
}

impl Obstacle {
    /// Moves a body that overlaps it out to its edge.
    #[inline]
    pub fn expel(&self, at: Vec2, radius: f32) -> Vec2 {
        let (offset, apart) = (at - self.at, self.radius + radius);
        if offset.norm_squared() >= apart * apart {
            return at;
        }
        self.at + geometry::unit(offset).unwrap_or(Vec2::x()) * apart
    }
}

impl ScriptTrait for Field {}
