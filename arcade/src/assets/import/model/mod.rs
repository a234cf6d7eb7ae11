//! What the glTF and FBX importers share.
//!
//! Each of them reads its format into a [`blueprint::Blueprint`]: a list of parts, with their
//! `geometry` and `paint`, the skins that bind them, and the `clips` that move them. The blueprint
//! then builds the engine's nodes. On the way, an [`Import`] holds the model to its `limits`, finds
//! the files that it links to, and collects `warnings` of whatever will not be drawn.

pub mod blueprint;
pub mod clips;
pub mod geometry;
mod import;
pub mod limits;
mod names;
pub mod paint;
pub mod warnings;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use fyrox::{
    asset::{
        io::ResourceIo,
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
    },
    resource::model::Model,
};

pub use self::import::Import;
use super::{fbx, formats, gltf, integrity, load_error};
use crate::{
    assets::{budget, files::extension, meshes},
    engine::*,
};

pub struct ModelImporter(pub ResourceManager);

impl ResourceLoader for ModelImporter {
    fn extensions(&self) -> &[&str] {
        &integrity::MODEL_ENDINGS
    }

    fn data_type_uuid(&self) -> Uuid {
        <Model as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        let manager = self.0.clone();
        Box::pin(async move {
            let model = read(&path, &*io, &manager).await.map_err(load_error)?;
            Ok(LoaderPayload::new(model))
        })
    }
}

async fn read(path: &Path, io: &dyn ResourceIo, manager: &ResourceManager) -> Result<Model> {
    budget::check_vertices()?;
    let mut import = Import::new(path, io, manager);
    let bytes = import.read(path).await?;
    if let Some(advice) = formats::advice_by_content(&bytes) {
        bail!(advice);
    }
    let blueprint = if extension(&path.to_string_lossy()) == "fbx" {
        fbx::read(&bytes, &mut import).await?
    } else {
        gltf::read(&bytes, &mut import).await?
    };
    import.decode_own_pictures()?;
    let model = blueprint.build(import)?;
    budget::spend_vertices(meshes::vertices_in(&model))?;
    Ok(model)
}
