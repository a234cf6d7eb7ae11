//! Our own drawing: the whole scene in three draw calls, in the designer's exact colours.

mod atmosphere;
mod batch;
mod forward;
mod gather;
mod glow;
mod gpu_mesh;
mod interface;
mod lens;
mod lighting;
mod meshes;
mod painter;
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
    gather::{Drawn, Gatherer, Placement},
    glow::Glow,
    lens::Lens,
    painter::Painter,
    sparks::Sparks,
    tint::Tint,
};
use crate::prelude::*;

pub fn register(types: &mut Types) {
    types.script::<Atmosphere>("Atmosphere");
    types.script::<Tint>("Tint");
    types.script::<Glow>("Glow").drawn::<Glow>();
    types.script::<Sparks>("Sparks").drawn::<Sparks>();
}
