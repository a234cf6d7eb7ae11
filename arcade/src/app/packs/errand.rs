//! Something that the player has asked for, and that may have to wait for a pack.
//!
//! A browser's storage answers only after a while, and the game reads without waiting. So before the arcade
//! does anything that may open a pack, it asks whether that is at hand. If not, it tries again each frame.

use crate::{
    app::{
        Services,
        menus::{ListedRun, Menus, Page},
        url,
    },
    sim::Replay,
    ui::{Action, Press},
};

pub enum Errand {
    Press(Press),
    /// A text that was pasted.
    Url(String),
    /// A replay's file that was dropped, with its name.
    Replay(String, Vec<u8>),
}

impl Errand {
    /// The id of the level that it will open.
    pub fn level(&self, menus: &Menus, services: &Services) -> Option<String> {
        if services.packs.cards.is_empty() {
            return None;
        }
        match self {
            Self::Press(press) => level_of_press(press, menus, services),
            Self::Url(text) => url::parameter(url::within(text), "level"),
            Self::Replay(_, file) => Replay::decode(file).ok()?.setup().level,
        }
    }
}

fn level_of_press(press: &Press, menus: &Menus, services: &Services) -> Option<String> {
    let opens_collection = press.argument == Page::Collection.as_ref();
    match press.action {
        Action::Play | Action::Continue | Action::NewRun | Action::Daily => {
            menus.level(press.row).stored_id()
        }
        Action::Open if opens_collection => menus.level(press.row).stored_id(),
        Action::StartMatch => services.rooms.room.as_ref()?.plan.as_ref()?.level.clone(),
        Action::Practise => menus.level(menus.game).stored_id(),
        Action::Reopen | Action::Watch | Action::Race | Action::Share => {
            let Some(ListedRun::Run(id)) = &menus.run.entry else {
                return None;
            };
            let record = services.saves.history.get(id)?;
            record.level.clone().filter(|_| menus.top().is_some())
        }
        _ => None,
    }
}
