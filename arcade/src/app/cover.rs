//! What stands for the arcade from outside: on a window's title bar, and on a page while it loads.

use super::{LAUNCHER_SCENE, launcher_script::Launcher};
use crate::kit::prelude::*;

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
    /// With a card for each game.
    pub(crate) fn of(library: &Library) -> Self {
        let games = library.registry.all::<Ruleset>();
        let offered = games.filter(|game| game.is_offered(library));
        Self {
            cards: offered.filter_map(|game| card_of(library, game)).collect(),
            ..Self::without_cards(library)
        }
    }

    /// The title and icon alone, for which no other game's scene is read.
    pub(crate) fn without_cards(library: &Library) -> Self {
        let title = match library.only {
            Some(game) => Ruleset::named(library.registry, game)
                .ok()
                .and_then(|game| card_of(library, game))
                .map(|card| card.title),
            None => None,
        };
        let launchers_title = || {
            let read = |graph: &Graph| Some(graph.only::<Launcher>()?.title.clone());
            library.inspect(LAUNCHER_SCENE, read).ok()?
        };
        let icon = library.io.files.get(&icon_path(library));
        Self {
            title: title.or_else(launchers_title).unwrap_or_default(),
            icon: icon.unwrap_or_default().into(),
            cards: Vec::new(),
        }
    }
}

fn card_of(library: &Library, game: &Ruleset) -> Option<CoverCard> {
    let poster = library.inspect_outline(game.scene, |graph| graph.only::<Poster>().cloned());
    let poster = poster.ok()??;
    let picture = poster.picture.as_ref();
    let file = picture.and_then(|picture| library.path_of(picture.resource_uuid()));
    let Color { r, g, b, .. } = *poster.accent;
    Some(CoverCard {
        title: poster.title.to_string(),
        blurb: poster.blurb.to_string(),
        accent: [r, g, b],
        picture: file.and_then(|file| Some(file.strip_prefix("data/")?.into())),
    })
}
