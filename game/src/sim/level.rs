//! A level: a scene with a game's rules, in that game's folder.

use super::{Ruleset, rules::same_name};
use crate::prelude::*;

#[derive(Clone)]
pub struct Level {
    pub game: &'static Ruleset,
    pub scene: String,
}

impl Level {
    /// The game's own scene.
    pub fn first(game: &'static Ruleset) -> Self {
        Self {
            game,
            scene: game.scene.into(),
        }
    }

    pub fn all(library: &Library, game: &'static Ruleset) -> Vec<Self> {
        let further = library
            .further_levels
            .iter()
            .filter(|(id, _)| *id == game.id);
        [Self::first(game)]
            .into_iter()
            .chain(further.map(|(_, scene)| Self {
                game,
                scene: scene.clone(),
            }))
            .collect()
    }

    pub fn named(library: &Library, game: &str, name: Option<&str>) -> Result<Self> {
        let game = Ruleset::named(library.registry, game)?;
        if let Some(only) = library.only.filter(|only| *only != game.id) {
            bail!("this edition has {only} alone, and not {}", game.id);
        }
        let (Some(name), all) = (name, Self::all(library, game)) else {
            return Ok(Self::first(game));
        };
        let exact = all.iter().find(|level| level.name() == name);
        exact
            .or_else(|| all.iter().find(|level| same_name(level.name(), name)))
            .cloned()
            .with_context(|| {
                let names: Vec<_> = all.iter().map(Self::name).collect();
                format!(
                    "unknown level `{name:.80}`; the levels of {} are {}",
                    game.id,
                    names.join(", ")
                )
            })
    }

    /// Its file's path within the game's folder, without `.rgs`.
    pub fn name(&self) -> &str {
        let file = &self.scene[self.game.folder().len() + 1..];
        file.rsplit_once('.').map_or(file, |(stem, _)| stem)
    }

    /// As set-ups and saves have it: none for the game's own scene.
    pub fn stored_name(&self) -> Option<String> {
        (self.scene != self.game.scene).then(|| self.name().into())
    }

    /// What its bests and replays are kept under.
    pub fn key(&self) -> String {
        self.stored_name().map_or(self.game.id.into(), |name| {
            format!("{}+{}", self.game.id, name.replace('/', "+"))
        })
    }

    /// An error that lists the faults in all that it uses.
    pub fn verdict(&self, library: &Library) -> Result<()> {
        library.verdict(&self.files())
    }

    /// The files that it starts from.
    pub fn files(&self) -> [String; 3] {
        [
            self.scene.clone(),
            self.game.file("hud.ui"),
            self.game.file("pause.ui"),
        ]
    }
}
