//! Which file has which id. The `.meta` files say; the editor's registry may lag behind them.

use std::path::Path;

use fyrox::asset::{
    metadata::ResourceMetadata,
    registry::{RegistryContainer, RegistryContainerExt, ResourceRegistry},
};

use super::{
    faults::Fault,
    files::DataFiles,
    io::{MemoryIo, key},
};
use crate::engine::*;

pub const REGISTRY: &str = ResourceRegistry::DEFAULT_PATH;
/// Tells this project from all others, so that its players' saves are its own. It ships with every export.
#[cfg(not(target_arch = "wasm32"))]
pub const PROJECT_ID: &str = "data/project-id.txt";

#[derive(Default)]
pub struct Catalog {
    pub ids: RegistryContainer,
    /// The editor's registry, which still has the names of files that are gone.
    pub remembered: RegistryContainer,
    pub warnings: Vec<Fault>,
}

impl Catalog {
    pub async fn read(files: &DataFiles, is_resource: impl Fn(&Path) -> bool) -> Self {
        let (io, mut catalog) = (MemoryIo::new(files.clone()), Self::default());
        match RegistryContainer::load_from_file(Path::new(REGISTRY), &*io).await {
            Ok(registry) => catalog.remembered = registry,
            Err(_) => catalog.warn(
                REGISTRY,
                "the file is damaged; open the editor once to restore it",
            ),
        }
        let mut claims = Vec::new();
        for path in files.paths().filter(|path| is_resource(Path::new(path))) {
            let meta =
                ResourceMetadata::load_from_file_async(Path::new(&format!("{path}.meta")), &*io)
                    .await;
            let own = meta.ok().map(|meta| meta.resource_id);
            let listed = catalog
                .remembered
                .iter()
                .find(|(_, listed)| key(listed) == path)
                .map(|(id, _)| *id);
            if own.is_none() && listed.is_some() {
                catalog.warn(
                    path,
                    "its .meta file is missing or damaged; restore it, or links to it will break",
                );
            }
            // Of two with one id, the original is the one that the editor knows, or has the shorter name.
            claims.push((
                (own.is_none(), own != listed, path.len()),
                path,
                own.or(listed),
            ));
        }
        claims.sort();
        for (_, path, id) in claims {
            let twin = id.and_then(|id| catalog.ids.get(&id)).map(|twin| key(twin));
            if let Some(twin) = &twin {
                catalog.warn(
                    path,
                    &format!("it has the id of its twin, {twin}; delete its .meta file"),
                );
            }
            catalog.ids.insert(
                id.filter(|_| twin.is_none()).unwrap_or_else(Uuid::new_v4),
                path.into(),
            );
        }
        catalog
    }

    fn warn(&mut self, file: &str, problem: &str) {
        self.warnings.push(Fault::new(file, "", problem));
    }
}
