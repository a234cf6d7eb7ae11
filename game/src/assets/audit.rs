//! Checks on the files as files, made before the engine is trusted with them.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use fyrox::asset::{
    metadata::ResourceMetadata,
    registry::{RegistryContainer, RegistryContainerExt, ResourceRegistry},
};

use super::{
    faults::Fault,
    io::{MemoryIo, caught, key},
    text_scan,
};
use crate::engine::*;

const REGISTRY: &str = ResourceRegistry::DEFAULT_PATH;
const RESTORE: &str = "open the editor once to restore it";

/// Reads the registry, and holds it against the files and their `.meta` files.
pub async fn registry(
    io: &MemoryIo,
    is_resource: impl Fn(&Path) -> bool,
) -> Result<(RegistryContainer, Vec<Fault>)> {
    let registry = RegistryContainer::load_from_file(Path::new(REGISTRY), io).await;
    let registry = registry.map_err(|error| anyhow!("{REGISTRY}: {error}; {RESTORE}"))?;
    let mut faults = Vec::new();
    for path in registry.values().map(|path| key(path)).filter(|path| io.0.get(path).is_none()) {
        faults.push(Fault::new(&path, "", "the file is missing, and the resource registry still lists it"));
    }
    for path in io.0.paths().filter(|path| is_resource(Path::new(path))) {
        let meta = format!("{path}.meta");
        match ResourceMetadata::load_from_file_async(Path::new(&meta), io).await {
            Err(_) if io.0.get(&meta).is_none() => faults.push(Fault::new(&meta, "", "the file is missing")),
            Err(_) => faults.push(Fault::new(&meta, "", "the file is damaged")),
            Ok(meta) if registry.get(&meta.resource_id).is_none_or(|listed| key(listed) != path) => {
                faults.push(Fault::new(
                    REGISTRY,
                    "",
                    format!("stale: it does not list {path} by its id; {RESTORE}"),
                ));
            }
            Ok(_) => {}
        }
    }
    Ok((registry, faults))
}

/// Finds scenes that are unreadable, or that contain each other, which would load for ever.
pub async fn scenes(io: &MemoryIo, registry: &RegistryContainer) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut links = BTreeMap::new();
    for (id, path) in registry {
        let path = key(path);
        let Some(bytes) = io.0.get(&path).filter(|_| path.ends_with(".rgs") || path.ends_with(".ui")) else {
            continue;
        };
        match caught(async { text_scan::text_of(bytes) }).await.flatten() {
            Ok(text) => {
                let linked = text_scan::ids(&text).filter(|other| registry.contains_key(other));
                links.insert(*id, linked.collect::<BTreeSet<Uuid>>());
            }
            Err(error) => faults.push(Fault::new(&path, "", format!("the file is damaged: {error}"))),
        }
    }
    for id in links.keys().filter(|id| reaches_itself(**id, &links)) {
        faults.push(Fault::new(&key(&registry[id]), "", "its prefab links lead back to itself"));
    }
    faults
}

fn reaches_itself(start: Uuid, links: &BTreeMap<Uuid, BTreeSet<Uuid>>) -> bool {
    let mut seen = BTreeSet::new();
    let mut waiting = vec![start];
    while let Some(id) = waiting.pop() {
        waiting.extend(links.get(&id).into_iter().flatten().filter(|next| seen.insert(**next)));
    }
    seen.contains(&start)
}

/// The engine drops a script that it cannot read, with those after it, and says nothing.
pub fn dropped_scripts(file: &str, bytes: &[u8], loaded: &Graph) -> Vec<Fault> {
    let Ok(text) = text_scan::text_of(bytes) else {
        return Vec::new();
    };
    let mut kept: Vec<_> = loaded
        .linear_iter()
        .flat_map(|node| node.scripts().map(|script| (node.name(), script.id())))
        .collect();
    let dropped = text_scan::scripts(&text).into_iter().filter(|stored| {
        let same_node = kept.iter().position(|kept| *kept == (stored.node, stored.id));
        let found =
            same_node.or_else(|| kept.iter().position(|(name, id)| *id == stored.id && !text.contains(name)));
        found.map(|index| kept.swap_remove(index)).is_none()
    });
    let fault = |stored: text_scan::StoredScript| {
        Fault::new(
            file,
            stored.node,
            format!("the engine would drop script {}: it is unknown or unreadable", stored.id),
        )
    };
    dropped.map(fault).collect()
}
