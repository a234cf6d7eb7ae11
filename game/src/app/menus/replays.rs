//! The replays page: each level's last and best run, and the files that the player has saved.

use super::launcher::GameCard;
use crate::{app::Services, kit::prelude::*, saves::Record};

/// As many as the page has room for.
const MOST_LISTED: usize = 12;

#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "d05c2b76-1f84-49ea-a73d-8b6f4e91c0d5")]
#[visit(optional)]
pub struct ReplaysLinks {
    layout: Layout,
    /// Repeated for each replay, with its {title#}.
    #[reflect(tag = "required")]
    replay: Widgets,
    /// In a replay: shown for a game's last run.
    last: Widgets,
    /// In a replay: shown for a game's best run.
    best: Widgets,
    /// In a replay: shown for a saved file.
    file: Widgets,
    /// In a replay: shown unless it is a saved file.
    save: Widgets,
    /// Shown while there is no replay.
    empty: Widgets,
}

#[derive(Default)]
pub struct ReplaysPage(Vec<Record>);

impl ReplaysPage {
    pub fn record(&self, row: usize) -> Option<&Record> {
        self.0.get(row)
    }

    pub fn fill(&mut self, screen: &mut Screen, cards: &[GameCard], services: &Services) {
        let history = &services.saves.history;
        let with_replay = history.runs().into_iter().filter(|run| run.has_replay());
        self.0 = with_replay.take(MOST_LISTED).cloned().collect();

        let links = screen.links::<ReplaysLinks>();
        screen.rows(&links.replay, self.0.len());
        screen.show(&links.empty, self.0.is_empty());
        for (row, record) in self.0.iter().enumerate() {
            let card = cards.iter().find(|card| record.is_of(&card.level));
            let title = card.map_or(&record.game, |card| &*card.poster.title);
            let is_best = history.is_best(record);
            screen.set_in_row("title", row, title);
            screen.show((&links.last, row), !is_best);
            screen.show((&links.best, row), is_best);
            screen.show((&links.file, row), false);
            screen.show((&links.save, row), true);
        }
    }
}
