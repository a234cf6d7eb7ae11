//! The arcade in a browser.
//!
//! The page's script (`executor-wasm/site/`) downloads the program and calls `open`. From then on the two sides know
//! each other through two objects: the game asks things of the `Page`, and the page tells the game things through `Running`.

mod backend;
pub mod downloads;
mod network;
mod page;
mod speakers;
mod startup;

use std::{cell::RefCell, rc::Rc, sync::Arc};

use fyrox::event_loop::EventLoop;

pub use self::{
    page::{Page, PageStorage},
    speakers::Mix,
};

use crate::{
    app::{self, Arcade, Launch, Platform},
    assets::DataFiles,
    prelude::*,
    sim::{Playback, Replay, Run},
};

/// The running arcade, for the page's script to reach.
pub struct Running(Rc<RefCell<Arcade>>);

/// An error, with its causes, as the page's script should catch it.
pub fn for_page(error: anyhow::Error) -> wasm_bindgen::JsError {
    wasm_bindgen::JsError::new(&format!("{error:#}"))
}

/// Loads the menus from these files, and starts the game as the page's address asks.
pub async fn open(page: Page, files: DataFiles, registry: &'static Registry) -> Result<Running> {
    let show = startup::begin(page.clone(), registry)?;
    let library = app::load(files, registry).await?;
    let running = Running::new(library, &page)?;
    show(running.0.clone());
    Ok(running)
}

/// Like `open`, for data that is loaded already.
pub fn start(library: Library, page: Page) -> Result<Running> {
    let show = startup::begin(page.clone(), library.registry)?;
    let running = Running::new(library, &page)?;
    show(running.0.clone());
    Ok(running)
}

pub(crate) fn event_loop() -> Result<EventLoop<()>> {
    EventLoop::new().map_err(|error| anyhow!("{error}"))
}

impl Running {
    fn new(library: Library, page: &Page) -> Result<Self> {
        let platform = Platform {
            audio: Box::new(page.speakers()),
            storage: Arc::new(page.storage()),
            network: Box::new(page.clone()),
            is_browser: true,
            prefers_reduced_motion: page.matches("(prefers-reduced-motion: reduce)"),
            is_touch: page.matches("(pointer: coarse)"),
            address: page.address(),
            may_lose_storage: page.may_lose_storage(),
        };
        let launch = Launch {
            url: Some(page.address()),
            ..Launch::default()
        };
        let arcade = Arcade::new(library, platform, launch)?;
        Ok(Self(Rc::new(RefCell::new(arcade))))
    }

    /// The run's state as JSON, with the fields that a window adds.
    pub fn state(&self) -> Result<String> {
        Ok(serde_json::to_string(&self.0.try_borrow()?.report())?)
    }

    /// Plays a replay through, unseen, and gives its last state.
    pub fn verify(&self, replay: &[u8]) -> Result<String> {
        let (mut run, playback) = self.open_replay(replay).context("cannot play the replay")?;
        playback.finish(&mut run)?;
        Ok(serde_json::to_string(&run.state())?)
    }

    fn open_replay(&self, file: &[u8]) -> Result<(Run, Playback)> {
        let library = &self.0.try_borrow()?.services.library;
        Replay::decode(file)?.open(library)
    }

    /// Takes a file that the player has picked or dropped: a pack, a replay, or an exported save.
    pub fn watch(&self, name: &str, bytes: Vec<u8>) {
        self.0.borrow_mut().open_file(name, Ok(bytes));
    }

    /// Takes a text that the player has pasted.
    pub fn open_url(&self, text: &str) {
        self.0.borrow_mut().open_url(text);
    }

    /// Merges in a copy of the saves in another of the browser's databases.
    pub fn take_old_saves(&self, storage: &PageStorage) {
        let mut arcade = self.0.borrow_mut();
        let name = arcade.services.notices.texts.old_saves_name.clone();
        arcade.import_saves(&name, storage);
    }

    /// Tells the player that their URL is on the clipboard.
    pub fn confirm_copy(&self, is_in_portal: bool) {
        let services = &mut self.0.borrow_mut().services;
        services.confirm_copy();
        if is_in_portal {
            services.notices.show(|texts| &texts.link_in_portal, "");
        }
    }

    /// Tells the player that the browser will not promise to keep their saves, and what they can do.
    pub fn advise_export(&self) {
        let notices = &mut self.0.borrow_mut().services.notices;
        notices.show(|texts| &texts.storage_not_lasting, "");
    }

    /// Notes which letter is printed on a key, such as `KeyW`.
    pub fn learn_key(&self, code: &str, printed: &str) {
        self.0.borrow_mut().services.keyboard.learn(code, printed);
    }

    /// The designer's words for the page's own boxes and buttons, as JSON.
    pub fn words(&self) -> String {
        let texts = &self.0.borrow().services.notices.texts;
        let words = serde_json::json!({
            "linkToSelect": texts.link_to_select,
            "pasteLink": texts.paste_link,
            "close": texts.close,
            "oldSavesFound": texts.old_saves_found,
            "oldSavesButton": texts.old_saves_button,
        });
        words.to_string()
    }

    /// Saves now, since a hidden page gets no more frames. A run pauses, or in a room its players are away.
    pub fn suspend(&self) {
        if let Ok(mut arcade) = self.0.try_borrow_mut() {
            arcade.set_hidden(true);
            arcade.save();
        }
    }

    /// The page is in view again.
    pub fn wake(&self) {
        if let Ok(mut arcade) = self.0.try_borrow_mut() {
            arcade.set_hidden(false);
        }
    }
}

/// Rooms.
impl Running {
    /// The text with which `rejoin` comes back to the player's seats. There is none outside a room.
    pub fn rejoin_key(&self) -> Option<String> {
        self.0.try_borrow().ok()?.rejoin_key()
    }

    /// Goes back into the room that the page was in before a reload.
    pub fn rejoin(&self, key: &str) {
        self.0.borrow_mut().rejoin(key);
    }

    /// Has the state and the replay of a room's match kept, once that is confirmed up to this tick.
    pub fn keep_tick(&self, tick: u32) {
        let rooms = &mut self.0.borrow_mut().services.rooms;
        rooms.last_tick = Some(tick.into());
        rooms.kept = None;
    }

    /// That state as JSON, once the tick has come.
    pub fn kept_state(&self) -> Option<String> {
        let arcade = self.0.borrow();
        let (state, _) = arcade.services.rooms.kept.as_ref()?;
        serde_json::to_string(state).ok()
    }

    /// That replay's file, once the tick has come.
    pub fn kept_replay(&self) -> Option<Vec<u8>> {
        let arcade = self.0.borrow();
        let (_, replay) = arcade.services.rooms.kept.as_ref()?;
        Some(replay.clone())
    }
}
