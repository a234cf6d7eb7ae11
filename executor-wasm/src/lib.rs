//! What the wasm exports to the page's scripts in `site/`.
//!
//! The page calls [`start`] with the data that it has downloaded, and gets a [`Game`] to pass its events to.
//! The sound thread runs a second copy of this wasm, and uses only [`Mix`]. Each method here hands on to the
//! one in `arcade::web`, which has its docs.
#![cfg(target_arch = "wasm32")]

use std::io::{self, Read};

use arcade::web::{self, Page, PageStorage, Running, for_page};
use lzma_rust2::LzipReader;
use wasm_bindgen::prelude::*;

/// The running arcade.
#[wasm_bindgen]
pub struct Game(Running);

/// Starts the arcade in the page's canvas. `data` is the download of what all the games share.
#[wasm_bindgen]
pub async fn start(page: Page, data: Vec<u8>) -> Result<Game, JsError> {
    match web::open(page, &data, unpack, &game::REGISTRY).await {
        Ok(running) => Ok(Game(running)),
        Err(error) => Err(for_page(error)),
    }
}

/// A download of data is a zip, compressed with lzip.
fn unpack(download: &[u8]) -> io::Result<Vec<u8>> {
    let mut zip = Vec::new();
    LzipReader::new(download).read_to_end(&mut zip)?;
    Ok(zip)
}

#[wasm_bindgen]
impl Game {
    pub fn state(&self) -> Result<String, JsError> {
        self.0.state().map_err(for_page)
    }

    pub fn verify(&self, replay: &[u8]) -> Result<String, JsError> {
        self.0.verify(replay).map_err(for_page)
    }

    pub fn watch(&self, name: &str, file: Vec<u8>) {
        self.0.watch(name, file);
    }

    #[wasm_bindgen(js_name = openLink)]
    pub fn open_url(&self, text: &str) {
        self.0.open_url(text);
    }

    #[wasm_bindgen(js_name = takeOldSaves)]
    pub fn take_old_saves(&self, storage: &PageStorage) {
        self.0.take_old_saves(storage);
    }

    #[wasm_bindgen(js_name = confirmCopy)]
    pub fn confirm_copy(&self, is_in_portal: bool) {
        self.0.confirm_copy(is_in_portal);
    }

    #[wasm_bindgen(js_name = adviseExport)]
    pub fn advise_export(&self) {
        self.0.advise_export();
    }

    #[wasm_bindgen(js_name = learnKey)]
    pub fn learn_key(&self, code: &str, printed: &str) {
        self.0.learn_key(code, printed);
    }

    pub fn words(&self) -> String {
        self.0.words()
    }

    pub fn suspend(&self) {
        self.0.suspend();
    }

    pub fn wake(&self) {
        self.0.wake();
    }

    #[wasm_bindgen(js_name = rejoinKey)]
    pub fn rejoin_key(&self) -> Option<String> {
        self.0.rejoin_key()
    }

    pub fn rejoin(&self, key: &str) {
        self.0.rejoin(key);
    }

    #[wasm_bindgen(js_name = keepTick)]
    pub fn keep_tick(&self, tick: u32) {
        self.0.keep_tick(tick);
    }

    #[wasm_bindgen(js_name = keptState)]
    pub fn kept_state(&self) -> Option<String> {
        self.0.kept_state()
    }

    #[wasm_bindgen(js_name = keptReplay)]
    pub fn kept_replay(&self) -> Option<Vec<u8>> {
        self.0.kept_replay()
    }
}

/// Turns the game's cues into samples, on the sound thread.
#[wasm_bindgen]
pub struct Mix(web::Mix);

#[wasm_bindgen]
impl Mix {
    #[wasm_bindgen(constructor)]
    pub fn new(rate: u32) -> Self {
        Self(web::Mix::new(rate))
    }

    pub fn follow(&mut self, cue: &[u8]) {
        self.0.follow(cue);
    }

    pub fn fill(&mut self, left: &mut [f32], right: &mut [f32]) {
        self.0.fill(left, right);
    }
}
