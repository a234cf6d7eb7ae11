//! Reads files from other programs: models, pictures, sounds and fonts.
//!
//! [`install`] puts our importers in the place of the engine's, for the game and the editor alike.
//! Each first has `integrity` look the file's header over, and then:
//!
//! - `gltf` and `fbx` describe a model as a blueprint, from which `model` builds the engine's nodes;
//! - `picture` decodes any picture to eight bits a channel;
//! - `sound` decodes a sound whole, to its exact length.
//!
//! An error that ends with "; " and a cure is shown as it is. Any other means a damaged file.

mod fbx;
pub mod formats;
mod gltf;
pub mod integrity;
mod model;
pub mod picture;
pub mod pixels;
pub(super) mod sound;

use fyrox::{
    asset::{manager::ResourceManager, state::LoadError},
    gui::{font::loader::FontLoader, loader::UserInterfaceLoader},
    material::loader::MaterialLoader,
    resource::{gltf::GltfLoader, model::loader::ModelLoader, texture::loader::TextureLoader},
    scene::tilemap::tileset::TileSetLoader,
};
use fyrox_sound::buffer::loader::SoundBufferLoader;

#[cfg(not(target_arch = "wasm32"))]
pub use self::model::warnings::warnings_on;
pub use self::model::{
    limits::MOST_BONES,
    paint::{ALPHA_CUTOFF, IS_BLENDED, IS_TWO_SIDED, IS_UNLIT},
};
use self::{model::ModelImporter, picture::PictureImporter, sound::SoundImporter};
use super::guard::{Guarded, guard};

/// For the game and the editor alike.
pub fn install(manager: &ResourceManager) {
    let loaders = manager.state().loaders.clone();
    let mut loaders = loaders.lock();
    // The first loader of an ending is the one that is used, so this one takes FBX files too.
    loaders.try_replace::<GltfLoader, _>(Guarded(ModelImporter(manager.clone())));
    loaders.try_replace::<TextureLoader, _>(Guarded(PictureImporter));
    loaders.try_replace::<SoundBufferLoader, _>(Guarded(SoundImporter));
}

/// For the game alone: the editor needs these loaders of the engine's as they are.
pub fn guard_all(manager: &ResourceManager) {
    let loaders = manager.state().loaders.clone();
    let loaders = &mut *loaders.lock();
    guard::<ModelLoader>(loaders);
    guard::<UserInterfaceLoader>(loaders);
    guard::<FontLoader>(loaders);
    guard::<MaterialLoader>(loaders);
    guard::<TileSetLoader>(loaders);
}

/// The engine's kind of error, with every cause in its text.
fn load_error(error: impl std::fmt::Display) -> LoadError {
    LoadError::new(format!("{error:#}"))
}
