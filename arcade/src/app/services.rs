//! What every part of the app works with: the data, the saves, sound, notices and the window.
//!
//! The host describes itself once, as a `Platform`. From then on the app never calls it. Whatever only
//! the host can do is pushed as a `Request`, and the host takes those after each frame.

use std::{path::PathBuf, sync::Arc};

#[cfg(not(target_arch = "wasm32"))]
use super::room::kept_keys;
use super::{
    LAUNCHER_SCENE,
    launcher_script::Launcher,
    loading,
    logic_view::inspector::InspectorState,
    notices::{Notice, Notices},
    packs::Packs,
    room::{Network, Offline, Rooms},
    scripts::ScriptRunner,
};
use crate::{
    audio::{AudioOutput, Jukebox},
    input::{Bindings, Controller, KeySet, Keyboard, Occupant, PadId, Seating},
    kit::{Exhibit, Feedback, GameDefinition, Poster, View},
    prelude::*,
    render::Quality,
    saves::{Saves, Setting, Storage},
    sim::{Level, Seat},
    ui::Viewport,
};

/// What differs between the desktop, a browser and a test.
pub struct Platform {
    pub audio: Box<dyn AudioOutput>,
    pub storage: Arc<dyn Storage>,
    pub network: Box<dyn Network>,
    pub is_browser: bool,
    pub prefers_reduced_motion: bool,
    /// Whether fingers are the usual way to point, as on a phone.
    pub is_touch: bool,
    /// Where the page is.
    pub address: String,
    /// Whether the browser may clear the saves as it closes.
    pub may_lose_storage: bool,
}

impl Platform {
    pub fn desktop(audio: Box<dyn AudioOutput>, storage: Arc<dyn Storage>) -> Self {
        Self {
            audio,
            storage,
            network: Box::new(Offline),
            is_browser: false,
            prefers_reduced_motion: false,
            is_touch: false,
            address: String::new(),
            may_lose_storage: false,
        }
    }
}

/// Something that only the host can do.
#[derive(Debug, PartialEq)]
pub enum Request {
    Quit,
    FullScreen(bool),
    Rumble {
        /// With `None`, every pad.
        pad: Option<PadId>,
        strength: f32,
        seconds: f32,
    },
    /// Asks the player for a replay, an exported save or a pack.
    PickFile,
    /// Fills in `Packs::nearby`.
    FindPacks,
    /// Takes this file as if it had been dropped on the window.
    OpenFile(PathBuf),
    /// Puts this on the clipboard. The host calls `Services::confirm_copy` once it is there.
    Copy(String),
    /// Passes the clipboard's text to `Arcade::open_url`. A browser may have to ask the player for it.
    Paste,
    /// Sets what follows the path in a page's address, such as `?game=starter`, so that a reload comes back there.
    Address(String),
    /// The launcher opens. It needs the games that were left out to start sooner, and an update may come in.
    Launcher,
}

pub struct Services {
    pub library: Library,
    /// The launcher's scene.
    pub backdrop: Scene,
    /// That scene's script, with the arcade's own words.
    pub launcher: Launcher,
    pub saves: Saves,
    pub packs: Packs,
    pub rooms: Rooms,
    pub jukebox: Jukebox,
    pub feedback: Feedback,
    pub notices: Notices,
    pub scripts: ScriptRunner,
    pub viewport: Viewport,
    pub keyboard: Keyboard,
    /// Who is playing the run on screen. It lasts through restarts.
    pub seating: Seating,
    pub requests: Vec<Request>,
    pub is_full_screen: bool,
    /// The quality that the picture is being drawn at.
    pub quality: Quality,
    pub has_focus: bool,
    /// Whether the mouse has moved lately, and no key has been pressed since.
    pub is_pointing: bool,
    pub address: String,
    /// It lasts from run to run, so that it stays open through a designer's saves.
    pub inspector: InspectorState,
    /// What to tell the player once the host has copied their text.
    copied_notice: Option<Notice>,
    prefers_reduced_motion: bool,
}

