//! Keeps pictures from taking more memory than a player's device has.
//!
//! A picture takes far more room decoded than in its file. So a run with no window decodes none, and a
//! level's total is added up from the files' headers, and refused, before any is decoded. The pictures
//! of a model are known only as it is read, so the `budget` counts those. Another level may have
//! loaded some of them already, so the total is taken once more at the end.

use std::{future::ready, path::PathBuf, sync::Arc};

use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        untyped::UntypedResource,
    },
    resource::texture::{
        Texture, TextureKind, TexturePixelKind, TextureResourceExtension, loader::TextureLoader,
    },
    scene::mesh::Mesh,
};

use super::{
    budget::{self, MOST_PIXELS, Media},
    files::{DataFiles, extension},
    import::integrity,
    meshes::imported_model,
};
use crate::engine::*;

/// What is kept of a picture that has been decoded.
pub fn kept(texture: Texture) -> Texture {
    if budget::media() != Media::Verify {
        return texture;
    }
    // A render target is the engine's one kind of texture that has a size and no pixels.
    let size = size_of(&texture);
    let empty = TextureResource::new_render_target(size.x, size.y);
    Texture::clone(&empty.data_ref())
}

fn size_of(texture: &Texture) -> Vector2<u32> {
    texture.kind().rectangle_size().unwrap_or_default()
}

/// Has a manager give one white pixel for every picture file.
pub fn skip_all(manager: &ResourceManager) {
    let loaders = manager.state().loaders.clone();
    loaders
        .lock()
        .try_replace::<TextureLoader, _>(WhitePixelLoader);
}

struct WhitePixelLoader;

impl ResourceLoader for WhitePixelLoader {
    fn extensions(&self) -> &[&str] {
        &integrity::PICTURE_ENDINGS
    }

    fn data_type_uuid(&self) -> Uuid {
        <Texture as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, _: PathBuf, _: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(ready(Ok(LoaderPayload::new(white_pixel()))))
    }
}

pub fn white_pixel() -> Texture {
    let kind = TextureKind::Rectangle {
        width: 1,
        height: 1,
    };
    Texture::from_bytes(kind, TexturePixelKind::RGBA8, vec![u8::MAX; 4]).unwrap_or_default()
}

/// Refuses these files if the pictures among them have too many pixels in all.
pub fn check_total<'a>(
    paths: impl IntoIterator<Item = &'a String>,
    files: &DataFiles,
) -> Result<()> {
    let sizes: Vec<_> = paths
        .into_iter()
        .filter_map(|path| Some((pixels_in(path, files)?, path)))
        .collect();
    let total: u64 = sizes.iter().map(|(pixels, _)| pixels).sum();
    if total > MOST_PIXELS
        && let Some((_, largest)) = sizes.iter().max()
    {
        bail!(
            "its pictures have {total} pixels in all, and the limit is {MOST_PIXELS}; scale some down, starting with {largest}"
        );
    }
    Ok(())
}

/// Refuses these loaded files if they have too many pixels in all, counting their models' pictures.
pub fn check_loaded_total<'a>(
    files: impl IntoIterator<Item = (&'a String, &'a UntypedResource)>,
) -> Result<()> {
    let mut textures = Vec::new();
    for (path, file) in files {
        if integrity::is_picture(path) {
            textures.extend(file.try_cast::<Texture>());
        } else if let Some(model) = imported_model(path, file) {
            textures.extend(textures_in(&model.data_ref().get_scene().graph));
        }
    }
    textures.sort_by_key(TextureResource::key);
    textures.dedup();

    let mut total = 0;
    for texture in textures {
        let size = texture.data_ref().as_loaded_ref().map(size_of);
        total += size.unwrap_or_default().cast::<u64>().product();
    }
    ensure!(
        total <= MOST_PIXELS,
        "its pictures and its models' have {total} pixels in all, and the limit is {MOST_PIXELS}; scale some down"
    );
    Ok(())
}

fn textures_in(graph: &Graph) -> Vec<TextureResource> {
    let meshes = graph.linear_iter().filter_map(|node| node.cast::<Mesh>());
    let mut textures = Vec::new();
    for surface in meshes.flat_map(Mesh::surfaces) {
        let material = surface.material().data_ref();
        let bindings = material.bindings().values();
        textures.extend(bindings.filter_map(|binding| binding.as_texture()));
    }
    textures
}

/// How many pixels a picture has. It is `None` for a file that is no picture, or that importing refuses
/// anyway.
fn pixels_in(path: &str, files: &DataFiles) -> Option<u64> {
    if !integrity::is_picture(path) {
        return None;
    }
    let bytes = files.read_once(path).ok()?;
    let [width, height] = integrity::picture_size(&bytes, &extension(path)).ok()?;
    Some(u64::from(width) * u64::from(height))
}
