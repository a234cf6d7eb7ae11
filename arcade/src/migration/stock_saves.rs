//! Offers a desktop player the saves that an earlier export may have left.
//!
//! Earlier exports all saved in the stock arcade's folder, so nothing tells whose the saves there are. The player is
//! told of them at the first start, and a key merges a copy into this project's own. That folder is only ever read.

use std::path::Path;

use crate::{
    app::Arcade,
    host::{place::Place, save_offer::SaveOffer},
    saves::{Storage, folder::Folder},
};

/// A file in the project's own folder, which says that the offer has been made.
const OFFERED: &str = "old-saves-offered";
/// The notice comes while the player is busy with a new window, so it stays longer than others.
const NOTICE_SECONDS: f32 = 20.0;

/// The saves in the stock arcade's folder, as an offer to another project's player.
pub struct StockSaves {
    stock: Folder,
    own: Folder,
}

/// `None` for the stock arcade itself, whose saves are where they always were.
pub fn offer_for(place: &Place) -> Option<Box<dyn SaveOffer>> {
    let stock = Place::stock();
    if *place == stock {
        return None;
    }
    Some(Box::new(StockSaves::between(
        &stock.folder(),
        &place.folder(),
    )))
}

impl StockSaves {
    /// Offers what is in the `stock` folder to the player whose saves are in `own`.
    pub fn between(stock: &Path, own: &Path) -> Self {
        Self {
            stock: Folder(stock.into()),
            own: Folder(own.into()),
        }
    }

    fn exist(&self) -> bool {
        let files = self.stock.0.read_dir();
        files.is_ok_and(|mut files| files.next().is_some())
    }
}

impl SaveOffer for StockSaves {
    /// Saves that come into the stock folder after the first start are another game's, and are not announced.
    fn announce_once(&self, arcade: &mut Arcade) {
        if self.own.0.join(OFFERED).exists() {
            return;
        }
        // If this fails, the game's first save fails too and says why.
        let _ = self.own.write(OFFERED, b"yes\n");

        if self.exist() {
            let notices = &mut arcade.services.notices;
            let usual_seconds = notices.texts.seconds;
            notices.texts.seconds = usual_seconds.max(NOTICE_SECONDS);
            notices.show(|texts| &texts.old_saves_found, "");
            notices.show(|texts| &texts.old_saves_key, "");
            notices.texts.seconds = usual_seconds;
        }
    }

    fn take(&self, arcade: &mut Arcade) {
        if self.exist() {
            arcade.services.notices.clear();
            let name = arcade.services.notices.texts.old_saves_name.clone();
            arcade.import_saves(&name, &self.stock);
        }
    }
}
