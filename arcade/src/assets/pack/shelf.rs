//! The packs that a player has, as the library sees them: each is a manifest until it is played.
//!
//! The app fills the shelf from the player's storage. Only the pack that was last asked for stays open.

use std::sync::Arc;

use fyrox::core::parking_lot::Mutex;

use super::{Manifest, Pack};
use crate::{assets::Library, engine::*};

#[derive(Clone)]
pub struct ShelvedPack {
    pub manifest: Arc<Manifest>,
    /// Fetches its file.
    pub read: Arc<dyn Fn() -> Result<Vec<u8>> + Send + Sync>,
}

#[derive(Default)]
pub struct Shelf {
    packs: Mutex<Vec<ShelvedPack>>,
    opened: Mutex<Option<Library>>,
}

impl Shelf {
    /// Replaces all that is on it.
    pub fn stock(&self, packs: Vec<ShelvedPack>) {
        *self.packs.lock() = packs;
    }

    /// Takes a pack's library that is open already, which spares opening it again.
    pub fn keep_open(&self, library: Library) {
        *self.opened.lock() = Some(library);
    }

    fn find(&self, id: &str) -> Option<ShelvedPack> {
        let packs = self.packs.lock();
        packs.iter().find(|pack| pack.manifest.id == id).cloned()
    }

    pub fn manifest(&self, id: &str) -> Option<Arc<Manifest>> {
        Some(self.find(id)?.manifest)
    }

    /// The file of the pack with this id.
    pub fn file(&self, id: &str) -> Result<Vec<u8>> {
        let shelved = self.find(id).context("it has been removed")?;
        (shelved.read)()
    }

    /// The library of this pack, if it is the one that is open.
    pub fn opened(&self, pack: &Manifest) -> Option<Library> {
        let opened = self.opened.lock().clone();
        opened.filter(|library| library.pack.as_deref() == Some(pack))
    }

    /// A pack's own library. It treats pictures and sounds as the `owner` of the shelf does.
    pub fn open(&self, pack: &Manifest, owner: &Library) -> Result<Library> {
        if let Some(library) = self.opened(pack) {
            return Ok(library);
        }
        // The last one goes first, so that the two are never in memory together.
        *self.opened.lock() = None;

        let open = || {
            let unpacked = Pack::read(&self.file(&pack.id)?)?;
            ensure!(unpacked.manifest.id == pack.id, "its file is another's");
            unpacked.library(owner.media, owner.registry)
        };
        let library = open().with_context(|| format!("cannot open the pack “{}”", pack.title))?;
        self.keep_open(library.clone());
        Ok(library)
    }
}
