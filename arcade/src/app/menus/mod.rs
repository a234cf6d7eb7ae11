//! The arcade's own full-screen pages, and which of them are open.
//!
//! Each `Page` is a file in `data/shell/`, and a module here that fills it in. The open pages form a
//! stack, of which only the top one shows. A page is filled in anew for every frame that is drawn, so it
//! follows whatever a button, or another window, has changed.

mod chart;
mod collection;
mod controls;
mod daily;
mod history;
pub mod launcher;
mod levels;
pub mod lobby;
pub mod options;
pub mod packs;
mod practice;
mod run;
pub mod seats;

use std::{cell::LazyCell, rc::Rc};

use strum::IntoEnumIterator;

pub use self::history::ListedRun;
use self::{
    controls::ControlsPage, history::HistoryPage, launcher::GameCard, lobby::Lobby,
    packs::PacksPage, run::RunPage,
};
use super::{
    Request, Services,
    packs::{PackCard, Packs},
    session::Session,
};
use crate::{
    input::{Key, KeySet},
    kit::prelude::*,
    sim::Level,
};

/// On a page that has just opened, the focus goes to a button with the earliest of these actions.
const FIRST_FOCUS: [Action; 14] = [
    Action::Continue,
    Action::Play,
    Action::Reopen,
    Action::Watch,
    Action::OpenRun,
    Action::Daily,
    Action::BindKey,
    Action::Inspect,
    Action::SeatBot,
    Action::JoinRoom,
    Action::HostNearby,
    Action::HostByRelay,
    Action::EditInvitation,
    Action::AcceptText,
];

#[derive(Clone, Copy, Debug, PartialEq, AsRefStr, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Page {
    Launcher,
    Options,
    Controls,
    History,
    Run,
    Levels,
    Practice,
    Collection,
    Daily,
    Packs,
    Seats,
    Online,
    Room,
    Typing,
}

impl Page {
    /// Whether the data may leave out its file, along with every button that opens it.
    pub fn is_optional(self) -> bool {
        matches!(self, Self::Collection | Self::Daily | Self::Packs)
    }

    pub fn file(self) -> String {
        format!("data/shell/{}.ui", self.as_ref())
    }
}

pub fn register(registry: &mut Registry) {
    registry
        .interface::<launcher::LauncherLinks>("Launcher", &Page::Launcher.file())
        .interface::<options::OptionsLinks>("Options", &Page::Options.file())
        .interface::<controls::ControlsLinks>("Controls", &Page::Controls.file())
        .interface::<history::HistoryLinks>("History", &Page::History.file())
        .interface::<run::RunLinks>("Run", &Page::Run.file())
        .interface::<levels::LevelsLinks>("Levels", &Page::Levels.file())
        .interface::<practice::PracticeLinks>("Practice", &Page::Practice.file())
        .interface::<collection::CollectionLinks>("Collection", &Page::Collection.file())
        .interface::<daily::DailyLinks>("Daily", &Page::Daily.file())
        .interface::<packs::PacksLinks>("Packs", &Page::Packs.file())
        .interface::<seats::SeatsLinks>("Seats", &Page::Seats.file());
    registry
        .group::<options::OnOff>()
        .group::<options::QualityNames>()
        .group::<chart::ChartLinks>()
        .group::<run::SummaryLinks>();
    lobby::register(registry);
}

type Cards = LazyCell<Vec<GameCard>, Box<dyn FnOnce() -> Vec<GameCard>>>;

pub struct Menus {
    /// One for each page.
    pub screens: Vec<Screen>,
    pub stack: Vec<Page>,
    /// One for each level. The games' own scenes come first, then the packs, and the examples last. They
    /// are read when a menu first needs them.
    pub cards: Cards,
    /// The card that the controls, levels, practice and collection pages are about.
    pub game: usize,
    pub controls: ControlsPage,
    pub history: HistoryPage,
    pub run: RunPage,
    pub packs: PacksPage,
    pub lobby: Lobby,
    /// Whether the replay on screen was opened from a run's page.
    pub returns_to_run: bool,
    exhibits: Vec<Exhibit>,
    /// The options page keeps the size that it opened at, so that its buttons stay under the pointer.
    options_zoom: f32,
}

