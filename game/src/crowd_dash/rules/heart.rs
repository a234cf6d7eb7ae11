//! A pickup, such as a heart.
//!
//! A runner takes it by passing close, for points and perhaps a boon, and that brings back a friend who is
//! down. On each frame it bobs and spins, which is only for show.

use std::f32::consts::TAU;

use arcade::rules::*;

use super::motion::Motion;

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "88ae6bf9-1f3f-4157-bb87-1ce6bf6cdb15")]
#[visit(optional)]
pub struct Heart {
    /// Points for taking it.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    pub score: Tunable<u32>,
    /// The runner takes it by passing this close, in units.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.05)]
    pub pickup_radius: Tunable<f32>,
    /// How it moves on the street. With all at 0 it stays where it is put.
    pub motion: Motion,
    /// What it gives besides. A Shield knocks obstacles down, a Magnet takes every pickup that passes, and
    /// Double doubles pickups' points.
    pub effect: Tunable<Boon>,
    /// How long that lasts, in seconds.
    #[reflect(min_value = 0.0, max_value = 600.0, step = 0.5)]
    pub effect_seconds: Tunable<f32>,
    /// How high it floats, in units.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05, tag = "look")]
    pub hover: Tunable<f32>,
    /// How far it bobs up and down, in units.
    #[reflect(min_value = 0.0, max_value = 5.0, step = 0.01, tag = "look")]
    pub bob_height: Tunable<f32>,
    /// How fast it bobs, in bobs a second.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1, tag = "look")]
    pub bob_rate: Tunable<f32>,
    /// How fast it spins, in turns a second.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1, tag = "look")]
    pub spin_rate: Tunable<f32>,
    /// The node that bobs and spins. The game moves it, so edit the nodes inside.
    #[reflect(tag = "look")]
    pub charm: Tunable<Handle<Node>>,
    /// How far through a bob it is, from 0 to 1.
    #[visit(skip)]
    #[reflect(hidden)]
    bob: f32,
    /// How far through a turn it is, from 0 to 1.
    #[visit(skip)]
    #[reflect(hidden)]
    turn: f32,
}

impl Default for Heart {
    fn default() -> Self {
        Self {
            score: 50.into(),
            pickup_radius: 1.2.into(),
            motion: Motion::default(),
            effect: Boon::None.into(),
            effect_seconds: 5.0.into(),
            hover: 1.15.into(),
            bob_height: 0.18.into(),
            bob_rate: 0.9.into(),
            spin_rate: 0.5.into(),
            charm: Tunable::default(),
            bob: 0.0,
            turn: 0.0,
        }
    }
}

/// What a pickup gives for a while, besides its points.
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
    /// The most hearts that can be on the street at once. While that many are, no more come.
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
        Self {
            pool: 15.into(),
            interval: 2.5.into(),
            prefab: Prefab::default(),
            weight: 1.0.into(),
            kinds: Tunable::default(),
        }
    }
}

impl Hearts {
    /// The prefab of each kind of pickup, the usual one first.
    pub fn prefabs(&self) -> impl Iterator<Item = &Prefab<Heart>> {
        Weighted::after(&self.prefab, &self.kinds)
    }
}

impl Heart {
    /// Whether a runner who makes this motion takes a heart that was `offset` away.
    pub fn is_taken(&self, offset: Vec2, motion: Vec2) -> bool {
        geometry::closest_pass(offset, motion) <= *self.pickup_radius
    }
}

impl ScriptTrait for Heart {
    fn on_update(&mut self, context: &mut ScriptContext) -> GameResult {
        self.bob = (self.bob + *self.bob_rate * context.dt).fract();
        self.turn = (self.turn + *self.spin_rate * context.dt).fract();

        let height = *self.hover + libm::sinf(self.bob * TAU) * *self.bob_height;
        let graph = &mut context.scene.graph;
        graph.place(*self.charm, Vec3::y() * height, self.turn * TAU);
        Ok(())
    }
}
