//! Checks on the files as files, made before the engine is trusted with them.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    catalog::Catalog,
    faults::{DAMAGED, Fault, MISSING},
    files::{DataFiles, extension},
    guard::caught,
    io::key,
    text_scan,
};
use crate::engine::*;

/// The files that the games use, from their own scenes on.
#[derive(Default)]
pub struct Uses {
    /// For each, the files that it links to.
    pub links: BTreeMap<String, BTreeSet<String>>,
    /// For each, the other ids that it mentions. Some may be of files that are gone.
    pub other_ids: BTreeMap<String, Vec<Uuid>>,
}

impl Uses {
    /// The faults are of files that are unreadable, or that contain each other and would load for ever.
    pub async fn trace(
        roots: &[String],
        files: &DataFiles,
        catalog: &Catalog,
    ) -> (Self, Vec<Fault>) {
        let (mut uses, mut faults, mut waiting) = (Self::default(), Vec::new(), roots.to_vec());
        while let Some(path) = waiting.pop() {
            if uses.links.contains_key(&path) {
                continue;
            }
            let ids = mentioned_ids(&path, files).await.unwrap_or_else(|problem| {
                faults.push(Fault::new(&path, "", problem));
                Vec::new()
            });
            let linked: BTreeSet<_> = ids
                .iter()
                .filter_map(|id| Some(key(catalog.ids.get(id)?)))
                .collect();
            waiting.extend(linked.clone());
            uses.links.insert(path.clone(), linked);
            uses.other_ids.insert(path, ids);
        }
        for (path, linked) in &uses.links {
            let Some(next) = linked
                .iter()
                .find(|next| uses.reached_from([*next]).contains(path))
            else {
                continue;
            };
            let id = catalog
                .ids
                .iter()
                .find(|(_, file)| key(file) == *next)
                .map(|(id, _)| *id);
            let text = files
                .get(path)
                .and_then(|bytes| text_scan::text_of(bytes).ok());
            let place = text
                .zip(id)
                .and_then(|(text, id)| text_scan::place_of(&text, id))
                .unwrap_or_default();
            faults.push(Fault::new(
                path,
                &place,
                "its prefab links lead back to itself; remove one of them",
            ));
        }
        (uses, faults)
    }

    /// These files, and all that they lead to.
    pub fn reached_from<'a>(
        &'a self,
        roots: impl IntoIterator<Item = &'a String>,
    ) -> BTreeSet<&'a String> {
        let (mut reached, mut waiting) = (BTreeSet::new(), Vec::from_iter(roots));
        while let Some(path) = waiting.pop() {
            if reached.insert(path) {
                waiting.extend(self.links.get(path).into_iter().flatten());
            }
        }
        reached
    }
}

async fn mentioned_ids(path: &str, files: &DataFiles) -> Result<Vec<Uuid>> {
    ensure!(files.has(path), MISSING);
    let bytes = files
        .read(path)
        .map_err(|error| anyhow!("{error}; replace the file"))?;
    if !["rgs", "ui", "material", "tileset", "style"].contains(&extension(path).as_str()) {
        return Ok(Vec::new());
    }
    let text = caught(async { text_scan::text_of(bytes) }).await.flatten();
    Ok(
        text_scan::ids(&text.map_err(|error| anyhow!("the file is damaged: {error}; {DAMAGED}"))?)
            .collect(),
    )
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
    // A node that has been deleted from its prefab goes from each instance too, with its scripts.
    let nodes: BTreeSet<_> = loaded
        .linear_iter()
        .map(|node| node.instance_id().0)
        .collect();
    let stored = text_scan::scripts(&text)
        .into_iter()
        .filter(|stored| stored.node_id.is_none_or(|id| nodes.contains(&id)));
    let dropped = stored.filter(|stored| {
        let same_node = kept
            .iter()
            .position(|kept| *kept == (stored.node, stored.id));
        let found = same_node.or_else(|| {
            kept.iter()
                .position(|(name, id)| *id == stored.id && !text.contains(name))
        });
        found.map(|index| kept.swap_remove(index)).is_none()
    });
    let fault = |stored: text_scan::StoredScript| {
        Fault::new(
            file,
            stored.node,
            format!(
                "the engine would drop script {}: it is unknown or unreadable; save the scene in this version's editor",
                stored.id
            ),
        )
    };
    dropped.map(fault).collect()
}
