//! What nearly every script imports.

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
    plugin::error::GameResult,
    resource::model::ModelResource,
    scene::{Scene, graph::Graph, node::Node},
    script::{ScriptContext, ScriptTrait},
};

pub use crate::data::{
    faults::{Checked, Complaints},
    nodes::Nodes,
    types::Types,
};

/// A field that a designer edits, and that a prefab's instances inherit.
pub type Tunable<T> = fyrox::core::variable::InheritableVariable<T>;
pub type Vec2 = Vector2<f32>;
pub type Vec3 = Vector3<f32>;
