//! Our own drawing: the whole scene in one pass, in the designer's exact colours.

mod atmosphere;
mod batch;
mod batcher;
mod camera_view;
mod finish;
mod forward;
mod glow;
mod gpu_mesh;
mod interface;
mod lighting;
mod nodes;
pub mod offscreen;
pub(crate) mod pictures;
mod piece;
mod piece_pass;
mod quality;
#[cfg(target_arch = "wasm32")]
pub mod rehearsal;
pub mod renderer;
mod shapes;
mod sparks;
pub mod stacking;
mod stamp;
mod streams;
mod terrain;
mod tint;
#[cfg(not(target_arch = "wasm32"))]
pub mod unsupported;
#[cfg(not(target_arch = "wasm32"))]
mod viewport_pass;

#[cfg(not(target_arch = "wasm32"))]
pub use self::viewport_pass::ViewportPass;
pub use self::{
    atmosphere::Atmosphere,
    batch::{Batch, Ink, Vertex, faded},
    batcher::{Batcher, Drawable, GhostFigure, Placement},
    camera_view::CameraView,
    glow::Glow,
    quality::{AutoQuality, Quality},
    renderer::Renderer,
    sparks::Sparks,
    stamp::Stamp,
    tint::Tint,
};
use crate::prelude::*;

pub fn register(registry: &mut Registry) {
    registry.script::<Atmosphere>("Atmosphere");
    registry.script::<Tint>("Tint");
    registry.script::<Glow>("Glow").role::<dyn Drawable>();
    registry.script::<Sparks>("Sparks").role::<dyn Drawable>();
}
