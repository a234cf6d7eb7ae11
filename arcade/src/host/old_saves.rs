//! Offers a desktop player the saves that an earlier export may have left.
//!
//! Earlier exports all saved in the stock arcade's folder, so nothing tells whose the saves there are. The player is
//! told of them at the first start, and a key merges a copy into this project's own. That folder is only ever read.

use std::path::Path;

use fyrox::keyboard::KeyCode;

use super::place::Place;
use crate::{
    app::Arcade,
    saves::{Storage, folder::Folder},
};

/// The key that takes the offer. It works at any time, for a player who has missed the notice.
pub const KEY: KeyCode = KeyCode::F2;
/// A file in the project's own folder, which says that the offer has been made.
const OFFERED: &str = "old-saves-offered";
/// The notice comes while the player is busy with a new window, so it stays longer than others.
const NOTICE_SECONDS: f32 = 20.0;

pub struct OldSaves {
    old: Folder,
    own: Folder,
}

impl OldSaves {
    /// `None` for the stock arcade, whose saves are where they always were.
    pub fn of(place: &Place) -> Option<Self> {
        let stock = Place::stock();
        (*place != stock).then(|| Self::between(&stock.folder(), &place.folder()))
    }

    pub fn between(old: &Path, own: &Path) -> Self {
        Self {
            old: Folder(old.into()),
            own: Folder(own.into()),
        }
    }

    /// Saves that come into the old folder after the first start are another game's, and are not offered.
    pub fn offer_once(&self, arcade: &mut Arcade) {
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

    pub fn take(&self, arcade: &mut Arcade) {
        if self.exist() {
            arcade.services.notices.clear();
            let name = arcade.services.notices.texts.old_saves_name.clone();
            arcade.import_saves(&name, &self.old);
        }
    }

    fn exist(&self) -> bool {
        self.old
            .0
            .read_dir()
            .is_ok_and(|mut files| files.next().is_some())
    }
}
