//! The packs page: the level packs that the player has, and the ways to add and remove one.

use std::{borrow::Cow, path::Path};

use super::launcher::GameCard;
use crate::{app::Services, assets::pack::Manifest, kit::prelude::*, sim::Day};

#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "7c0e4b1a-95d3-4f68-a2b7-3e81d6f5c049")]
#[visit(optional)]
pub struct PacksLinks {
    pub layout: Layout,
    /// Repeated for each pack, with its {title#}, its {game#}, and the {date#} of its version. Give it
    /// buttons with the actions Play and RemovePack.
    #[reflect(tag = "required")]
    pub pack: Widgets,
    /// In a pack: shown if it names its {author#}.
    pub author: Widgets,
    /// Shown while the player has no pack.
    pub no_packs: Widgets,
    /// Repeated for each pack's {file#} that the desktop has found, in its {folder#}. Give it the action AddPack.
    pub file: Widgets,
    /// Shown while there are such files.
    pub any_files: Widgets,
    /// Shown except while the page asks.
    pub list: Widgets,
    /// Shown after Remove is pressed. It asks about the pack's {title}, and has a button with the action ConfirmRemove.
    #[reflect(tag = "required")]
    pub question: Widgets,
}

#[derive(Default)]
pub struct PacksPage {
    /// The pack that the page is asking whether to remove.
    pub asks_about: Option<Manifest>,
}

impl PacksPage {
    pub fn fill(&self, screen: &mut Screen, cards: &[GameCard], services: &Services) {
        let links = screen.links::<PacksLinks>();
        screen.show(&links.list, self.asks_about.is_none());
        screen.show(&links.question, self.asks_about.is_some());
        if let Some(pack) = &self.asks_about {
            screen.set_foreign("title", &pack.title);
        }

        // A pack has the same row as its card, which is how its buttons name it.
        let last_pack = cards.iter().rposition(|card| card.level.pack().is_some());
        screen.show(&links.no_packs, last_pack.is_none());
        for row in 0..screen.repeat(&links.pack, last_pack.map_or(0, |row| row + 1)) {
            let pack = cards.get(row).and_then(|card| card.level.pack());
            screen.show((&links.pack, row), pack.is_some());
            if let Some(pack) = pack {
                fill_row(screen, row, pack, cards);
                screen.show((&links.author, row), !pack.author.is_empty());
            }
        }

        let files = &services.packs.nearby;
        screen.show(&links.any_files, !files.is_empty());
        screen.rows(&links.file, files.len());
        for (row, file) in files.iter().enumerate() {
            let folder = file.parent().unwrap_or(file);
            screen.set_foreign(&format!("file#{row}"), &last_part(file));
            screen.set_foreign(&format!("folder#{row}"), &last_part(folder));
        }
    }
}

fn last_part(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

fn fill_row(screen: &mut Screen, row: usize, pack: &Manifest, cards: &[GameCard]) {
    let mut games = super::games_among(cards).iter();
    let game = games.find(|card| card.game.rules.id == pack.game);
    screen.set_in_row("game", row, game.map_or(&pack.game, |it| &it.poster.title));
    screen.set_in_row("date", row, Day::at(pack.version));
    screen.set_foreign(&format!("title#{row}"), &pack.title);
    screen.set_foreign(&format!("author#{row}"), &pack.author);
}
