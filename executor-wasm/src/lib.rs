//! The arcade's exports to the page in `site/`.
#![cfg(target_arch = "wasm32")]

use std::io::Read;

use arcade::web::{self, Page, Running, for_page};
use flate2::read::GzDecoder;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Game(Running);

#[wasm_bindgen]
pub async fn start(page: Page, data: Vec<u8>) -> Result<Game, JsError> {
    let mut zip = Vec::new();
    GzDecoder::new(&data[..])
        .read_to_end(&mut zip)
        .map_err(|error| JsError::new(&format!("The game's data is damaged: {error}.")))?;
    web::open(page, &zip).await.map(Game).map_err(for_page)
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(js_name = loadAll)]
    pub async fn load_all(&self) -> Result<(), JsError> {
        self.0.load_all().await.map_err(for_page)
    }

    pub fn state(&self) -> Result<String, JsError> {
        self.0.state().map_err(for_page)
    }

    pub fn verify(&self, replay: &[u8]) -> Result<String, JsError> {
        self.0.verify(replay).map_err(for_page)
    }

    pub fn watch(&self, name: &str, replay: Vec<u8>) {
        self.0.watch(name, replay);
    }

    pub fn suspend(&self) {
        self.0.suspend();
    }
}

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
