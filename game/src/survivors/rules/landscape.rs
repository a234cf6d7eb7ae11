//! The endless landscape: where its trees and rocks stand.
//!
//! Nothing is stored. The ground is cut into square tiles, and each tile's obstacle is worked out from
//! the run's seed and the tile's place whenever it is asked for.
//!
//! Far from the start an `f32` is too coarse for smooth motion. So the rules measure positions from an
//! origin that follows the player in large steps, and `in_scene` converts one for the state report. The origin
//! stays where it is in a level whose `Stage` has anything on it, so that all of that does too.

use std::f32::consts::TAU;

use arcade::rules::*;

use super::stage::Stage;

/// The origin moves by this much once the player is this far from it, in units.
const RECENTRE_STEP: f32 = 128.0;
/// No run moves the origin further than this, in units.
const FURTHEST_ORIGIN: f64 = 1e12;
/// Obstacles keep this far inside their tiles, so there is always a way between two.
const TILE_MARGIN: f32 = 1.0;
/// The longest single move, in units. It is shorter than any obstacle is wide, so nothing jumps one.
pub const LONGEST_STEP: f32 = 0.45;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a63457c6-2172-4352-a96f-d8884b8913e3")]
#[visit(optional)]
pub struct Landscape {
    /// The width and height of the ground between the walls, in units. The scene's origin is its middle.
    /// With 0, there are no walls that way.
    #[reflect(min_value = 0.0, max_value = 10000.0, step = 1.0)]
    pub walls: Tunable<Vec2>,
    /// The side of the squares that each hold at most one obstacle, in units.
    #[reflect(min_value = 6.0, max_value = 100.0, step = 0.5)]
    pub tile: Tunable<f32>,
    /// Chance that a square holds an obstacle, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub obstacle_chance: Tunable<f32>,
    /// Share of the obstacles that are trees, from 0 to 1. The rest are rocks.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub tree_share: Tunable<f32>,
    /// The smallest and the largest radius of an obstacle, in units.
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
    pub state: LandscapeState,
}

impl Default for Landscape {
    fn default() -> Self {
        Self {
            walls: Vec2::zeros().into(),
            tile: 8.0.into(),
            obstacle_chance: 0.55.into(),
            tree_share: 0.6.into(),
            radii: Vec2::new(0.7, 1.3).into(),
            clearing: 4.0.into(),
            tree: Tunable::default(),
            rock: Tunable::default(),
            state: LandscapeState::default(),
        }
    }
}

impl ScriptTrait for Landscape {}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LandscapeState {
    pub seed: u64,
    /// Where the rules' (0, 0) lies in the scene.
    pub origin: Vector2<f64>,
    pub stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Obstacle {
    pub at: Vec2,
    pub radius: f32,
    pub is_tree: bool,
    /// How far its model is turned, in radians.
    pub turn: f32,
}

/// A square of the ground. Its random numbers depend only on the seed and the square's place.
#[derive(Clone, Copy)]
pub struct Tile {
    pub centre: Vec2,
    pub random: SplitMix,
}

impl Tile {
    /// A random point up to `reach` from the centre along each axis.
    pub fn spot(&mut self, reach: f32) -> Vec2 {
        let x = self.random.unit() - 0.5;
        let y = self.random.unit() - 0.5;
        self.centre + Vec2::new(x, y) * (2.0 * reach)
    }
}

impl Landscape {
    pub fn start(&mut self, seed: u64, stage: Stage) {
        self.state = LandscapeState {
            seed,
            origin: Vector2::zeros(),
            stage,
        };
    }

    /// Whether its state is safe to play on. One from a snapshot may be anything.
    pub fn is_sound(&self) -> bool {
        let mut origin = self.state.origin.iter();
        origin.all(|part| part.abs() <= FURTHEST_ORIGIN) && self.state.stage.is_sound()
    }

    /// Half the size of the walled ground, if there are any walls. It is infinite along an axis with none.
    pub fn half_walls(&self) -> Option<Vec2> {
        let half = |size: f32| {
            if size > 0.0 {
                size / 2.0
            } else {
                f32::INFINITY
            }
        };
        (*self.walls != Vec2::zeros()).then(|| self.walls.map(half))
    }

