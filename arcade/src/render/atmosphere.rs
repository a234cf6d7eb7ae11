//! The scene-wide look that the engine has no nodes for: rim light, fog and framing.

use crate::prelude::*;

/// A scene's background, ambient light, fog and framing. Put one on any node of the scene.
#[derive(Visit, Reflect, Default, Debug, Clone, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "48da8be1-ba4c-4028-9700-4bffa871136b")]
#[visit(optional)]
pub struct Atmosphere {
    /// The colour behind everything, and of the fog.
    pub background: Tunable<Color>,
    /// Light that reaches every surface.
    pub ambient: Tunable<Color>,
    /// Light on the edges of meshes, which lifts them off the ground.
    pub rim: Tunable<Color>,
    /// How closely the rim light keeps to the edges; higher is thinner.
    #[reflect(min_value = 0.5, max_value = 16.0, step = 0.1)]
    pub rim_sharpness: Tunable<f32>,
    /// Distance from the camera at which fog begins, in units.
    #[reflect(min_value = 0.0)]
    pub fog_start: Tunable<f32>,
    /// Distance at which fog hides everything, in units. 0 turns fog off.
    #[reflect(min_value = 0.0)]
    pub fog_end: Tunable<f32>,
    /// The narrowest screen, as width over height, that keeps the camera's own framing. A narrower one zooms out, to show as much width. 0 turns this off.
    #[reflect(min_value = 0.0, max_value = 4.0, step = 0.05)]
    pub narrowest_view: Tunable<f32>,
}

impl Atmosphere {
    /// A neutral look for a prefab or a model, which has no atmosphere of its own, and may have no lights.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn studio() -> Self {
        Self {
            background: Color::opaque(34, 42, 66).into(),
            ambient: Color::repeat_opaque(200).into(),
            rim: Color::repeat_opaque(90).into(),
            rim_sharpness: 1.5.into(),
            ..Default::default()
        }
    }
}

impl ScriptTrait for Atmosphere {}