impl Menus {
    pub fn load(library: &Library, packs: &Packs) -> Result<Self> {
        let mut screens = Vec::new();
        for page in Page::iter() {
            match Screen::load(library, &page.file()) {
                Err(_) if page.is_optional() => screens.push(Screen::of(UserInterface::default())),
                screen => screens.push(screen?),
            }
        }

        Ok(Self {
            screens,
            stack: Vec::new(),
            cards: unread_cards(library, packs),
            game: 0,
            controls: ControlsPage::default(),
            history: HistoryPage::default(),
            run: RunPage::default(),
            packs: PacksPage::default(),
            lobby: Lobby::default(),
            returns_to_run: false,
            exhibits: Vec::new(),
            options_zoom: 1.0,
        })
    }

    /// Makes the cards anew, once a pack has come or gone. The open page stays with its level.
    pub fn follow_packs(&mut self, services: &Services) {
        let level = self.top().map(|_| self.level(self.game).clone());
        self.cards = unread_cards(&services.library, &services.packs);
        self.game = level.and_then(|level| self.index_of(&level)).unwrap_or(0);
    }

    pub fn top(&self) -> Option<Page> {
        self.stack.last().copied()
    }

    /// Opens a page about the card `game`, unless the data lacks that page.
    pub fn open(&mut self, page: Page, game: usize, services: &mut Services) {
        if services.library.get::<UserInterface>(&page.file()).is_err() {
            return;
        }
        self.screens[page as usize].drop_focus();
        self.game = game;
        self.stack.push(page);
        match page {
            Page::Options => self.options_zoom = services.viewport.zoom,
            Page::Controls => self.controls.set = KeySet::default(),
            Page::History => self.history = HistoryPage::new(services),
            Page::Run => self.run.is_asking = false,
            Page::Collection => self.exhibits = services.exhibits(self.level(game)),
            Page::Packs => {
                self.packs.asks_about = None;
                services.requests.push(Request::FindPacks);
            }
            Page::Online => {
                lobby::own_name(services);
            }
            _ => {}
        }
    }

    /// Opens the launcher, and after a replay the pages that led to it.
    pub fn open_launcher(&mut self, services: &mut Services) {
        self.open(Page::Launcher, 0, services);
        if std::mem::take(&mut self.returns_to_run) {
            self.stack.extend([Page::History, Page::Run]);
        }
    }

    /// Opens the page of the run in this row of the history.
    pub fn open_run(&mut self, row: usize, services: &mut Services) {
        if let Some(entry) = self.history.entry(row) {
            self.run.entry = Some(entry.clone());
            self.open(Page::Run, self.game, services);
        }
    }

    pub fn turn_history_page(&mut self, by: isize) {
        self.history.turn_page(by);
        self.screens[Page::History as usize].drop_focus();
    }

    /// The focus moves to Back, so that a second press of the same key deletes nothing.
    pub fn ask_to_delete(&mut self) {
        self.run.is_asking = true;
        self.screens[Page::Run as usize].focus_on(Action::Back, 0);
    }

    /// The same, for the pack in this row.
    pub fn ask_to_remove(&mut self, row: usize) {
        self.packs.asks_about = self.level(row).pack().cloned();
        self.screens[Page::Packs as usize].focus_on(Action::Back, 0);
    }

    /// Opens the launcher with the focus on a level's card.
    pub fn show_card(&mut self, row: usize, services: &mut Services) {
        self.close_all();
        self.returns_to_run = false;
        self.open(Page::Launcher, 0, services);
        self.screens[Page::Launcher as usize].focus_on(Action::Play, row);
    }

    /// Withdraws the question that the top page asks, or else closes that page.
    pub fn go_back(&mut self, services: &mut Services) {
        match self.top() {
            Some(Page::Run) if self.run.is_asking => self.run.is_asking = false,
            Some(Page::Packs) if self.packs.asks_about.is_some() => self.packs.asks_about = None,
            Some(Page::Launcher) | None => {}
            Some(_) => {
                self.stack.pop();
                // A run's page may have saved a file.
                if self.top() == Some(Page::History) {
                    self.history.list_files(services);
                }
            }
        }
    }

    pub fn close_all(&mut self) {
        self.stack.clear();
        self.controls.awaited = None;
    }

    /// A designer may put a button in any row, so one past the last means the last.
    fn card(&self, row: usize) -> &GameCard {
        &self.cards[row.min(self.cards.len() - 1)]
    }

    pub fn level(&self, row: usize) -> &Level {
        &self.card(row).level
    }

