//! Cheese, which a dead enemy may drop, a designer may place, and an action may spawn.
//!
//! At the end of each tick of the fight it `feed`s a player who touches it. On each frame it bobs and
//! spins, which is only for show.

use std::f32::consts::TAU;

use arcade::rules::*;

use super::{fight::Fighter, obstacles::Obstacles};

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "4ba7ce2f-cc65-409f-804e-c2d49c98051a")]
#[visit(optional)]
pub struct Cheese {
    /// HP that it restores, up to the player's maximum.
    #[reflect(max_value = 1000000000.0)]
    pub heal: Tunable<u32>,
    /// The player eats it from this far, centre to centre, in units.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.05)]
    pub touch_distance: Tunable<f32>,
    /// Height of the block at the bottom of its bob, in units.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05, tag = "look")]
    pub hover: Tunable<f32>,
    /// How much higher it is at the top of its bob, in units.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05, tag = "look")]
    pub bob_height: Tunable<f32>,
    /// How fast it bobs, in bobs a second.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1, tag = "look")]
    pub bob_rate: Tunable<f32>,
    /// How fast it spins, in turns a second. Below 0 it spins the other way.
    #[reflect(min_value = -10.0, max_value = 10.0, step = 0.05, tag = "look")]
    pub spin_rate: Tunable<f32>,
    /// The node that bobs and spins. The shadow stays on the ground.
    pub block: Tunable<Handle<Node>>,
    /// How far through a bob it is, from 0 to 1.
    #[visit(skip)]
    #[reflect(hidden)]
    bob: f32,
    /// How far through a turn it is, from 0 to 1.
    #[visit(skip)]
    #[reflect(hidden)]
    turn: f32,
}

impl Default for Cheese {
    fn default() -> Self {
        Self {
            heal: 25.into(),
            touch_distance: 0.8.into(),
            hover: 0.14.into(),
            bob_height: 0.2.into(),
            bob_rate: 0.7.into(),
            spin_rate: 0.3.into(),
            block: Tunable::default(),
            bob: 0.0,
            turn: 0.0,
        }
    }
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct CheeseDrops {
    /// Chance that a kill drops a cheese, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub chance: Tunable<f32>,
    /// No more cheese drops while this many lie in the arena.
    #[reflect(max_value = 100.0)]
    pub limit: Tunable<u32>,
    /// The prefab, with the Cheese script on its root. With a Chance of 0, none is needed.
    #[reflect(tag = "optional")]
    pub prefab: Prefab<Cheese>,
}

impl Default for CheeseDrops {
    fn default() -> Self {
        Self {
            chance: 0.18.into(),
            limit: 3.into(),
            prefab: Prefab::default(),
        }
    }
}

/// A cheese that lies in the arena. Saved runs store the fields under these names.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dropped {
    pub id: u32,
    pub position: Vec2,
}

/// A cheese that has a node of its own, because it was placed in the level or spawned by an action.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Serving {
    pub node: Handle<Node>,
    pub id: u32,
    pub position: Vec2,
    /// Whether its node is switched on.
    pub is_on: bool,
    /// Its place among the layout's cheeses, if it is one of those.
    pub placed: Option<usize>,
}

impl Cheese {
    /// Heals the nearest living player who touches the cheese at this place, and says who has eaten it.
    pub fn feed(
        &self,
        position: Vec2,
        fighters: &mut [Fighter],
        obstacles: &Obstacles,
    ) -> Option<Seat> {
        let distance = |fighter: &Fighter| (position - fighter.position()).norm();
        let touching = fighters.iter_mut().filter(|fighter| {
            distance(fighter) <= *self.touch_distance
                && fighter.player.state.hp > 0
                && !obstacles.blocks(position, fighter.position(), 0.0)
        });
        let eater = touching.min_by(|one, other| distance(one).total_cmp(&distance(other)))?;
        eater.player.heal(*self.heal);
        Some(eater.seat)
    }
}

impl ScriptTrait for Cheese {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.bob = (self.bob + *self.bob_rate * context.dt).fract();
        self.turn = (self.turn + *self.spin_rate * context.dt).fract();

        let rise = 0.5 - 0.5 * libm::cosf(self.bob * TAU);
        let height = *self.hover + *self.bob_height * rise;
        let graph = &mut context.scene.graph;
        graph.place(*self.block, Vec3::y() * height, self.turn * TAU);
        Ok(())
    }
}
