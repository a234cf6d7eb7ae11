//! What the editor's Play button means, for whichever file it has open.

use std::path::Path;

use super::{files::DataFiles, text_scan, types::TYPES};
use crate::{catalogue::CABINETS, prelude::*};

fn rules_script(bytes: &[u8]) -> Option<Uuid> {
    let text = text_scan::text_of(bytes).ok()?;
    text_scan::scripts(&text).iter().map(|script| script.id).find(|id| TYPES.rules_ids.contains(id))
}

impl DataFiles {
    /// Names the game that `file` belongs to; `None` means the launcher. A scene with a game's
    /// rules in it takes the place of that game's own.
    pub(crate) fn prefer(&mut self, file: &Path) -> Result<Option<&'static str>> {
        let bytes = std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        text_scan::text_of(&bytes).with_context(|| format!("cannot play {}", file.display()))?;
        let rules = rules_script(&bytes);
        for cabinet in CABINETS.iter().filter(|_| rules.is_some()) {
            let scene = cabinet.file(cabinet.scene);
            if self.get(&scene).and_then(rules_script) == rules {
                self.insert(&scene, &bytes);
                return Ok(Some(cabinet.id));
            }
        }
        let is_within =
            |folder: &str| file.ancestors().any(|parent| parent.file_name() == Path::new(folder).file_name());
        Ok(CABINETS.iter().find(|cabinet| is_within(cabinet.folder)).map(|cabinet| cabinet.id))
    }
}