    /// The squares of this `side` that touch the box of half-size `half` about `centre`.
    pub fn tiles(&self, side: f32, centre: Vec2, half: Vec2) -> impl Iterator<Item = Tile> + use<> {
        let origin = self.state.origin;
        let side = f64::from(side);
        let random = SplitMix::new(self.state.seed ^ side.to_bits());

        let tile_at =
            |point: Vec2| (origin + point.cast()).map(|part| libm::floor(part / side) as i64);
        let low = tile_at(centre - half);
        let high = tile_at(centre + half);

        let tile = move |column: i64, row: i64| {
            let middle = Vector2::new(column as f64 + 0.5, row as f64 + 0.5) * side;
            Tile {
                centre: (middle - origin).cast(),
                random: random
                    .part(row.cast_unsigned())
                    .part(column.cast_unsigned()),
            }
        };
        (low.y..high.y + 1)
            .flat_map(move |row| (low.x..high.x + 1).map(move |column| tile(column, row)))
    }

    /// Every obstacle that touches the box of half-size `half` about `centre`, and perhaps a few more.
    pub fn obstacles(&self, centre: Vec2, half: Vec2) -> impl Iterator<Item = Obstacle> {
        self.tiles(*self.tile, centre, half)
            .filter_map(|tile| self.obstacle_in(tile))
    }

    #[inline]
    fn obstacle_in(&self, mut tile: Tile) -> Option<Obstacle> {
        if tile.random.unit() >= *self.obstacle_chance {
            return None;
        }
        let radius = tile.random.between(self.radii.x, self.radii.y);
        let at = tile.spot(*self.tile / 2.0 - radius - TILE_MARGIN);
        let stage = &self.state.stage;
        let is_in_clearing = (self.in_scene(at) - stage.start).norm() < *self.clearing + radius;
        if is_in_clearing || !stage.has_room_for_tree(at, radius) {
            return None;
        }
        let is_tree = tile.random.unit() < *self.tree_share;
        let turn = tile.random.unit() * TAU;
        Some(Obstacle {
            at,
            radius,
            is_tree,
            turn,
        })
    }

    /// The most obstacles that `obstacles` can give for a box of this half-size.
    pub fn most_obstacles(&self, half: Vec2) -> usize {
        half.map(|half| (2.0 * half / self.tile.max(1.0)) as usize + 2)
            .product()
    }

    /// The nearest place to `at` where a body of this radius is within the walls, and clear of every obstacle.
    pub fn nearest_clear_place(&self, at: Vec2, radius: f32) -> Vec2 {
        let barriers = &self.state.stage.barriers;
        barriers.clear_place_near(self.clear_of_trees(at, radius), radius)
    }

    /// Whether a body of this radius is in such a place.
    pub fn is_clear(&self, at: Vec2, radius: f32) -> bool {
        self.clear_of_trees(at, radius) == at && self.state.stage.barriers.is_clear(at, radius)
    }

    fn clear_of_trees(&self, at: Vec2, radius: f32) -> Vec2 {
        self.obstacles(at, Vec2::repeat(radius))
            .fold(at, |at, obstacle| obstacle.expel(at, radius))
    }

    /// Where a body ends up that tries to move by `step`, sliding along what it meets. If an obstacle has
    /// come down on it, it is first moved out.
    pub fn slide(&self, from: Vec2, step: Vec2, radius: f32) -> Vec2 {
        let barriers = &self.state.stage.barriers;
        let pieces = (step.norm() / LONGEST_STEP) as u32 + 1;
        let mut at = barriers.clear_place_near(from, radius);
        for _ in 0..pieces {
            let to = self.clear_of_trees(at + step / pieces as f32, radius);
            at = if barriers.is_empty() {
                to
            } else {
                barriers.slide(at, to - at, radius)
            };
        }
        at
    }

    /// A position as the scene has it, and as the state reports it.
    pub fn in_scene(&self, at: Vec2) -> Vec2 {
        (self.state.origin + at.cast()).cast()
    }

    /// Moves the origin towards a player who has strayed from it. If it moved, this gives what the caller
    /// must add to every position.
    pub fn recentre(&mut self, player: Vec2) -> Option<Vec2> {
        let moved = player.map(|part| (part / RECENTRE_STEP) as i32 as f32 * RECENTRE_STEP);
        if moved == Vec2::zeros() || self.state.stage.is_anchored {
            return None;
        }
        self.state.origin += moved.cast();
        Some(-moved)
    }
}

impl Obstacle {
    /// Moves a body that overlaps the obstacle out to its edge.
    #[inline]
    pub fn expel(&self, at: Vec2, radius: f32) -> Vec2 {
        let offset = at - self.at;
        let apart = self.radius + radius;
        if offset.norm_squared() >= apart * apart {
            return at;
        }
        self.at + geometry::unit(offset).unwrap_or(Vec2::x()) * apart
    }
}
