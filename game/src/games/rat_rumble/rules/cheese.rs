//! Cheese: it heals, and it bobs and spins while it waits.

use std::f32::consts::TAU;

use super::player::PlayerRat;
use crate::sim::prelude::*;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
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
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub hover: Tunable<f32>,
    /// How much higher it is at the top of its bob, in units.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub bob_height: Tunable<f32>,
    /// Bobs a second.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub bob_rate: Tunable<f32>,
    /// Turns a second.
    #[reflect(min_value = -10.0, max_value = 10.0, step = 0.05)]
    pub spin_rate: Tunable<f32>,
    /// The node that bobs and spins. The shadow stays on the ground.
    pub block: Tunable<Handle<Node>>,
    /// How far through a bob and a turn it is.
    #[visit(skip)]
    #[reflect(hidden)]
    cycles: [f32; 2],
}

#[derive(Visit, Reflect, Default, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct CheeseDrops {
    /// Chance that a kill drops one, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.01)]
    pub chance: Tunable<f32>,
    /// No more drop while this many are out.
    #[reflect(max_value = 100.0)]
    pub limit: Tunable<u32>,
    /// The prefab, with the Cheese script on its root.
    pub prefab: Prefab<Cheese>,
}

/// A cheese that is out. Saved runs store it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dropped {
    pub id: u32,
    pub position: Vec2,
}

impl Cheese {
    /// Heals a player who touches the cheese at this place, and says whether it did.
    pub fn feed(&self, position: Vec2, player: &mut PlayerRat) -> bool {
        let is_eaten = player.state.hp > 0
            && (position - player.state.body.position).norm() <= *self.touch_distance;
        if is_eaten {
            player.heal(*self.heal);
        }
        is_eaten
    }
}

impl ScriptTrait for Cheese {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let [bob, turn] = &mut self.cycles;
        *bob = (*bob + *self.bob_rate * context.dt).fract();
        *turn = (*turn + *self.spin_rate * context.dt).fract();
        let height = *self.hover + *self.bob_height * (0.5 - 0.5 * (*bob * TAU).cos());
        context
            .scene
            .graph
            .place(*self.block, Vec3::y() * height, *turn * TAU);
        Ok(())
    }
}
