//! A level: a scene with a game's rules, in that game's folder.
//!
//! People know a level by its file's name. Saves, replays and URLs know it by its file's id, so that
//! it can be renamed or moved. The game's own scene needs neither.
//!
//! An example is a level like any other, except that the launcher and the exports leave it out.

use super::{Ruleset, rules::same_name};
use crate::{
    assets::{
        catalog::{id_from_path, short_id},
        examples,
    },
    prelude::*,
};

/// One of a game's scenes that can be played.
#[derive(Clone)]
pub struct Level {
    /// The game that it belongs to.
    pub game: &'static Ruleset,
    /// Its file's path.
    pub scene: String,
    /// `None` for the game's own scene.
    id: Option<String>,
    is_example: bool,
}

impl Level {
    /// The game's own scene.
    pub fn first(game: &'static Ruleset) -> Self {
        Self {
            game,
            scene: game.scene.into(),
            id: None,
            is_example: false,
        }
    }

    /// All of a game's levels. Its own scene is first, and the examples are last.
    pub fn all(library: &Library, game: &'static Ruleset) -> Vec<Self> {
        let mut levels = vec![Self::first(game)];
        for scene in library.further_levels(game.id) {
            let id = library.catalog.id_of(&scene).map(short_id);
            let is_example = examples::is_example(&scene, &library.io.files);
            if library.has_examples || !is_example {
                levels.push(Self {
                    game,
                    scene,
                    id,
                    is_example,
                });
            }
        }
        levels.sort_by_key(Self::is_example);
        levels
    }

    /// The levels, of any game, that use this file. If it is itself a level, that is the only one.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn all_using(library: &Library, path: &str) -> Vec<Self> {
        let games = library.registry.all::<Ruleset>();
        let mut levels: Vec<_> = games.flat_map(|game| Self::all(library, game)).collect();
        if let Some(level) = levels.iter().find(|level| level.scene == path) {
            return vec![level.clone()];
        }
        levels.retain(|level| library.paths_used_by(&level.files()).contains(path));
        levels
    }

    /// The level with this id or name. With neither, it is the game's own scene.
    pub fn named(library: &Library, game: &str, name: Option<&str>) -> Result<Self> {
        let game = Ruleset::named(library.registry, game)?;
        if let Some(only) = library.only.filter(|only| *only != game.id) {
            bail!("this edition has {only} alone, and not {}", game.id);
        }
        let Some(name) = name else {
            return Ok(Self::first(game));
        };

        let all = Self::all(library, game);
        let found = all
            .iter()
            .find(|level| level.has_id(name))
            .or_else(|| all.iter().find(|level| level.name() == name))
            .or_else(|| all.iter().find(|level| same_name(level.name(), name)))
            .or_else(|| {
                all.iter()
                    .find(|level| same_name(examples::short_name(level.name()), name))
            });
        found.cloned().with_context(|| {
            let names: Vec<_> = all.iter().map(Self::name).collect();
            format!(
                "unknown level `{name:.80}`; the levels of {} are {}",
                game.id,
                names.join(", ")
            )
        })
    }

    /// Whether a save means this level by `id`. A copy that was made by hand is known by its path until
    /// the editor gives it an id.
    fn has_id(&self, id: &str) -> bool {
        self.id.as_deref() == Some(id) || short_id(id_from_path(&self.scene)) == id
    }

    /// Its file's path within the game's folder, without `.rgs`.
    pub fn name(&self) -> &str {
        let file = &self.scene[self.game.folder().len() + 1..];
        file.rsplit_once('.').map_or(file, |(stem, _)| stem)
    }

    /// Whether it is one of the kit's examples.
    pub fn is_example(&self) -> bool {
        self.is_example
    }

    /// The id that set-ups and saves know it by. The game's own scene has none.
    pub fn stored_id(&self) -> Option<String> {
        self.id.clone()
    }

    /// Loads the level, and fails with a list of the faults in all that it uses, if there are any.
    pub fn check(&self, library: &Library) -> Result<()> {
        library.check_files(&self.files())
    }

    /// The files that it starts from: its scene, and its game's interfaces.
    pub fn files(&self) -> [String; 3] {
        let [hud, pause_card] = self.interfaces();
        [self.scene.clone(), hud, pause_card]
    }

    pub(super) fn interfaces(&self) -> [String; 2] {
        [self.game.file("hud.ui"), self.game.file("pause.ui")]
    }
}
