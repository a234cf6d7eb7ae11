//! The pickup: a thing that a player takes by touching it, and that then starts its actions.

use super::Action;
use crate::prelude::*;

/// Something to pick up. Place it in a level, or make it a prefab for an action to spawn or drop.
#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "a85c37f2-0e6b-4194-8fd7-b3d29c61e04a")]
#[visit(optional)]
pub struct Pickup {
    /// What it does. Whoever takes it is the one who sets these off.
    pub actions: Tunable<Vec<Action>>,
    /// A player takes it when their body comes this near to its middle, in units.
    #[reflect(min_value = 0.0, max_value = 100.0, step = 0.05)]
    pub reach: Tunable<f32>,
    /// How long after being taken it is there again, in seconds. With 0 it never is.
    #[reflect(min_value = 0.0, max_value = 36000.0, step = 0.5)]
    pub comes_back_after: Tunable<f32>,
    /// How fast it spins, in turns a second.
    #[reflect(min_value = -10.0, max_value = 10.0, step = 0.05, tag = "look")]
    pub spin_rate: Tunable<f32>,
    /// How far it bobs up, in units.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05, tag = "look")]
    pub bob_height: Tunable<f32>,
}

impl Default for Pickup {
    fn default() -> Self {
        Self {
            actions: Tunable::default(),
            reach: 0.5.into(),
            comes_back_after: 0.0.into(),
            spin_rate: 0.3.into(),
            bob_height: 0.15.into(),
        }
    }
}

impl ScriptTrait for Pickup {}
