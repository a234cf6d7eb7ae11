//! The level packs that a player has.
//!
//! 1. A file that the player hands over must pass `admission`.
//! 2. `store` then keeps it, beside a `PackCard` of our own making.
//! 3. The menus show the cards. The library's `Shelf` opens the pack itself once its level is played.
//!
//! From there on, a pack's level is a level like any other, whose id is the pack's. Its runs are in the
//! history under that id, so they outlast a new version of the pack, and its removal too.

pub mod admission;
mod card;
pub mod errand;
#[cfg(not(target_arch = "wasm32"))]
pub mod making;
mod store;

use std::{
    cell::{Cell, RefCell},
    cmp::Reverse,
    collections::BTreeMap,
    path::PathBuf,
    rc::Rc,
    sync::{Arc, mpsc::Receiver},
};

use self::admission::Admitted;
pub use self::card::PackCard;
use super::notices::Notice;
use crate::{
    assets::{
        import::picture::{self, Sampling},
        pack::{Manifest, Shelf, ShelvedPack, check_card_picture},
    },
    prelude::*,
    saves::{Storage, Writer},
};

const MOST_PACKS: usize = 200;
/// How often a window looks for what other windows have added or removed.
const LOOK_EVERY_SECONDS: f32 = 0.5;

/// A pack that could not be stored, and is played all the same until the window closes.
struct Guest {
    card: Rc<PackCard>,
    file: Arc<[u8]>,
}

pub struct Packs {
    /// The one that was added last is first.
    pub cards: Vec<Rc<PackCard>>,
    /// Every library that the arcade plays from must have this one.
    pub shelf: Arc<Shelf>,
    /// Packs' files that the desktop has found in the player's usual folders.
    pub nearby: Vec<PathBuf>,
    /// A URL that needs a pack which the player lacks. It is followed once they add that.
    pub unmet_url: Option<String>,
    storage: Arc<dyn Storage>,
    guest: Option<Guest>,
    /// The names of the stored cards, as they were last read.
    card_names: Vec<String>,
    has_changed: bool,
    since_look: f32,
    /// Lists the cards where no frame waits for the disk, and the listing that it is at.
    lister: Writer,
    listing: Option<Receiver<Vec<String>>>,
    /// The pictures that have been shown, by their files' names.
    pictures: RefCell<BTreeMap<String, Option<TextureResource>>>,
    /// Whether a card on show lacks its picture, which a browser is still fetching.
    pub awaits_picture: Cell<bool>,
}

impl Packs {
    /// Reads the cards, and nothing else.
    #[cfg_attr(target_arch = "wasm32", allow(clippy::arc_with_non_send_sync))]
    pub fn open(storage: Arc<dyn Storage>) -> Self {
        let mut packs = Self {
            cards: Vec::new(),
            shelf: Arc::default(),
            nearby: Vec::new(),
            unmet_url: None,
            lister: Writer::new(storage.clone()),
            listing: None,
            storage,
            guest: None,
            card_names: Vec::new(),
            has_changed: false,
            since_look: 0.0,
            pictures: RefCell::default(),
            awaits_picture: Cell::new(false),
        };
        packs.read_cards();
        packs.has_changed = false;
        packs
    }

    fn read_cards(&mut self) {
        self.card_names = store::card_names(&*self.storage);
        let stored = store::read_cards(&self.card_names, &*self.storage);
        self.cards = stored.into_iter().map(Rc::new).collect();
        self.cards.sort_by_key(|card| Reverse(card.order));
        if let Some(guest) = &self.guest {
            let id = &guest.card.manifest.id;
            self.cards.retain(|card| card.manifest.id != *id);
            self.cards.insert(0, guest.card.clone());
        }

        let shelved = self.cards.iter().map(|card| self.shelved(&card.manifest));
        self.shelf.stock(shelved.collect());
        self.pictures.borrow_mut().clear();
        self.has_changed = true;
    }

    fn shelved(&self, pack: &Manifest) -> ShelvedPack {
        let guest = self.guest.as_ref();
        let held = guest.filter(|guest| guest.card.manifest == *pack);
        let held = held.map(|guest| guest.file.clone());
        let storage = self.storage.clone();
        let name = store::pack_file(pack);
        let read = move || match &held {
            Some(file) => Ok(file.to_vec()),
            None => storage
                .read(&name)?
                .context("its file is gone; add it again"),
        };
        ShelvedPack {
            manifest: Arc::new(pack.clone()),
            read: Arc::new(read),
        }
    }

