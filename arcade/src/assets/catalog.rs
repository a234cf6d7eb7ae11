//! Which file has which id.
//!
//! A file's id is in the `.meta` file beside it, which the editor writes once and moves with it. So the
//! id outlives every edit and renaming, and links and saves know the file by it. The editor's registry
//! stands in for a `.meta` that is missing.
//!
//! A copy that was made by hand has no id, or its original's. It gets one of its own, made from its path.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use fyrox::{
    asset::{
        metadata::ResourceMetadata,
        registry::{RegistryContainer, RegistryContainerExt, ResourceRegistry},
    },
    core::futures::FutureExt,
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

/// The id of every file that the engine can load.
#[derive(Default)]
pub struct Catalog {
    /// Each file's path, by its id.
    pub ids: RegistryContainer,
    /// The editor's registry, which still has the names of files that are gone.
    pub remembered: RegistryContainer,
    pub warnings: Vec<Fault>,
    by_path: BTreeMap<String, Uuid>,
}

/// What one file says that its id is.
struct Claim<'a> {
    path: &'a str,
    in_meta: Option<Uuid>,
    in_registry: Option<Uuid>,
}

impl Claim<'_> {
    /// Sorts an original before its copies. It is the one that has a `.meta`, that the editor knows, or
    /// failing those, that has the shorter name.
    fn rank(&self) -> impl Ord + use<> {
        let lacks_meta = self.in_meta.is_none();
        let is_unknown = self.in_meta != self.in_registry;
        (lacks_meta, is_unknown, self.path.len())
    }
}

impl Catalog {
    pub fn read(files: &DataFiles, is_resource: impl Fn(&Path) -> bool) -> Self {
        let io = MemoryIo::new(files.clone());
        let mut catalog = Self::default();
        match RegistryContainer::load_from_file(Path::new(REGISTRY), &*io).now_or_never() {
            Some(Ok(registry)) => catalog.remembered = registry,
            _ => catalog.warn(
                REGISTRY,
                "the file is damaged; open the editor once to restore it",
            ),
        }

        let mut listed = BTreeMap::new();
        for (id, file) in &catalog.remembered {
            listed.entry(key(file)).or_insert(*id);
        }
        let mut claims: Vec<_> = files
            .paths()
            .filter(|path| is_resource(Path::new(path)))
            .map(|path| Claim {
                path,
                in_meta: id_in_meta(path, &io),
                in_registry: listed.get(path).copied(),
            })
            .collect();
        claims.sort_by_key(Claim::rank);
        for claim in claims {
            catalog.settle(claim);
        }
        catalog
    }

    pub fn id_of(&self, path: &str) -> Option<Uuid> {
        self.by_path.get(path).copied()
    }

    /// Gives a file the id that it claims, unless another has that already.
    fn settle(&mut self, claim: Claim) {
        let path = claim.path;
        if claim.in_meta.is_none() && claim.in_registry.is_some() {
            let problem =
                "its .meta file is missing or damaged; restore it, or links to it will break";
            self.warn(path, problem);
        }

        let mut id = claim.in_meta.or(claim.in_registry);
        if let Some(twin) = id.and_then(|id| self.ids.get(&id)) {
            let twin = key(twin);
            let problem = format!("it has the id of its twin, {twin}; delete its .meta file");
            self.warn(path, &problem);
            id = None;
        }

        let id = id.unwrap_or_else(|| id_from_path(path));
        self.ids.insert(id, path.into());
        self.by_path.insert(path.into(), id);
    }

    fn warn(&mut self, file: &str, problem: &str) {
        self.warnings.push(Fault::new(file, "", problem));
    }
}

fn id_in_meta(path: &str, io: &Arc<MemoryIo>) -> Option<Uuid> {
    let file = format!("{path}.meta");
    let meta = ResourceMetadata::load_from_file_async(Path::new(&file), &**io).now_or_never()?;
    Some(meta.ok()?.resource_id)
}

/// The id of a file that has none of its own. Saves hold these, so the sum, 128-bit FNV-1a, never changes.
pub fn id_from_path(path: &str) -> Uuid {
    const PRIME: u128 = 0x0000_0000_0100_0000_0000_0000_0000_013b;
    let mut sum: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    // Going through it twice lets its last letters reach the first digits, which `short_id` keeps.
    for byte in path.bytes().chain(path.bytes()) {
        sum = (sum ^ u128::from(byte)).wrapping_mul(PRIME);
    }
    Uuid::from_u128(sum)
}

/// A file's id as saves, replays and links hold it: its first eight digits.
pub fn short_id(id: Uuid) -> String {
    format!("{:08x}", id.as_fields().0)
}
