//! What the editor's Play button means, for whichever file it has open.
//!
//! A scene with a game's rules in it is played in place of that game's own scene. Any other file starts
//! the game in whose folder it lies, or else the launcher.

use std::path::Path;

use crate::{
    assets::{DataFiles, text_scan},
    prelude::*,
    sim::{Rules, Ruleset},
};

/// Puts the open `file` among the `files` if it is a level, and gives the game to start. `None` means the
/// launcher.
pub fn prefer(
    file: &Path,
    files: &mut DataFiles,
    registry: &'static Registry,
) -> Result<Option<&'static str>> {
    let bytes = std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    let text =
        text_scan::text_of(&bytes).with_context(|| format!("cannot play {}", file.display()))?;
    if let Some(game) = game_with_rules_in(&text, registry) {
        files.insert(Ruleset::named(registry, game)?.scene, &bytes);
        return Ok(Some(game));
    }
    Ok(game_with_folder_around(file, registry))
}

fn game_with_rules_in(scene: &str, registry: &Registry) -> Option<&'static str> {
    for script in &registry.scripts {
        let is_rules = registry.has_role::<dyn Rules>(script);
        if is_rules && text_scan::mentions(scene.as_bytes(), script.uuid) {
            return script.game;
        }
    }
    None
}

fn game_with_folder_around(file: &Path, registry: &Registry) -> Option<&'static str> {
    for game in registry.all::<Ruleset>() {
        let folder_name = Path::new(game.folder()).file_name();
        if file
            .ancestors()
            .any(|folder| folder.file_name() == folder_name)
        {
            return Some(game.id);
        }
    }
    None
}
