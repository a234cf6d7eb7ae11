//! Files from other programs: models, pictures, sounds and fonts.

mod fbx;
pub mod formats;
mod gltf;
mod gltf_finish;
pub mod integrity;

use std::{path::PathBuf, sync::Arc};

use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        state::LoadError,
    },
    gui::{font::loader::FontLoader, loader::UserInterfaceLoader},
    material::loader::MaterialLoader,
    resource::{
        gltf::GltfLoader,
        model::{Model, loader::ModelLoader},
        texture::loader::TextureLoader,
    },
    scene::{mesh::Mesh, tilemap::tileset::TileSetLoader},
};
use fyrox_sound::buffer::{DataSource, SoundBuffer, loader::SoundBufferLoader};

use super::{
    files::extension,
    guard::{Guarded, guard},
};
use crate::engine::*;

/// Properties that an imported material has, and the engine's own have no slot for.
pub const ALPHA_CUTOFF: &str = "alphaCutoff";
pub const IS_BLENDED: &str = "isBlended";
pub const IS_TWO_SIDED: &str = "isTwoSided";
pub const IS_UNLIT: &str = "isUnlit";

/// The engine numbers a vertex's bones with a byte.
pub const MOST_BONES: usize = 255;
const MOST_VERTICES: usize = 1_000_000;

/// Stands in front of the engine's two model importers, and mends what they get wrong.
struct ModelImporter(ResourceManager);

impl ResourceLoader for ModelImporter {
    fn extensions(&self) -> &[&str] {
        &["gltf", "glb", "fbx"]
    }
    fn data_type_uuid(&self) -> Uuid {
        <Model as TypeUuidProvider>::type_uuid()
    }
    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let manager = self.0.clone();
        Box::pin(async move {
            let model = match extension(&path.to_string_lossy()).as_str() {
                "fbx" => fbx::import(&path, &*io, &manager).await,
                _ => gltf::import(&path, &*io, &manager).await,
            };
            let model =
                model.and_then(|model| check_size(&model.get_scene().graph).map(|()| model));
            model
                .map(LoaderPayload::new)
                .map_err(|error| LoadError::new(format!("{error:#}")))
        })
    }
}

/// Our mixer takes a sound whole, so this one never streams.
struct SoundImporter;

impl ResourceLoader for SoundImporter {
    fn extensions(&self) -> &[&str] {
        &["wav", "ogg"]
    }
    fn data_type_uuid(&self) -> Uuid {
        <SoundBuffer as TypeUuidProvider>::type_uuid()
    }
    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(async move {
            let bytes = io
                .load_file(&path)
                .await
                .map_err(|error| LoadError::new(error.to_string()))?;
            let sound = SoundBuffer::raw_generic(DataSource::from_memory(bytes));
            let cure = "it is not mono or stereo sound that can be read; export it as PCM WAV or Ogg Vorbis";
            let sound = sound
                .ok()
                .filter(|sound| !sound.is_empty() && sound.sample_rate() > 0);
            sound
                .map(LoaderPayload::new)
                .ok_or_else(|| LoadError::new(cure))
        })
    }
}

/// For the game and the editor alike. The first loader of an extension is the one that is used.
pub fn install(manager: &ResourceManager) {
    let loaders = manager.state().loaders.clone();
    loaders
        .lock()
        .try_replace::<GltfLoader, _>(Guarded(ModelImporter(manager.clone())));
}

/// For the game alone: the editor needs the engine's loaders as they are.
pub fn guard_all(manager: &ResourceManager) {
    let loaders = manager.state().loaders.clone();
    let loaders = &mut *loaders.lock();
    loaders.try_replace::<SoundBufferLoader, _>(Guarded(SoundImporter));
    guard::<ModelLoader>(loaders);
    guard::<UserInterfaceLoader>(loaders);
    guard::<TextureLoader>(loaders);
    guard::<FontLoader>(loaders);
    guard::<MaterialLoader>(loaders);
    guard::<TileSetLoader>(loaders);
}

fn surfaces(graph: &Graph) -> impl Iterator<Item = &fyrox::scene::mesh::surface::Surface> {
    graph
        .linear_iter()
        .filter_map(|node| node.cast::<Mesh>())
        .flat_map(Mesh::surfaces)
}

fn check_size(graph: &Graph) -> Result<()> {
    let vertices = surfaces(graph)
        .map(|surface| surface.data().data_ref().vertex_buffer.vertex_count() as usize);
    check_counts(
        vertices.sum(),
        surfaces(graph)
            .map(|surface| surface.bones().len())
            .max()
            .unwrap_or(0),
    )
}

fn check_counts(vertices: usize, bones: usize) -> Result<()> {
    ensure!(
        vertices <= MOST_VERTICES,
        "it has {vertices} vertices, and the limit is {MOST_VERTICES}; simplify it"
    );
    ensure!(
        bones <= MOST_BONES,
        "a mesh has {bones} bones, and the limit is {MOST_BONES}; export only those that deform it"
    );
    Ok(())
}

/// Model files hold colours as amounts of light. We draw them as a screen shows them.
fn to_srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 {
        linear * 12.92
    } else {
        1.055 * linear.powf(1.0 / 2.4) - 0.055
    }
}

fn srgb_color([red, green, blue, alpha]: [f32; 4]) -> Color {
    let [r, g, b, a] = [to_srgb(red), to_srgb(green), to_srgb(blue), alpha]
        .map(|part| (part * 255.0).round() as u8);
    Color { r, g, b, a }
}
