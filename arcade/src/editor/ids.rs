//! Keeps each file to one id of its own, in its `.meta`.
//!
//! The editor gives a duplicate one id in memory and a second on disk, so links to it break. And if a file
//! is copied together with its `.meta`, the editor may have every link to the original lead to the copy.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use fyrox::asset::registry::RegistryContainer;

use crate::{
    assets::{files::walk, io::key},
    prelude::*,
};

/// Gives a `.meta` to each file that lacks one, and a new id to each copy that has its original's. Returns
/// the id of every file below `root`'s `data/` for which `is_resource` holds.
///
/// `settled` is what the last call returned, which tells an original from its copy. `in_memory` is the
/// editor's own list, whose ids may be in links already.
pub fn settle_ids(
    root: &Path,
    settled: &RegistryContainer,
    in_memory: &RegistryContainer,
    is_resource: impl Fn(&Path) -> bool,
) -> Result<RegistryContainer> {
    let remembered: BTreeMap<_, _> = in_memory.iter().map(|(id, path)| (path, *id)).collect();
    let mut claims = Vec::new();
    for file in walk(&root.join("data"), usize::MAX).filter(|file| is_resource(file)) {
        let path = PathBuf::from(key(file.strip_prefix(root)?));
        claims.push((id_in(&meta_of(&file)), path));
    }
    // The earlier claim to an id wins.
    claims.sort_by_key(|(id, path)| {
        let is_original = id.is_some_and(|id| settled.get(&id) == Some(path));
        (!is_original, id.is_none(), path.as_os_str().len())
    });

    let mut ids = RegistryContainer::new();
    for (stored, path) in claims {
        let claimed = stored.or(remembered.get(&path).copied());
        let free = claimed.filter(|id| !ids.contains_key(id));
        let id = free.unwrap_or_else(Uuid::new_v4);
        if stored != Some(id) {
            std::fs::write(meta_of(&root.join(&path)), meta_text(id))
                .with_context(|| format!("cannot write the .meta of {}", path.display()))?;
        }
        ids.insert(id, path);
    }
    Ok(ids)
}

fn meta_of(file: &Path) -> PathBuf {
    fyrox::core::append_extension(file, "meta")
}

fn id_in(meta: &Path) -> Option<Uuid> {
    let text = std::fs::read_to_string(meta).ok()?;
    text.split('"').nth(1)?.parse().ok()
}

/// A `.meta` file, as the editor writes it.
pub(super) fn meta_text(id: Uuid) -> String {
    format!("(\n    resource_id: \"{id}\",\n)")
}
