//! What the editor's Play button means, for whichever file it has open.

use std::path::Path;

use crate::{
    assets::{DataFiles, registry::ScriptType, text_scan},
    prelude::*,
    sim::{Rules, Ruleset},
};

/// Names the game that `file` belongs to; `None` means the launcher. A scene with a game's rules in
/// it takes the place of that game's own.
pub fn prefer(
    file: &Path,
    files: &mut DataFiles,
    registry: &'static Registry,
) -> Result<Option<&'static str>> {
    let bytes = std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    let text =
        text_scan::text_of(&bytes).with_context(|| format!("cannot play {}", file.display()))?;
    let is_rules = |script: &&ScriptType| registry.has_role::<dyn Rules>(script);
    let stored = |rules: &&ScriptType| text_scan::mentions(text.as_bytes(), rules.uuid);
    if let Some(game) = registry
        .scripts
        .iter()
        .filter(is_rules)
        .find(stored)
        .and_then(|rules| rules.game)
    {
        files.insert(Ruleset::named(registry, game)?.scene, &bytes);
        return Ok(Some(game));
    }
    let is_within = |folder: &str| {
        file.ancestors()
            .any(|parent| parent.file_name() == Path::new(folder).file_name())
    };
    Ok(registry
        .all::<Ruleset>()
        .find(|game| is_within(game.folder()))
        .map(|game| game.id))
}
