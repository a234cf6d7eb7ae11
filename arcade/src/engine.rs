//! The engine's everyday types under one import, and the log.

pub use anyhow::{Context as _, Result, anyhow, bail, ensure};
pub use fyrox::{
    core::{
        algebra::{Matrix4, UnitQuaternion, Vector2, Vector3},
        color::Color,
        math::curve::Curve,
        pool::Handle,
        reflect::prelude::*,
        type_traits::prelude::*,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    gui::{UiNode, UserInterface},
    plugin::error::GameResult,
    resource::{model::ModelResource, texture::TextureResource},
    scene::{Scene, graph::Graph, node::Node},
    script::{Script, ScriptContext, ScriptTrait},
};
pub use serde::{Deserialize, Serialize};
pub use strum_macros::{AsRefStr, EnumCount, EnumIter, EnumString, VariantNames};

/// A field that a designer edits, and that a prefab's instances inherit.
pub type Tunable<T> = fyrox::core::variable::InheritableVariable<T>;
/// A point or a direction on the ground, or on the screen.
pub type Vec2 = Vector2<f32>;
/// A point or a direction in the scene, with y up.
pub type Vec3 = Vector3<f32>;

/// A curve of straight lines through these points, for a field's default.
pub fn curve(points: &[(f32, f32)]) -> Curve {
    use fyrox::core::math::curve::{CurveKey, CurveKeyKind};

    let key = |&(x, y): &(f32, f32)| CurveKey::new(x, y, CurveKeyKind::Linear);
    Curve::from(points.iter().map(key).collect::<Vec<_>>())
}

/// Writes a line to stderr, or to the browser's console.
pub fn log(message: &str) {
    #[cfg(target_arch = "wasm32")]
    web_sys::console::warn_1(&message.into());
    #[cfg(not(target_arch = "wasm32"))]
    {
        use std::io::Write;

        // `eprintln!` would panic if stderr were closed.
        let line = format!("{message}\n");
        let _ = std::io::stderr().write_all(line.as_bytes());
    }
}
