//! Our own drawing: the whole scene in three draw calls, in the designer's exact colours.

mod atmosphere;
mod batch;
mod batcher;
mod camera_view;
mod forward;
mod glow;
mod gpu_mesh;
mod interface;
mod lighting;
mod meshes;
mod renderer;
mod sparks;
pub mod stacking;
mod tint;
#[cfg(not(target_arch = "wasm32"))]
mod viewport_pass;

#[cfg(not(target_arch = "wasm32"))]
pub use self::viewport_pass::ViewportPass;
pub use self::{
    atmosphere::Atmosphere,
    batch::{Batch, Ink, Vertex, faded},
    batcher::{Batcher, Drawable, Placement},
    camera_view::CameraView,
    glow::Glow,
    renderer::Renderer,
    sparks::Sparks,
    tint::Tint,
};
use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    registry.script::<Atmosphere>("Atmosphere");
    registry.script::<Tint>("Tint");
    registry.script::<Glow>("Glow").role::<dyn Drawable>();
    registry.script::<Sparks>("Sparks").role::<dyn Drawable>();
}