impl Services {
    pub fn new(library: Library, packs: Packs, platform: Platform) -> Result<Self> {
        let backdrop = library.scene(LAUNCHER_SCENE)?;
        let launcher = launcher_in(&backdrop);
        let mut notices = Notices::default();
        notices.texts = launcher.notice.clone();
        if platform.may_lose_storage {
            notices.show(|texts| &texts.storage_may_not_last, "");
        }
        let saves = Saves::open(platform.storage.clone());
        #[cfg_attr(target_arch = "wasm32", expect(unused_mut))]
        let mut rooms = Rooms::new(platform.network);
        #[cfg(not(target_arch = "wasm32"))]
        {
            rooms.last_room = kept_keys::last_room(&*platform.storage, saves.calendar.now());
        }

        // A browser grants full screen only in answer to a click or a key.
        let mut requests = Vec::new();
        if saves.profile.options.is_on(Setting::FullScreen) && !platform.is_browser {
            requests.push(Request::FullScreen(true));
        }

        Ok(Self {
            scripts: ScriptRunner::new(library.registry)?,
            library,
            backdrop,
            launcher,
            saves,
            packs,
            rooms,
            jukebox: Jukebox::new(platform.audio),
            feedback: Feedback::default(),
            notices,
            viewport: Viewport {
                is_browser: platform.is_browser,
                is_touch: platform.is_touch,
                ..Viewport::new(1280.0, 720.0)
            },
            requests,
            keyboard: Keyboard::default(),
            seating: Seating::default(),
            is_full_screen: false,
            quality: Quality::default(),
            address: platform.address,
            inspector: InspectorState::Absent,
            copied_notice: None,
            has_focus: true,
            is_pointing: false,
            prefers_reduced_motion: platform.prefers_reduced_motion,
        })
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn reload(&mut self, library: Library) -> Result<()> {
        self.backdrop = library.scene(LAUNCHER_SCENE)?;
        self.launcher = launcher_in(&self.backdrop);
        self.notices.texts = self.launcher.notice.clone();
        self.library = library;
        Ok(())
    }

    /// A game that ships alone needs a launcher only to choose between its levels.
    pub fn has_no_launcher(&self) -> bool {
        loading::has_one_level(&self.library)
    }

    /// The address of the game's site, or else nothing. The designer's comes first, since a portal's frame
    /// has one that leads nowhere.
    pub fn site(&self) -> &str {
        match self.launcher.site.trim() {
            "" => self.address.trim(),
            site => site,
        }
    }

    /// Takes up the sounds of a game's scene, or with `None` the launcher's alone.
    pub fn load_sounds(&mut self, game: Option<&Graph>) {
        let own_click = game.and_then(|graph| graph.only::<Poster>()?.click.get(graph));
        let click = own_click.or(self.launcher.click.get(&self.backdrop.graph));
        self.jukebox.load(game, click);
    }

    /// Asks the host to put `text` on the clipboard. The notice is shown only if it does.
    pub fn copy(&mut self, text: String, notice: Notice) {
        self.copied_notice = Some(notice);
        self.requests.push(Request::Copy(text));
    }

    pub fn confirm_copy(&mut self) {
        if let Some(notice) = self.copied_notice.take() {
            self.notices.show(notice, "");
        }
    }

    /// Tells the player where a file has gone: to this `place` on the desktop, or as a download.
    pub fn report_export(&mut self, place: &str) {
        let notice: Notice = if self.viewport.is_browser {
            |texts| &texts.replay_downloaded
        } else {
            |texts| &texts.replay_saved
        };
        self.notices.show_about(notice, place, "");
    }

    /// All that there is to find in a level. One that cannot be loaded has nothing.
    pub fn exhibits(&self, level: &Level) -> Vec<Exhibit> {
        let Ok(library) = level.library(&self.library) else {
            return Vec::new();
        };
        let exhibits = library.inspect(&level.scene, |graph| {
            match self.library.registry.find::<dyn View>(graph) {
                Some(view) => view.exhibits(graph),
                None => Vec::new(),
            }
        });
        exhibits.unwrap_or_default()
    }

    /// A game's bindings for someone who plays alone, with their changes.
    pub fn bindings(&self, game: &GameDefinition) -> Bindings {
        self.bindings_of(game, KeySet::default())
    }

    /// The same for any seat, or for half of the keyboard.
    pub fn bindings_of(&self, game: &GameDefinition, set: KeySet) -> Bindings {
        let stored_name = set.stored_name(game.rules.id);
        let rebinds = self.saves.profile.controls.get(&stored_name);
        Bindings {
            defaults: game.bindings,
            rebinds: rebinds.cloned().unwrap_or_default(),
            keyboard: self.keyboard.clone(),
            half: set.half(),
        }
    }

    /// Whether a setting is on, counting the window's real state and the system's own preference.
    pub fn is_on(&self, setting: Setting) -> bool {
        let options = &self.saves.profile.options;
        match setting {
            Setting::FullScreen => self.is_full_screen,
            Setting::ReducedFlashing if options.chosen(setting).is_none() => {
                self.prefers_reduced_motion
            }
            _ => options.is_on(setting),
        }
    }

    /// Passes the player's options on to all that follows them.
    pub fn before_frame(&mut self, dt: f32, is_paused: bool) {
        let options = &self.saves.profile.options;
        self.viewport.zoom = options.share(Setting::UiScale);

        self.feedback.shake = options.share(Setting::Shake);
        self.feedback.reduces_flashing = self.is_on(Setting::ReducedFlashing);
        self.feedback.pass_time(dt);

        let music = options.share(Setting::Music);
        let effects = options.share(Setting::Effects);
        self.jukebox.is_muted = self.saves.profile.muted;
        self.jukebox.set_levels(music, effects, is_paused);
    }

    /// Passes on the sound and the rumble that the frame has asked for.
    pub fn after_frame(&mut self, dt: f32) {
        self.jukebox.update(dt);
        let rumbles = std::mem::take(&mut self.feedback.rumbles);
        if !self.is_on(Setting::Rumble) {
            return;
        }
        for (seat, rumble) in Seat::all().zip(rumbles) {
            let Some(rumble) = rumble else {
                continue;
            };
            let pad = match self.seating.of(seat) {
                Some(Occupant::Person(Controller::Pad(pad))) => Some(pad),
                Some(Occupant::Alone) => None,
                // Someone who watches a replay feels its first seat.
                None if seat == Seat::FIRST && self.seating.taken().is_empty() => None,
                _ => continue,
            };
            self.requests.push(Request::Rumble {
                pad,
                strength: *rumble.strength,
                seconds: *rumble.seconds,
            });
        }
    }
}

fn launcher_in(backdrop: &Scene) -> Launcher {
    let launcher = backdrop.graph.only::<Launcher>();
    launcher.cloned().unwrap_or_default()
}