    pub fn index_of(&self, level: &Level) -> Option<usize> {
        self.cards.iter().position(|card| card.level == *level)
    }

    pub fn practice_wave(&self, row: usize, services: &Services) -> u32 {
        let waves = self.card(self.game).practice_waves(services);
        waves.get(row).copied().unwrap_or(1)
    }

    pub fn bind(&mut self, pressed: Option<Key>, services: &mut Services) {
        let game = self.card(self.game).game;
        self.controls.bind(game, pressed, services);
    }

    /// Brings the top page up to date for a frame. `session` is the run under it, if any.
    pub fn update(
        &mut self,
        offers_saved_runs: bool,
        session: Option<&Session>,
        services: &Services,
    ) {
        let Some(page) = self.top() else {
            return;
        };
        let cards = &self.cards;
        let card = &cards[self.game.min(cards.len() - 1)];
        let offered = offered_among(cards);
        let games = games_among(cards);
        let tab = games
            .iter()
            .position(|it| it.game.rules.id == card.game.rules.id)
            .unwrap_or(0);

        let screen = &mut self.screens[page as usize];
        let mut viewport = services.viewport;
        match page {
            Page::Launcher => {
                viewport = launcher::fill(screen, offered, offers_saved_runs, services)
            }
            Page::Options => {
                viewport.zoom = self.options_zoom;
                options::fill(screen, services);
            }
            Page::Controls => self.controls.fill(screen, games, tab, services),
            Page::History => self.history.fill(screen, cards, services),
            Page::Run => self.run.fill(screen, cards, services),
            Page::Levels => levels::fill(screen, offered, tab, offers_saved_runs, services),
            Page::Practice => practice::fill(screen, &card.practice_waves(services)),
            Page::Collection => {
                let found = services.saves.history.found(card.level.family());
                collection::fill(screen, &self.exhibits, found);
            }
            Page::Daily => daily::fill(screen, cards, services),
            Page::Packs => self.packs.fill(screen, cards, services),
            Page::Seats => seats::fill(screen, session.filter(|it| it.is_by_people()), services),
            Page::Online => {
                viewport.zoom *= lobby::ZOOM;
                self.lobby.online.fill(screen, services);
            }
            Page::Room => {
                viewport.zoom *= lobby::ZOOM;
                self.lobby
                    .room
                    .fill(screen, offered, session, &viewport, services);
            }
            Page::Typing => {
                viewport.zoom *= lobby::ZOOM;
                self.lobby.typing.fill(screen, services);
            }
        }
        screen.update_with_focus(&viewport, &FIRST_FOCUS);
    }
}

/// The cards of the games' own scenes.
fn games_among(cards: &[GameCard]) -> &[GameCard] {
    &cards[..cards.partition_point(GameCard::is_games_own)]
}

/// The cards that a player chooses from. An example's card is only for its runs in the history.
fn offered_among(cards: &[GameCard]) -> &[GameCard] {
    &cards[..cards.partition_point(|card| !card.level.is_example())]
}

/// Shows a tab with the {title#} of each game, and highlights the `open` one.
fn fill_tabs(screen: &mut Screen, pattern: &Widgets, games: &[GameCard], open: Option<usize>) {
    screen.rows(pattern, games.len());
    for (row, card) in games.iter().enumerate() {
        screen.set_in_row("title", row, &*card.poster.title);
        screen.highlight((pattern, row), open == Some(row));
    }
}

fn unread_cards(library: &Library, packs: &Packs) -> Cards {
    let library = library.clone();
    let packs = packs.cards.clone();
    LazyCell::new(Box::new(move || cards_of(&library, &packs)))
}

fn cards_of(library: &Library, packs: &[Rc<PackCard>]) -> Vec<GameCard> {
    let mut cards = Vec::new();
    for pack in packs {
        if let Ok(game) = GameDefinition::named(library.registry, &pack.manifest.game)
            && library.only.is_none_or(|only| only == game.rules.id)
        {
            cards.push(GameCard::of_pack(game, pack));
        }
    }
    for game in library.registry.all::<GameDefinition>() {
        if game.rules.is_offered(library) {
            for level in Level::all(library, &game.rules) {
                cards.push(GameCard::load(library, game, level));
            }
        }
    }
    cards.sort_by_key(|card| (!card.is_games_own(), card.level.is_example()));
    cards
}
