//! A pack: one level as one file, which a player gets from a stranger.
//!
//! It is a zip of a `Manifest`, a picture for its card, and the level with all that it uses. It is opened
//! as a `Library` of its own, which has those files and no others. So it can name nothing outside itself,
//! and can change nothing else, even where its files have the ids of the stock ones.
//!
//! Before any loader sees a file, `unpacking` holds the zip to its limits, and `scene_text` refuses the
//! scenes that the engine's reader cannot safely be given. The `Shelf` lists the packs that a player has.

mod links;
mod manifest;
mod scene_text;
mod shelf;
mod stored;
mod unpacking;
mod widgets;

use std::sync::Arc;

pub use self::{
    manifest::{Manifest, is_pack_id, one_line},
    shelf::{Shelf, ShelvedPack},
    unpacking::check_card_picture,
};
use super::{DataFiles, Library, Registry, budget::Media, files::extension};
use crate::engine::*;

/// A level as one file, unpacked.
#[derive(Clone)]
pub struct Pack {
    /// What it says of itself.
    pub manifest: Manifest,
    /// The picture on its card, as a PNG file's bytes.
    pub card_picture: Option<Vec<u8>>,
    /// The level and all that it uses.
    pub files: DataFiles,
}

impl Pack {
    /// A library of its files, which has loaded none of them yet. It fails if one is unsafe to load.
    pub(crate) fn library(&self, media: Media, registry: &'static Registry) -> Result<Library> {
        let game = self.manifest.game.as_str();
        let mut games = registry.scripts.iter().filter_map(|script| script.game);
        let game = games.find(|known| *known == game).with_context(|| {
            format!("it is for a game called `{game}`, which this version of the arcade lacks")
        })?;

        let mut library = Library::open(self.files.clone(), media, registry)?;
        let mut kinds = links::Kinds::of(&library);
        for path in self.files.paths() {
            if unpacking::ENGINE_ENDINGS.contains(&extension(path).as_str()) {
                scene_text::check(self.files.read(path)?, &mut kinds, &library.widget_kinds)
                    .with_context(|| path.to_owned())?;
            }
        }
        library.only = Some(game);
        library.only_level = Some(self.manifest.level.clone());
        library.pack = Some(Arc::new(self.manifest.clone()));
        Ok(library)
    }
}
