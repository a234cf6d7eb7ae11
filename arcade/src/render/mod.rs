//! Our own drawing: the whole scene in one pass, in the designer's exact colours.
//!
//! In each frame the [`Renderer`] takes these steps:
//! 1. The [`Batcher`] walks the scene and fills a [`Batch`]. Each of the engine's meshes, sprites and
//!    the like becomes a *piece*: a shape, a finish and a place. Each [`Drawable`] script adds triangles.
//! 2. `forward` draws the batch, with all the copies of one shape in one call. At any [`Quality`] but
//!    `High` it draws `offscreen`, and the picture is then copied to the window.
//! 3. `interface` draws the widgets over it.
//!
//! A designer meets this layer as four scripts: [`Atmosphere`], [`Tint`], [`Glow`] and [`Sparks`].

mod atmosphere;
mod aura;
mod batch;
mod batcher;
mod camera_view;
mod cutout_pass;
mod finish;
mod forward;
mod glow;
mod gpu_mesh;
mod interface;
mod layer_pass;
mod lighting;
mod nodes;
pub mod offscreen;
mod pacing;
pub mod pictures;
mod piece;
mod piece_pass;
mod quality;
pub mod rehearsal;
pub mod renderer;
mod scene_block;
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
    aura::{Aura, AuraRing},
    batch::{Batch, CutoutVertex, Cutouts, Ink, Layer, StripEnd, Vertex, faded},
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

/// Makes this layer's scripts known to the editor and to the batcher.
pub fn register(registry: &mut Registry) {
    registry.script::<Atmosphere>("Atmosphere");
    registry.script::<Tint>("Tint");
    registry.script::<Glow>("Glow").role::<dyn Drawable>();
    registry.script::<Sparks>("Sparks").role::<dyn Drawable>();
    registry
        .script::<Aura>("Aura")
        .hidden()
        .role::<dyn Drawable>();
}
