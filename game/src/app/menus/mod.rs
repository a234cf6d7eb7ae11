//! The arcade's own full-screen pages, and which of them are open.

mod controls;
pub mod launcher;
pub mod options;
mod practice;
mod replays;

use strum::IntoEnumIterator;

use self::{controls::ControlsPage, launcher::GameCard, replays::ReplaysPage};
use super::Services;
use crate::{input::Key, kit::prelude::*, ui::Action};

#[derive(Clone, Copy, Debug, PartialEq, AsRefStr, EnumIter, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Page {
    Launcher,
    Options,
    Controls,
    Replays,
    Practice,
}

impl Page {
    fn file(self) -> String {
        format!("data/shell/{}.ui", self.as_ref())
    }
}

pub fn register(registry: &mut Registry) {
    registry.interface::<launcher::LauncherLinks>("Launcher", &Page::Launcher.file());
    registry.interface::<options::OptionsLinks>("Options", &Page::Options.file()).group::<options::OnOff>();
    registry.interface::<controls::ControlsLinks>("Controls", &Page::Controls.file());
    registry.interface::<replays::ReplaysLinks>("Replays", &Page::Replays.file());
    registry.interface::<practice::PracticeLinks>("Practice", &Page::Practice.file());
}

pub struct Menus {
    /// One for each page.
    pub screens: Vec<Screen>,
    pub stack: Vec<Page>,
    pub cards: Vec<GameCard>,
    /// The card that the controls and practice pages are about.
    pub game: usize,
    pub controls: ControlsPage,
    pub replays: ReplaysPage,
}

impl Menus {
    pub fn load(library: &Library) -> Result<Self> {
        let listed = library.registry.all::<GameDefinition>().filter(|game| game.rules.is_listed);
        let cards = listed.map(|game| GameCard::load(library, game)).collect::<Result<_>>()?;
        let screens = Page::iter().map(|page| Screen::load(library, &page.file())).collect::<Result<_>>()?;
        let (stack, controls, replays) = Default::default();
        Ok(Self { screens, stack, cards, game: 0, controls, replays })
    }

    pub fn top(&self) -> Option<Page> {
        self.stack.last().copied()
    }

    pub fn open(&mut self, page: Page, game: usize, services: &Services) {
        self.game = game;
        self.stack.push(page);
        self.screens[page as usize].drop_focus();
        if page == Page::Replays {
            self.replays.list(&self.cards, services);
        }
    }

    pub fn close_top(&mut self) {
        self.stack.pop_if(|page| *page != Page::Launcher);
    }

    pub fn close_all(&mut self) {
        (self.stack, self.controls) = Default::default();
    }

    /// A designer may put a button in any row.
    fn card(&self, row: usize) -> &GameCard {
        &self.cards[row.min(self.cards.len() - 1)]
    }

    pub fn game_id(&self, row: usize) -> &'static str {
        self.card(row).game.rules.id
    }

    pub fn index_of(&self, game: &str) -> Option<usize> {
        self.cards.iter().position(|card| card.game.rules.id == game)
    }

    pub fn practice_wave(&self, row: usize, services: &Services) -> u32 {
        self.card(self.game).practice_waves(services).get(row).copied().unwrap_or(1)
    }

    pub fn bind(&mut self, pressed: Option<Key>, services: &mut Services) {
        self.controls.bind(self.card(self.game).game, pressed, services);
    }

    pub fn reset_controls(&self, services: &mut Services) {
        let game = self.game_id(self.game);
        services.saves.change_profile(move |profile| _ = profile.controls.remove(game));
    }

    /// Brings the top page up to date for a frame.
    pub fn update(&mut self, offers_saved_runs: bool, services: &Services) {
        let (Some(page), game) = (self.top(), self.game.min(self.cards.len() - 1)) else { return };
        let (screen, mut viewport) = (&mut self.screens[page as usize], services.viewport);
        match page {
            Page::Launcher => viewport = launcher::fill(screen, &self.cards, offers_saved_runs, services),
            Page::Options => options::fill(screen, services),
            Page::Controls => self.controls.fill(screen, &self.cards, game, services),
            Page::Replays => self.replays.fill(screen),
            Page::Practice => practice::fill(screen, &self.cards[game].practice_waves(services)),
        }
        screen
            .update_with_focus(&viewport, &[Action::Continue, Action::Play, Action::Watch, Action::BindKey]);
    }
}
