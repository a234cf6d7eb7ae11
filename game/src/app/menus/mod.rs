//! The arcade's own full-screen pages, and which of them are open.

mod collection;
mod controls;
mod daily;
pub mod launcher;
pub mod options;
mod practice;
mod replays;
mod runs;

use strum::IntoEnumIterator;

use self::{controls::ControlsPage, launcher::GameCard, replays::ReplaysPage};
use super::Services;
use crate::{input::Key, kit::prelude::*, saves::Record, sim::Level};

#[derive(Clone, Copy, Debug, PartialEq, AsRefStr, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Page {
    Launcher,
    Options,
    Controls,
    Replays,
    Practice,
    Collection,
    Runs,
    Daily,
}

impl Page {
    /// Whether older data lacks its file, and any button that opens it.
    pub fn is_optional(self) -> bool {
        matches!(self, Self::Collection | Self::Runs | Self::Daily)
    }

    pub fn file(self) -> String {
        format!("data/shell/{}.ui", self.as_ref())
    }
}

pub fn register(registry: &mut Registry) {
    registry.interface::<launcher::LauncherLinks>("Launcher", &Page::Launcher.file());
    registry
        .interface::<options::OptionsLinks>("Options", &Page::Options.file())
        .group::<options::OnOff>();
    registry.group::<options::QualityNames>();
    registry.interface::<controls::ControlsLinks>("Controls", &Page::Controls.file());
    registry.interface::<replays::ReplaysLinks>("Replays", &Page::Replays.file());
    registry.interface::<practice::PracticeLinks>("Practice", &Page::Practice.file());
    registry.interface::<collection::CollectionLinks>("Collection", &Page::Collection.file());
    registry.interface::<runs::RunsLinks>("Runs", &Page::Runs.file());
    registry.interface::<daily::DailyLinks>("Daily", &Page::Daily.file());
}

pub struct Menus {
    /// One for each page.
    pub screens: Vec<Screen>,
    pub stack: Vec<Page>,
    pub cards: Vec<GameCard>,
    /// The card that the controls, practice and collection pages are about.
    pub game: usize,
    pub controls: ControlsPage,
    pub replays: ReplaysPage,
    /// Whether the replay on screen was opened from that page.
    pub returns_to_replays: bool,
    /// The rows of the runs page.
    pub saved_runs: Vec<Record>,
    exhibits: Vec<Exhibit>,
    launcher_page: usize,
    /// The options page keeps the size that it opened at, so that its buttons stay under the pointer.
    options_zoom: f32,
}

impl Menus {
    pub fn load(library: &Library) -> Result<Self> {
        let listed = library
            .registry
            .all::<GameDefinition>()
            .filter(|game| game.rules.is_offered(library));
        let levels = listed.flat_map(|game| {
            Level::all(library, &game.rules)
                .into_iter()
                .map(move |level| (game, level))
        });
        let mut cards: Vec<_> = levels
            .map(|(game, level)| GameCard::load(library, game, level))
            .collect();
        // The games' own scenes come first, and are the controls page's tabs.
        cards.sort_by_key(|card| card.level.stored_name().is_some());
        let screen = |page: Page| {
            Screen::load(library, &page.file()).or_else(|error| {
                page.is_optional()
                    .then(|| Screen::of(Default::default()))
                    .ok_or(error)
            })
        };
        let screens = Page::iter().map(screen).collect::<Result<_>>()?;
        let (stack, controls, replays, exhibits) = Default::default();
        Ok(Self {
            screens,
            stack,
            cards,
            game: 0,
            controls,
            replays,
            exhibits,
            returns_to_replays: false,
            saved_runs: Vec::new(),
            launcher_page: 0,
            options_zoom: 1.0,
        })
    }

    pub fn top(&self) -> Option<Page> {
        self.stack.last().copied()
    }

    pub fn open(&mut self, page: Page, game: usize, services: &mut Services) {
        if services.library.get::<UserInterface>(&page.file()).is_err() {
            return;
        }
        self.screens[page as usize].drop_focus();
        self.game = game;
        self.stack.push(page);
        match page {
            Page::Options => self.options_zoom = services.viewport.zoom,
            Page::Collection => self.exhibits = services.exhibits(self.level(game)),
            _ => {}
        }
    }

    pub fn show_more_levels(&mut self) {
        self.launcher_page += 1;
    }

    pub fn close_top(&mut self) {
        self.stack.pop_if(|page| *page != Page::Launcher);
    }

    pub fn close_all(&mut self) {
        (self.stack, self.controls.awaited) = Default::default();
    }

    /// A designer may put a button in any row.
    fn card(&self, row: usize) -> &GameCard {
        &self.cards[row.min(self.cards.len() - 1)]
    }

    pub fn level(&self, row: usize) -> &Level {
        &self.card(row).level
    }

    pub fn index_of(&self, level: &Level) -> Option<usize> {
        self.cards
            .iter()
            .position(|card| card.level.scene == level.scene)
    }

    pub fn practice_wave(&self, row: usize, services: &Services) -> u32 {
        self.card(self.game)
            .practice_waves(services)
            .get(row)
            .copied()
            .unwrap_or(1)
    }

    pub fn bind(&mut self, pressed: Option<Key>, services: &mut Services) {
        self.controls
            .bind(self.card(self.game).game, pressed, services);
    }

    /// Brings the top page up to date for a frame.
    pub fn update(&mut self, offers_saved_runs: bool, services: &Services) {
        let (Some(page), game) = (self.top(), self.game.min(self.cards.len() - 1)) else {
            return;
        };
        let (screen, mut viewport) = (&mut self.screens[page as usize], services.viewport);
        match page {
            Page::Launcher => {
                viewport = launcher::fill(
                    screen,
                    &self.cards,
                    self.launcher_page,
                    offers_saved_runs,
                    services,
                )
            }
            Page::Options => {
                viewport.zoom = self.options_zoom;
                options::fill(screen, services)
            }
            Page::Controls => {
                let games = self
                    .cards
                    .partition_point(|card| card.level.stored_name().is_none());
                let tab = self
                    .cards
                    .iter()
                    .position(|card| card.game.rules.id == self.cards[game].game.rules.id);
                self.controls
                    .fill(screen, &self.cards[..games], tab.unwrap_or(0), services)
            }
            Page::Collection => collection::fill(
                screen,
                &self.exhibits,
                services.saves.history.found(self.cards[game].game.rules.id),
            ),
            Page::Replays => self.replays.fill(screen, &self.cards, services),
            Page::Runs => self.saved_runs = runs::fill(screen, &self.cards, services),
            Page::Daily => daily::fill(screen, &self.cards, services),
            Page::Practice => practice::fill(screen, &self.cards[game].practice_waves(services)),
        }
        screen.update_with_focus(
            &viewport,
            &[
                Action::Continue,
                Action::Play,
                Action::Watch,
                Action::Reopen,
                Action::Daily,
                Action::BindKey,
                Action::Inspect,
            ],
        );
    }
}

/// Shows a tab with the {title#} of each game, and highlights the `open` one.
fn fill_tabs(screen: &mut Screen, pattern: &Widgets, games: &[GameCard], open: usize) {
    screen.rows(pattern, games.len());
    for (row, card) in games.iter().enumerate() {
        screen.set_in_row("title", row, &*card.poster.title);
        screen.highlight((pattern, row), row == open);
    }
}
