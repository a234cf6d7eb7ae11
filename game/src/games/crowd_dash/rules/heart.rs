//! A pickup, such as a heart: points for passing close, and the bob and spin that catch the eye.

use std::f32::consts::TAU;

use super::motion::Motion;
use crate::sim::prelude::*;

#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "88ae6bf9-1f3f-4157-bb87-1ce6bf6cdb15")]
#[visit(optional)]
pub struct Heart {
    /// Points for taking it.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    pub score: Tunable<u32>,
    /// The runner takes it by passing this close, in units.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.05)]
    pub pickup_radius: Tunable<f32>,
    /// How it moves.
    pub motion: Motion,
    /// What it gives besides. A Shield knocks obstacles down, a Magnet takes every pickup that passes, and
    /// Double doubles pickups' points.
    pub effect: Tunable<Boon>,
    /// How long that lasts, in seconds.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5)]
    pub effect_seconds: Tunable<f32>,
    /// How high it floats, in units.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub hover: Tunable<f32>,
    /// How far it bobs up and down, in units.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.01)]
    pub bob_height: Tunable<f32>,
    /// Bobs a second.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
    pub bob_rate: Tunable<f32>,
    /// Turns a second.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
    pub spin_rate: Tunable<f32>,
    /// The node that bobs and spins. The game moves it, so edit the nodes inside.
    pub charm: Tunable<Handle<Node>>,
    /// The bob and the spin, each as a share of a whole cycle.
    #[visit(skip)]
    #[reflect(hidden)]
    phases: [f32; 2],
}

#[derive(
    Visit,
    Reflect,
    Default,
    Debug,
    Clone,
    Copy,
    PartialEq,
    AsRefStr,
    EnumCount,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "44f3021f-4f90-4922-8d88-26d5bfa64723")]
pub enum Boon {
    #[default]
    None,
    Shield,
    Magnet,
    Double,
}

#[derive(Visit, Reflect, Clone, Debug, PartialEq)]
#[visit(optional)]
pub struct Hearts {
    /// Hearts that exist. While all of them are on the street, no more come.
    #[reflect(min_value = 1.0, max_value = 200.0)]
    pub pool: Tunable<u32>,
    /// Time from one heart to the next, in seconds.
    #[reflect(min_value = 0.05, max_value = 100000.0, step = 0.1)]
    pub interval: Tunable<f32>,
    /// The usual pickup's prefab, with the Heart script on its root.
    pub prefab: Prefab<Heart>,
    /// How often the usual pickup comes, against the other kinds' weights.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub weight: Tunable<f32>,
    /// The other kinds of pickup, each a prefab with the Heart script on its root.
    pub kinds: Tunable<Vec<Weighted<Heart>>>,
}

impl Default for Hearts {
    fn default() -> Self {
        let (pool, interval, prefab, kinds) = Default::default();
        Self {
            pool,
            interval,
            prefab,
            weight: 1.0.into(),
            kinds,
        }
    }
}

impl Heart {
    /// `None` unless this motion of the runner takes a heart that is `offset` away.
    pub fn points_for(&self, offset: Vec2, motion: Vec2) -> Option<u32> {
        (geometry::closest_pass(offset, motion) <= *self.pickup_radius).then_some(*self.score)
    }
}

impl ScriptTrait for Heart {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        let [bob, spin] = &mut self.phases;
        *bob = (*bob + *self.bob_rate * context.dt).fract();
        *spin = (*spin + *self.spin_rate * context.dt).fract();
        let height = *self.hover + (*bob * TAU).sin() * *self.bob_height;
        context
            .scene
            .graph
            .place(*self.charm, Vec3::y() * height, *spin * TAU);
        Ok(())
    }
}
