//! What stands for the arcade from outside: on a window's title bar, and on a page while it loads.

use super::{LAUNCHER_SCENE, launcher_script::Launcher};
use crate::{assets::io::key, kit::prelude::*};

/// A title and an icon, and the games behind them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Cover {
    pub title: String,
    /// A PNG file's bytes.
    pub icon: Vec<u8>,
    pub cards: Vec<CoverCard>,
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CoverCard {
    pub title: String,
    pub blurb: String,
    /// Red, green and blue.
    pub accent: [u8; 3],
    /// A path inside the data folder.
    pub picture: Option<String>,
}

/// A game that ships alone may have an icon of its own.
pub fn icon_path(library: &Library) -> String {
    let own = library
        .registry
        .all::<Ruleset>()
        .find(|game| library.is_alone() && game.is_offered(library));
    own.map(|game| game.file("icon.png"))
        .filter(|path| library.io.files.has(path))
        .unwrap_or("data/shell/icon.png".into())
}

impl Cover {
    pub(crate) fn of(library: &Library) -> Self {
        let card = |game: &Ruleset| {
            let poster = library
                .inspect_outline(game.scene, |graph| graph.only::<Poster>().cloned())
                .ok()??;
            let file = poster
                .picture
                .as_ref()
                .and_then(|picture| library.catalog.ids.get(&picture.resource_uuid()));
            let Color { r, g, b, .. } = *poster.accent;
            Some(CoverCard {
                title: poster.title.to_string(),
                blurb: poster.blurb.to_string(),
                accent: [r, g, b],
                picture: file.and_then(|file| Some(key(file).strip_prefix("data/")?.into())),
            })
        };
        let cards: Vec<_> = library
            .registry
            .all::<Ruleset>()
            .filter(|game| game.is_offered(library))
            .filter_map(card)
            .collect();
        let own_title = library.inspect(LAUNCHER_SCENE, |graph| {
            Some(graph.only::<Launcher>()?.title.clone())
        });
        let game_title = cards
            .first()
            .filter(|_| library.is_alone())
            .map(|card| card.title.clone());
        Self {
            title: game_title.or(own_title.ok().flatten()).unwrap_or_default(),
            icon: library
                .io
                .files
                .get(&icon_path(library))
                .unwrap_or_default()
                .into(),
            cards,
        }
    }
}
