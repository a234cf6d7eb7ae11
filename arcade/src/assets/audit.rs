//! Checks on the files as files, made before the engine is trusted with them.
//!
//! A scene links to another file by mentioning its id. `Uses` finds those ids in the text, and so learns all
//! that a level needs without loading any of it. On the way it refuses files that would crash or hang the
//! engine's loader.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    catalog::Catalog,
    faults::{Fault, MISSING},
    files::{DataFiles, extension},
    guard::caught_now,
    io::key,
    scene_index::{self, SceneIndex},
    text_scan,
};
use crate::engine::*;

/// The kinds of file that are in the engine's own format, and so can link to others.
const LINKING_FILES: [&str; 5] = ["rgs", "ui", "material", "tileset", "style"];

/// The problem of a script or a widget that this version lacks.
pub const UNKNOWN_KIND: &str = "it is unknown or unreadable";

/// Which files link to which, for all that have been followed so far.
#[derive(Default)]
pub struct Uses {
    links: BTreeMap<String, BTreeSet<String>>,
}

/// What `Uses::follow` has found that was not known before.
#[derive(Default)]
pub struct NewFiles {
    /// By path, the ids that each mentions and no file has. Some may be of files that are gone.
    pub unknown_ids: BTreeMap<String, BTreeSet<Uuid>>,
    /// The faults of files that are unreadable, or that contain each other and would load for ever.
    pub faults: Vec<Fault>,
}

impl Uses {
    /// Follows the links from these files to their ends.
    pub fn follow(&mut self, roots: &[String], files: &DataFiles, catalog: &Catalog) -> NewFiles {
        let mut new = NewFiles::default();
        let mut waiting = roots.to_vec();
        while let Some(path) = waiting.pop() {
            if self.links.contains_key(&path) {
                continue;
            }
            let ids = mentioned_ids(&path, files).unwrap_or_else(|error| {
                new.faults.push(Fault::of_file(&path, &error.to_string()));
                BTreeSet::new()
            });

            let mut linked = BTreeSet::new();
            let mut unknown = BTreeSet::new();
            for id in ids {
                match catalog.ids.get(&id) {
                    Some(file) => linked.insert(key(file)),
                    None => unknown.insert(id),
                };
            }
            waiting.extend(linked.iter().cloned());
            self.links.insert(path.clone(), linked);
            new.unknown_ids.insert(path, unknown);
        }

        for path in new.unknown_ids.keys() {
            if let Some(fault) = self.circle_fault(path, files, catalog) {
                new.faults.push(fault);
            }
        }
        new
    }

    /// Takes another's word for what a file links to.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn copy_links(&mut self, path: &str, from: &Self) {
        if let Some(linked) = from.links.get(path) {
            self.links.insert(path.into(), linked.clone());
        }
    }

    /// These files, and all that they lead to.
    pub fn reached_from<'a>(
        &'a self,
        roots: impl IntoIterator<Item = &'a String>,
    ) -> BTreeSet<&'a String> {
        let mut reached = BTreeSet::new();
        let mut waiting = Vec::from_iter(roots);
        while let Some(path) = waiting.pop() {
            if reached.insert(path)
                && let Some(linked) = self.links.get(path)
            {
                waiting.extend(linked);
            }
        }
        reached
    }

    /// A fault, if one of the files that this one links to leads back to it.
    fn circle_fault(&self, path: &String, files: &DataFiles, catalog: &Catalog) -> Option<Fault> {
        let linked = self.links.get(path)?;
        let leads_back = |next: &&String| self.reached_from([*next]).contains(path);
        let next = linked.iter().find(leads_back)?;

        let place = || {
            let text = text_scan::text_of(files.get(path)?).ok()?;
            text_scan::place_of(&text, catalog.id_of(next)?)
        };
        let problem = "its prefab links lead back to itself; remove one of them";
        Some(Fault::new(path, &place().unwrap_or_default(), problem))
    }
}

pub fn can_link(path: &str) -> bool {
    LINKING_FILES.contains(&extension(path).as_str())
}

fn mentioned_ids(path: &str, files: &DataFiles) -> Result<BTreeSet<Uuid>> {
    ensure!(files.has(path), MISSING);
    if !can_link(path) {
        return Ok(BTreeSet::new());
    }

    let bytes = files
        .read(path)
        .map_err(|error| anyhow!("{error}; replace the file"))?;
    let text = caught_now(|| text_scan::text_of(bytes))??;
    if extension(path) == "rgs" {
        scene_index::refuse_too_many_nodes(&text)?;
    } else {
        text_scan::refuse_too_many_values(&text)?;
    }
    text_scan::check_shape(&text)?;
    Ok(text_scan::ids(&text).collect())
}

/// A fault for each script that the file has and the loaded graph lacks. The engine drops a script that it
/// cannot read, with those after it, and says nothing.
pub fn dropped_scripts(file: &str, bytes: &[u8], loaded: &Graph) -> Vec<Fault> {
    let Ok(text) = text_scan::text_of(bytes) else {
        return Vec::new();
    };
    let Ok(index) = SceneIndex::of(&text) else {
        return Vec::new();
    };

    let mut faults = Vec::new();
    for stored in &index.nodes {
        // A node that has been deleted from its prefab goes from each instance too, with its scripts.
        let Ok(node) = loaded.try_get_node(stored.handle) else {
            continue;
        };
        if Some(node.instance_id().0) != stored.instance_id {
            continue;
        }

        let mut kept: Vec<_> = node.scripts().map(|script| script.id()).collect();
        for id in &stored.scripts {
            if let Some(place) = kept.iter().position(|kept| kept == id) {
                kept.swap_remove(place);
            } else {
                let problem = format!(
                    "the engine would drop script {id}: {UNKNOWN_KIND}; save the scene in this version's editor"
                );
                faults.push(Fault::new(file, node.name(), problem));
            }
        }
    }
    faults
}