    /// Call once a frame. It says whether the cards have changed since the last call.
    pub fn pass_time(&mut self, dt: f32) -> bool {
        self.since_look += dt;
        if self.since_look >= LOOK_EVERY_SECONDS && self.listing.is_none() {
            self.since_look = 0.0;
            self.listing = Some(self.lister.start(store::card_names));
        }
        if let Some(names) = self.listing.as_ref().and_then(|it| it.try_recv().ok()) {
            self.listing = None;
            if names != self.card_names {
                self.read_cards();
            }
        }
        std::mem::take(&mut self.has_changed)
    }

    /// Whether this level can be opened now. If it is a pack's that a browser has yet to fetch, that begins.
    pub fn is_at_hand(&self, level: &str) -> bool {
        let Some(pack) = self.shelf.manifest(level) else {
            return true;
        };
        self.shelf.opened(&pack).is_some() || self.storage.is_ready(&store::pack_file(&pack))
    }

    /// The picture on a pack's card. Of many packs, only the few whose cards are on show need theirs.
    pub fn picture(&self, pack: &Manifest) -> Option<TextureResource> {
        let name = store::picture_file(pack);
        let mut pictures = self.pictures.borrow_mut();
        if !pictures.contains_key(&name) {
            if !self.storage.is_ready(&name) {
                self.awaits_picture.set(true);
                return None;
            }
            pictures.insert(name.clone(), self.read_picture(&name));
        }
        pictures[&name].clone()
    }

    fn read_picture(&self, name: &str) -> Option<TextureResource> {
        let bytes = self.storage.read(name).ok()??;
        check_card_picture(&bytes).ok()?;
        let texture = picture::decode(&bytes, "png", Sampling::default()).ok()?;
        Some(TextureResource::new_embedded(texture))
    }
}

/// Adding and removing.
impl Packs {
    /// Checks a pack in full, for the arcade that plays from this `library`.
    pub fn admit(file: &[u8], library: &Library) -> Result<Admitted> {
        ensure!(
            !super::loading::has_one_level(library),
            "this game plays its own level alone"
        );
        let pack = admission::admit(file, library.registry)?;
        let game = &pack.card.manifest.game;
        if let Some(only) = library.only.filter(|only| only != game) {
            bail!("it is a level of {game}, and this edition has {only} alone");
        }
        Ok(pack)
    }

    /// Stores a pack in the place of its earlier versions, and gives the notice that says so.
    pub fn keep(&mut self, pack: &mut Admitted, file: &[u8]) -> Result<Notice> {
        let _lock = self.storage.lock();
        let stored = store::read_cards(&store::card_names(&*self.storage), &*self.storage);
        let new = &pack.card.manifest;
        let mut kept = stored.iter().map(|card| &card.manifest);
        let notice: Notice = match kept.find(|kept| kept.id == new.id) {
            Some(kept) => {
                check_replaces(new, kept)?;
                if new.version > kept.version {
                    |texts| &texts.pack_updated
                } else {
                    |texts| &texts.pack_added
                }
            }
            None => {
                ensure!(
                    stored.len() < MOST_PACKS,
                    "you have {MOST_PACKS} packs, which is the limit; remove one"
                );
                |texts| &texts.pack_added
            }
        };

        let last = stored.iter().map(|card| card.order).max();
        pack.card.order = last.unwrap_or(0).saturating_add(1);
        store::write(pack, file, &*self.storage)?;
        self.dismiss_guest(&pack.card.manifest.id);
        self.shelf.keep_open(pack.library.clone());
        self.read_cards();
        Ok(notice)
    }

    /// Lets a pack be played until the window closes, without storing it.
    pub fn hold(&mut self, pack: Admitted, file: &[u8]) {
        self.guest = Some(Guest {
            card: Rc::new(pack.card),
            file: file.into(),
        });
        self.shelf.keep_open(pack.library);
        self.read_cards();
    }

    /// Lets go of a pack that was only held, so that the stored one shows again.
    pub fn give_back(&mut self, id: &str) {
        self.dismiss_guest(id);
        self.read_cards();
    }

    /// Its runs stay in the history, and show again if it is added again.
    pub fn remove(&mut self, id: &str) -> Result<()> {
        let _lock = self.storage.lock();
        let outcome = store::remove(id, &*self.storage);
        self.dismiss_guest(id);
        self.read_cards();
        outcome
    }

    fn dismiss_guest(&mut self, id: &str) {
        self.guest.take_if(|guest| guest.card.manifest.id == id);
    }
}

fn check_replaces(new: &Manifest, kept: &Manifest) -> Result<()> {
    let title = &kept.title;
    ensure!(
        new.game == kept.game,
        "it has the id of “{title}”, which is another game's level; remove that first"
    );
    ensure!(
        new.version >= kept.version,
        "you have a newer version of “{title}”; remove that first to go back to this one"
    );
    Ok(())
}
