//! The history page: every run, the newest first, under a chart of the latest results.
//!
//! Its tabs show all games' runs, one game's, or the replay files in the save folder. Pressing a row opens
//! that run's own page, which has the buttons.

use super::{
    chart::ChartLinks,
    launcher::GameCard,
    run::{SummaryLinks, card_of},
};
use crate::{
    app::Services,
    kit::prelude::*,
    saves::{EXPORTS, Record},
};

const ROWS_ON_A_PAGE: usize = 20;

#[derive(Visit, Reflect, Default, Clone, Debug, TypeUuidProvider)]
#[type_uuid(id = "3b7e9c41-58d2-4f0a-b6c3-9a1e4d7f2085")]
#[visit(optional)]
pub struct HistoryLinks {
    layout: Layout,
    /// The tab of all games. Give it the action ShowRuns and the argument "all".
    all_tab: Widgets,
    /// Repeated for each game, with its {title#}. Give it the action ShowRuns.
    tab: Widgets,
    /// The tab of the saved replay files, shown while there are any. Its argument is "files".
    files_tab: Widgets,
    /// Repeated for each run on the page. Give it the action OpenRun.
    #[reflect(tag = "required")]
    run: Widgets,
    /// What a row says of its run.
    summary: SummaryLinks,
    chart: ChartLinks,
    /// Shown while the tab has no run.
    empty: Widgets,
    /// Shown while there are newer runs than those on this {page} of {pages}.
    newer: Widgets,
    /// Shown while there are older ones.
    older: Widgets,
}

/// What a row stands for.
#[derive(Clone)]
pub enum ListedRun {
    /// A record's id.
    Run(String),
    /// A replay file's name in the storage.
    File(String),
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    All,
    Game(usize),
    Files,
}

#[derive(Default)]
pub struct HistoryPage {
    tab: Tab,
    /// Counted from 0.
    page: usize,
    files: Vec<String>,
    /// The rows as they were last drawn.
    rows: Vec<ListedRun>,
}

impl HistoryPage {
    pub fn new(services: &mut Services) -> Self {
        let mut page = Self::default();
        page.list_files(services);
        page
    }

    pub fn list_files(&mut self, services: &mut Services) {
        self.files = services.saves.finish().list(EXPORTS);
        self.files.sort();
    }

    /// Opens the tab whose button has this argument and row.
    pub fn show(&mut self, argument: &str, row: usize) {
        self.tab = match argument {
            "all" => Tab::All,
            "files" => Tab::Files,
            _ => Tab::Game(row),
        };
        self.page = 0;
    }

    pub fn turn_page(&mut self, by: isize) {
        self.page = self.page.saturating_add_signed(by);
    }

    pub fn entry(&self, row: usize) -> Option<&ListedRun> {
        self.rows.get(row)
    }

    pub fn fill(&mut self, screen: &mut Screen, cards: &[GameCard], services: &Services) {
        let links = screen.links::<HistoryLinks>();
        let games = super::games_among(cards);
        let game = match self.tab {
            Tab::Game(game) => Some(game.min(games.len() - 1)),
            Tab::All | Tab::Files => None,
        };
        super::fill_tabs(screen, &links.tab, games, game);
        screen.highlight(&links.all_tab, self.tab == Tab::All);
        screen.highlight(&links.files_tab, self.tab == Tab::Files);
        screen.show(&links.files_tab, !self.files.is_empty());

        let history = &services.saves.history;
        let mut records = history.runs();
        records.retain(|record| card_of(record, cards).is_some());
        let full_count = records.len().max(self.files.len());
        match game {
            Some(game) => records.retain(|record| record.game == games[game].game.rules.id),
            None if self.tab == Tab::Files => records.clear(),
            None => {}
        }
        self.choose_rows(screen, &links, &records);

        screen.rows(&links.run, self.rows.len());
        screen.show(&links.empty, self.rows.is_empty());
        let bests = history.holders_of_bests();
        for (row, entry) in self.rows.iter().enumerate() {
            links
                .summary
                .fill(screen, row, entry, &bests, cards, services);
        }

        let charted = if self.page == 0 { &records[..] } else { &[] };
        links
            .chart
            .fill(screen, charted, cards, &services.launcher.results);
        // With the same height for every tab, the tabs stay under the pointer.
        screen.take_full_height(full_count > 0);
    }

    /// Takes this page's share of the tab's runs or files.
    fn choose_rows(&mut self, screen: &mut Screen, links: &HistoryLinks, records: &[&Record]) {
        let is_files = self.tab == Tab::Files;
        let count = if is_files {
            self.files.len()
        } else {
            records.len()
        };
        let pages = count.div_ceil(ROWS_ON_A_PAGE).max(1);
        self.page = self.page.min(pages - 1);
        screen.set("page", self.page + 1);
        screen.set("pages", pages);
        screen.show(&links.newer, self.page > 0);
        screen.show(&links.older, self.page + 1 < pages);

        let first = self.page * ROWS_ON_A_PAGE;
        let shown = first..count.min(first + ROWS_ON_A_PAGE);
        self.rows.clear();
        if is_files {
            for name in &self.files[shown] {
                self.rows.push(ListedRun::File(name.clone()));
            }
        } else {
            for record in &records[shown] {
                self.rows.push(ListedRun::Run(record.id.clone()));
            }
        }
    }
}
