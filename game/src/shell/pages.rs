//! The shell's own full-screen pages: which are open, and what they list.

use strum::IntoEnumIterator;
use strum_macros::{AsRefStr, EnumIter, EnumString};

use super::{Arcade, Poster};
use crate::{
    catalogue::CABINETS,
    data::{library::Library, types::TYPES},
    input::Device,
    prelude::*,
    saves::replay_name,
    ui::Screen,
};

/// As many as the page has room for.
const MOST_LISTED_REPLAYS: usize = 12;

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
    pub fn file(self) -> String {
        format!("data/shell/{}.ui", self.as_ref())
    }

    pub fn widgets(self) -> &'static [&'static str] {
        match self {
            Self::Launcher => &["Game#"],
            Self::Options => &[],
            Self::Controls => &["Game#", "Binding#"],
            Self::Replays => &["Replay#"],
            Self::Practice => &["Wave#"],
        }
    }
}

pub struct ListedReplay {
    pub file: String,
    /// `Last`, `Best` or `File`: the widget that labels it.
    pub kind: &'static str,
    pub title: String,
}

pub struct Pages {
    pub(super) screens: Vec<Screen>,
    pub open: Vec<Page>,
    pub(super) posters: Vec<Poster>,
    pub first_skin: String,
    /// The game that the controls and practice pages are about.
    pub game: usize,
    /// The row of the controls page that waits for a key or button.
    pub awaited: Option<(usize, Device)>,
    pub replays: Vec<ListedReplay>,
}

/// As in `12:05`.
pub fn clock_time(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

impl Pages {
    pub fn load(library: &Library) -> Result<Self> {
        let (mut posters, mut skins) = (Vec::new(), Vec::new());
        for cabinet in CABINETS {
            library.inspect(&cabinet.file(cabinet.scene), |graph| {
                posters.push(graph.only::<Poster>().cloned().unwrap_or_default());
                let scripts = graph.linear_iter().flat_map(|node| node.scripts());
                skins.extend(
                    scripts
                        .filter_map(|script| TYPES.as_show(&mut script.clone()).map(|show| show.skins()))
                        .flatten(),
                );
            })?;
        }
        let screens = Page::iter().map(|page| Screen::load(library, &page.file())).collect::<Result<_>>()?;
        let first_skin = skins.into_iter().next().unwrap_or_default();
        Ok(Self {
            screens,
            open: Vec::new(),
            posters,
            first_skin,
            game: 0,
            awaited: None,
            replays: Vec::new(),
        })
    }

    pub fn top(&self) -> Option<Page> {
        self.open.last().copied()
    }

    pub fn screen(&self, page: Page) -> &Screen {
        &self.screens[page as usize]
    }

    pub fn screen_mut(&mut self, page: Page) -> &mut Screen {
        &mut self.screens[page as usize]
    }

    pub fn close_top(&mut self) {
        self.open.pop_if(|page| *page != Page::Launcher);
    }

    pub fn close_all(&mut self) {
        self.open.clear();
        self.awaited = None;
    }
}

impl Arcade {
    pub(super) fn is_at(&self, page: Page) -> bool {
        self.pages.top() == Some(page)
    }

    pub(super) fn open_page(&mut self, page: Page) {
        self.pages.open.push(page);
        self.pages.screen_mut(page).drop_focus();
        if page == Page::Replays {
            self.list_replays();
        }
        self.refresh();
    }

    pub(super) fn list_replays(&mut self) {
        let storage = &self.saves.storage;
        let recorded = CABINETS.iter().zip(&self.pages.posters).flat_map(|(cabinet, poster)| {
            ["Last", "Best"].map(|kind| ListedReplay {
                file: replay_name(&kind.to_lowercase(), cabinet.id),
                kind,
                title: poster.title.to_string(),
            })
        });
        let recorded = recorded.filter(|listed| !matches!(storage.read(&listed.file), Ok(None)));
        let exported = storage.exported().into_iter().map(|file| {
            let title = file.rsplit('/').next().unwrap_or_default().trim_end_matches(".replay").into();
            ListedReplay { file, kind: "File", title }
        });
        self.pages.replays = recorded.chain(exported).take(MOST_LISTED_REPLAYS).collect();
    }

    /// The game's practice waves that the player has reached.
    pub(super) fn practice_waves(&self, game: usize) -> Vec<u32> {
        let cabinet = CABINETS[game];
        let reached = self.saves.profile.best(cabinet.id).wave;
        let waves = self.library.inspect(&cabinet.file(cabinet.scene), |graph| {
            let rules = graph
                .linear_iter()
                .flat_map(|node| node.scripts())
                .filter_map(|script| TYPES.as_rules(script));
            rules.flat_map(|rules| rules.practice_waves(graph)).filter(|wave| *wave <= reached).collect()
        });
        waves.unwrap_or_default()
    }
}
