//! The shell's own full-screen pages, and what fills them.

use strum::IntoEnumIterator;
use strum_macros::{AsRefStr, EnumIter, EnumString};

use super::{Arcade, Poster};
use crate::{
    catalogue::CABINETS,
    data::{library::Library, types::TYPES},
    input::Device,
    prelude::*,
    saves::{Setting, replay_name},
    ui::{Action, Screen, filled},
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
    kind: &'static str,
    title: String,
}

pub struct Pages {
    screens: Vec<Screen>,
    pub open: Vec<Page>,
    posters: Vec<Poster>,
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

    pub(super) fn dress_page(&mut self, page: Page) {
        let mut screens = std::mem::take(&mut self.pages.screens);
        let screen = &mut screens[page as usize];
        screen.show("Desktop", !self.is_browser);
        screen.show("Browser", self.is_browser);
        match page {
            Page::Launcher => self.dress_launcher(screen),
            Page::Options => self.dress_options(screen),
            Page::Controls => self.dress_controls(screen),
            Page::Replays => self.dress_replays(screen),
            Page::Practice => {
                let waves = self.practice_waves(self.pages.game);
                screen.rows("Wave", waves.len());
                waves.iter().enumerate().for_each(|(row, wave)| screen.set(&format!("wave#{row}"), wave));
            }
        }
        screen.update_with_focus(
            &self.frame,
            &[Action::Continue, Action::Play, Action::Watch, Action::BindKey],
        );
        self.pages.screens = screens;
    }

    fn dress_launcher(&self, screen: &mut Screen) {
        screen.rows("Game", CABINETS.len());
        for (row, (cabinet, poster)) in CABINETS.iter().zip(&self.pages.posters).enumerate() {
            let (best, help) = (self.saves.profile.best(cabinet.id), self.bindings_of(row).help());
            let saved = self.saves.shelf.current_of(cabinet.id).filter(|_| !self.launch.is_custom());
            let figures = [
                ("score", best.score.to_string()),
                ("wave", best.wave.to_string()),
                ("time", clock_time(best.seconds)),
            ];
            for (key, text) in [
                ("title", poster.title.to_string()),
                ("blurb", poster.blurb.to_string()),
                (
                    "controls",
                    filled(&poster.controls, |key| {
                        help.iter().find(|(known, _)| known == key).map(|(_, value)| value)
                    }),
                ),
                (
                    "best",
                    filled(&poster.best, |key| {
                        figures.iter().find(|(known, _)| *known == key).map(|(_, value)| value)
                    }),
                ),
                ("wave", saved.map_or(0, |saved| saved.wave).to_string()),
            ] {
                screen.set(&format!("{key}#{row}"), text);
            }
            for (name, is_shown) in [
                ("Best", best.score > 0),
                ("NoBest", best.score == 0),
                ("Slowed", best.slowed),
                ("Continue", saved.is_some()),
                ("Practice", !self.practice_waves(row).is_empty()),
            ] {
                screen.show(&format!("{name}#{row}"), is_shown);
            }
            screen.picture(&format!("Picture#{row}"), &poster.picture);
            screen.paint(&format!("Title#{row}"), *poster.accent);
        }
    }

    fn dress_options(&self, screen: &mut Screen) {
        let switches = Setting::iter().map(|setting| (setting.as_ref().to_owned(), self.is_on(setting)));
        for (name, is_on) in switches.chain([("mute".into(), self.saves.profile.muted)]) {
            screen.show(&format!("{name} on"), is_on);
            screen.show(&format!("{name} off"), !is_on);
        }
        Setting::iter()
            .for_each(|setting| screen.set(setting.as_ref(), self.saves.profile.options.percent(setting)));
    }

    fn dress_controls(&self, screen: &mut Screen) {
        screen.rows("Game", CABINETS.len());
        for (row, poster) in self.pages.posters.iter().enumerate() {
            screen.set(&format!("title#{row}"), &*poster.title);
            screen.choose(&format!("Game#{row}"), row == self.pages.game);
        }
        let bindings = self.bindings_of(self.pages.game);
        screen.rows("Binding", bindings.named().count());
        let mut clashing = Vec::new();
        for (row, binding) in bindings.named().enumerate() {
            screen.set(&format!("name#{row}"), binding.name);
            for (device, key, mark) in
                [(Device::Keyboard, "key", "KeyConflict"), (Device::Pad, "pad", "PadConflict")]
            {
                let is_awaited = self.pages.awaited == Some((row, device));
                let has_conflict = bindings.has_conflict(binding, device);
                screen.set(
                    &format!("{key}#{row}"),
                    if is_awaited { "...".into() } else { bindings.label(binding, device) },
                );
                screen.show(&format!("{mark}#{row}"), has_conflict);
                clashing.extend(has_conflict.then_some(binding.name));
            }
        }
        clashing.dedup();
        screen.set("conflicts", clashing.join(", "));
        let awaited = self.pages.awaited.map(|(_, device)| device);
        screen.show("Conflicts", !clashing.is_empty() && awaited.is_none());
        screen.show("AwaitKey", awaited == Some(Device::Keyboard));
        screen.show("AwaitPad", awaited == Some(Device::Pad));
    }

    fn dress_replays(&self, screen: &mut Screen) {
        screen.rows("Replay", self.pages.replays.len());
        screen.show("Empty", self.pages.replays.is_empty());
        for (row, listed) in self.pages.replays.iter().enumerate() {
            screen.set(&format!("title#{row}"), &listed.title);
            ["Last", "Best", "File"]
                .iter()
                .for_each(|kind| screen.show(&format!("{kind}#{row}"), *kind == listed.kind));
            screen.show(&format!("Save#{row}"), listed.kind != "File");
        }
    }
}
