//! An obstacle, such as one of the crowd.
//!
//! To the rules it is a box that may move, and that either ends the run or costs points. Its other fields
//! are the looks from which the view makes each one a different passer-by.

use arcade::rules::*;

use super::{
    motion::Motion,
    swatch::{Swatch, swatches},
};

#[derive(Visit, Reflect, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e0a07f77-d361-4a7c-b1ed-e65b4f844f44")]
#[visit(optional)]
pub struct Person {
    /// The body's size across the street, in units.
    #[reflect(min_value = 0.01, max_value = 3.0, step = 0.05)]
    pub width: Tunable<f32>,
    /// The body's size along the street, in units.
    #[reflect(min_value = 0.01, max_value = 3.0, step = 0.05)]
    pub depth: Tunable<f32>,
    /// How it moves on the street. With all at 0 it stands still.
    pub motion: Motion,
    /// What running into it does. A Crash ends the run, and a Stumble costs points.
    pub effect: Tunable<Collision>,
    /// The points that a Stumble costs.
    #[reflect(max_value = 1000000.0)]
    pub penalty: Tunable<u32>,
    /// Clothing colours. Each person wears one; bright ones show best in the dark.
    #[reflect(tag = "look")]
    pub clothes: Tunable<Vec<Swatch>>,
    /// Skin colours. Each person has one.
    #[reflect(tag = "look")]
    pub skins: Tunable<Vec<Swatch>>,
    /// How far one may be turned from facing the runner, in degrees.
    #[reflect(min_value = 0.0, max_value = 180.0, step = 1.0, tag = "look")]
    pub turn: Tunable<f32>,
    /// How much taller or shorter than the model one may be, as a share of its height.
    #[reflect(min_value = 0.0, max_value = 0.5, step = 0.01, tag = "look")]
    pub height_spread: Tunable<f32>,
    /// The node with the Gait or Animator script, and the Tint that takes the clothing colour.
    #[reflect(tag = "optional look")]
    pub figure: Tunable<Handle<Node>>,
    /// The node with the Tint that takes the skin colour.
    #[reflect(tag = "optional look")]
    pub head: Tunable<Handle<Node>>,
}

impl Default for Person {
    fn default() -> Self {
        Self {
            width: 0.9.into(),
            depth: 0.45.into(),
            motion: Motion::default(),
            effect: Collision::Crash.into(),
            penalty: 25.into(),
            clothes: swatches(&[
                Color::opaque(0xff, 0xb0, 0x20),
                Color::opaque(0xff, 0x6a, 0x2b),
                Color::opaque(0xff, 0xe9, 0x4a),
                Color::opaque(0x8d, 0xff, 0x4f),
            ])
            .into(),
            skins: swatches(&[
                Color::opaque(0xff, 0xd9, 0xb8),
                Color::opaque(0xf2, 0xc2, 0x9b),
                Color::opaque(0xd9, 0xa2, 0x73),
                Color::opaque(0xb9, 0x7a, 0x4f),
                Color::opaque(0x8f, 0x5c, 0x3c),
            ])
            .into(),
            turn: 24.0.into(),
            height_spread: 0.08.into(),
            figure: Tunable::default(),
            head: Tunable::default(),
        }
    }
}

/// What running into an obstacle does.
#[derive(
    Visit,
    Reflect,
    Default,
    Debug,
    Clone,
    Copy,
    PartialEq,
    AsRefStr,
    EnumString,
    VariantNames,
    TypeUuidProvider,
)]
#[type_uuid(id = "e3d3a792-bcbe-4127-9b43-f6aae87c927b")]
pub enum Collision {
    #[default]
    Crash,
    Stumble,
}

impl ScriptTrait for Person {}
