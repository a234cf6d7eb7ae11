//! What stands for the arcade from outside: on a window's title bar, and on a page while it loads.

use super::{LAUNCHER_SCENE, launcher_script::Launcher};
use crate::{assets::files::ONLY_ICON, kit::prelude::*, sim::Level};

/// In pixels a side.
const LARGEST_WINDOW_ICON: u32 = 256;

/// A title and an icon, and the games behind them.
#[derive(Clone, Debug, Default)]
pub struct Cover {
    /// The name of the arcade, or of the game or level that ships alone.
    pub title: String,
    /// The icon, as a PNG file's bytes.
    pub icon: Vec<u8>,
    /// One for each game.
    pub cards: Vec<CoverCard>,
}

/// A game as its Poster presents it.
#[derive(Clone, Debug, Default)]
pub struct CoverCard {
    /// The game's name.
    pub title: String,
    /// One line that says what the game is.
    pub blurb: String,
    /// The title's colour, as red, green and blue.
    pub accent: [u8; 3],
    /// The picture's path inside the data folder.
    pub picture: Option<String>,
}

/// A game or a level that ships alone may have an icon of its own.
pub fn icon_path(library: &Library) -> String {
    if library.only_level.is_some() && library.io.files.has(ONLY_ICON) {
        return ONLY_ICON.into();
    }
    for game in library.registry.all::<Ruleset>() {
        let own = game.file("icon.png");
        if library.only == Some(game.id) && library.io.files.has(&own) {
            return own;
        }
    }
    "data/shell/icon.png".into()
}

impl Cover {
    /// The icon's pixels, for a title bar. A large one is scaled down, as X11 would open no window with it.
    pub fn window_icon(&self) -> Option<image::RgbaImage> {
        let mut icon = image::load_from_memory(&self.icon).ok()?;
        if icon.width().max(icon.height()) > LARGEST_WINDOW_ICON {
            icon = icon.thumbnail(LARGEST_WINDOW_ICON, LARGEST_WINDOW_ICON);
        }
        Some(icon.into_rgba8())
    }

    /// The whole cover, with a card for each game.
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
        let title = lone_games_title(library).or_else(|| launchers_title(library));
        let icon = library.io.files.get(&icon_path(library));
        Self {
            title: title.unwrap_or_default(),
            icon: icon.unwrap_or_default().into(),
            cards: Vec::new(),
        }
    }
}

fn lone_games_title(library: &Library) -> Option<String> {
    let game = Ruleset::named(library.registry, library.only?).ok()?;
    Some(card_of(library, game)?.title)
}

fn launchers_title(library: &Library) -> Option<String> {
    let read = |graph: &Graph| Some(graph.only::<Launcher>()?.title.clone());
    library.inspect(LAUNCHER_SCENE, read).ok()?
}

fn card_of(library: &Library, game: &Ruleset) -> Option<CoverCard> {
    let level = Level::named(library, game.id, None).ok()?;
    let poster = library.inspect_outline(&level.scene, |graph| graph.only::<Poster>().cloned());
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
