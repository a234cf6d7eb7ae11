//! A level: a scene with a game's rules, in that game's folder.
//!
//! People know a level by its file's name. Saves, replays and URLs know it by its file's id, so that
//! it can be renamed or moved. The game's own scene needs neither.
//!
//! An example is a level like any other, except that the launcher and the exports leave it out. A pack's
//! level has the pack's id, and its files are in the pack's own library.

use std::sync::Arc;

use super::{Ruleset, rules::same_name};
use crate::{
    assets::{
        catalog::{id_from_path, short_id},
        examples,
        pack::{Manifest, is_pack_id},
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
    is_first: bool,
    is_example: bool,
    pack: Option<Arc<Manifest>>,
}

/// A pack's files may have the paths of any others, so the path alone does not tell two levels apart.
impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        self.scene == other.scene && self.pack == other.pack
    }
}

impl Level {
    /// The game's own scene.
    pub fn first(game: &'static Ruleset) -> Self {
        Self {
            game,
            scene: game.scene.into(),
            id: None,
            is_first: true,
            is_example: false,
            pack: None,
        }
    }

    /// The level in a pack.
    pub(crate) fn of_pack(game: &'static Ruleset, pack: Arc<Manifest>) -> Self {
        Self {
            game,
            scene: pack.level.clone(),
            id: Some(pack.id.clone()),
            is_first: false,
            is_example: false,
            pack: Some(pack),
        }
    }

    /// The level of data that holds only one. It stands in for the game's own scene.
    fn only(library: &Library, game: &'static Ruleset) -> Option<Self> {
        if let Some(pack) = &library.pack {
            return Some(Self::of_pack(game, pack.clone()));
        }
        let mut level = Self::first(game);
        level.scene = library.only_level.clone()?;
        if level.scene != game.scene {
            level.id = library.catalog.id_of(&level.scene).map(short_id);
        }
        Some(level)
    }

    /// All of a game's levels. Its own scene is first, and the examples are last. The player's packs
    /// are not among them.
    pub fn all(library: &Library, game: &'static Ruleset) -> Vec<Self> {
        if library.only == Some(game.id)
            && let Some(only) = Self::only(library, game)
        {
            return vec![only];
        }
        let mut levels = vec![Self::first(game)];
        for scene in library.further_levels(game.id) {
            let id = library.catalog.id_of(&scene).map(short_id);
            let is_example = examples::is_example(&scene, &library.io.files);
            if library.has_examples || !is_example {
                levels.push(Self {
                    game,
                    scene,
                    id,
                    is_first: false,
                    is_example,
                    pack: None,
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

    /// The level with this id, name or path. With neither, it is the game's own scene.
    pub fn named(library: &Library, game: &str, name: Option<&str>) -> Result<Self> {
        let game = Ruleset::named(library.registry, game)?;
        if let Some(only) = library.only.filter(|only| *only != game.id) {
            let data = match library.pack {
                Some(_) => "pack",
                None => "edition",
            };
            bail!("this {data} has {only} alone, and not {}", game.id);
        }
        let Some(name) = name else {
            return Ok(Self::only(library, game).unwrap_or_else(|| Self::first(game)));
        };
        if is_pack_id(name) {
            let own = library.pack.clone().filter(|pack| pack.id == name);
            let pack = own.or_else(|| library.shelf.manifest(name));
            let pack = pack.filter(|pack| pack.game == game.id);
            let pack = pack.context("it needs a level pack that has not been added")?;
            return Ok(Self::of_pack(game, pack));
        }

        let all = Self::all(library, game);
        let found = all
            .iter()
            .find(|level| level.has_id(name) || level.scene == name)
            .or_else(|| all.iter().find(|level| level.name() == name))
            .or_else(|| all.iter().find(|level| same_name(level.name(), name)))
            .or_else(|| {
                all.iter()
                    .find(|level| same_name(examples::short_name(level.file_name()), name))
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

    /// Its file's path within the game's folder, without `.rgs`. A pack's level goes by the pack's title.
    pub fn name(&self) -> &str {
        match &self.pack {
            Some(pack) => &pack.title,
            None => self.file_name(),
        }
    }

    fn file_name(&self) -> &str {
        let in_folder = self.scene.strip_prefix(self.game.folder());
        let file = in_folder.and_then(|rest| rest.strip_prefix('/'));
        let file = file.unwrap_or(self.scene.trim_start_matches("data/"));
        file.rsplit_once('.').map_or(file, |(stem, _)| stem)
    }

    /// Whether it is the game's own scene, or stands in for that.
    pub(crate) fn is_first(&self) -> bool {
        self.is_first
    }

    /// The pack that it is in, if it is in one.
    pub fn pack(&self) -> Option<&Manifest> {
        self.pack.as_deref()
    }

    /// What its unlocks and its chosen character are kept under. A game's levels share theirs, and a pack
    /// has its own.
    pub fn family(&self) -> &str {
        match &self.pack {
            Some(pack) => &pack.id,
            None => self.game.id,
        }
    }

    /// The library that has its files: the one that it was found in, or else its pack's own.
    pub fn library(&self, found_in: &Library) -> Result<Library> {
        match &self.pack {
            Some(pack) if found_in.pack != self.pack => found_in.shelf.open(pack, found_in),
            _ => Ok(found_in.clone()),
        }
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
        self.library(library)?.check_files(&self.files())
    }

    /// The files that it starts from: its scene, and its game's interfaces.
    pub fn files(&self) -> [String; 3] {
        let [hud, pause_card] = self.interfaces();
        [self.scene.clone(), hud, pause_card]
    }

    pub(crate) fn interfaces(&self) -> [String; 2] {
        [self.game.file("hud.ui"), self.game.file("pause.ui")]
    }
}
