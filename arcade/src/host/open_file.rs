//! What the editor's Play button means, for whichever file it has open.
//!
//! A level is played, and so is a level that uses a prefab or a HUD. A scene that has a game's rules but
//! is not among the levels is played in place of that game's own scene. Any other file starts the game in
//! whose folder it lies, or else the launcher.

use std::path::{Path, PathBuf};

use fyrox::core::futures::executor::block_on;

use crate::{
    app::{self, Launch},
    assets::{DataFiles, io::key, text_scan},
    prelude::*,
    sim::{Level, Rules, Ruleset},
};

/// A scene that is played in place of a game's own.
#[derive(Clone)]
pub struct StandIn {
    pub file: PathBuf,
    game: &'static Ruleset,
}

impl StandIn {
    /// Puts it among the files, as it is now.
    pub fn insert(&self, files: &mut DataFiles) -> Result<()> {
        files.insert(self.game.scene, &read(&self.file)?);
        Ok(())
    }
}

/// Loads the data, and has the launch go into what the open `file` stands for.
pub fn load(
    file: &Path,
    data_folder: Option<&Path>,
    mut files: DataFiles,
    launch: &mut Launch,
    registry: &'static Registry,
) -> Result<(Library, Option<StandIn>)> {
    launch.is_trial = true;
    let bytes = read(file)?;
    let text =
        text_scan::text_of(&bytes).with_context(|| format!("cannot play {}", file.display()))?;
    let library = block_on(app::load(files.clone(), registry))?;

    let path = data_folder.and_then(|folder| path_in_data(file, folder));
    let levels = path.map_or(Vec::new(), |path| Level::all_using(&library, &path));
    if let Some(level) = levels.first() {
        if launch.game.is_none() && launch.level.is_none() {
            launch.game = Some(level.game.id.into());
            launch.level = level.stored_id();
        }
        return Ok((library, None));
    }

    let with_rules = game_with_rules_in(&text, registry);
    if launch.game.is_none() {
        let game = with_rules.or_else(|| game_with_folder_around(file, registry));
        launch.game = game.map(Into::into);
    }
    let Some(game) = with_rules else {
        return Ok((library, None));
    };
    let stand_in = StandIn {
        file: file.into(),
        game: Ruleset::named(registry, game)?,
    };
    stand_in.insert(&mut files)?;
    Ok((block_on(app::load(files, registry))?, Some(stand_in)))
}

fn read(file: &Path) -> Result<Vec<u8>> {
    std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))
}

/// The path that scenes know a file by, if it is in the data folder.
fn path_in_data(file: &Path, folder: &Path) -> Option<String> {
    let file = file.canonicalize().ok()?;
    let inside = file.strip_prefix(folder.canonicalize().ok()?).ok()?;
    Some(format!("data/{}", key(inside)))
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
