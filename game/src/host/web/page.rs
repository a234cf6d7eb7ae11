//! The objects that the page's script supplies: `site/page.js`, `speakers.js` and `storage.js`.

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::{
    audio::{AudioOutput, Placing, Usage},
    prelude::*,
    saves::Storage,
};

#[wasm_bindgen]
extern "C" {
    pub type Page;
    #[wasm_bindgen(method, getter)]
    pub(super) fn canvas(this: &Page) -> HtmlCanvasElement;
    #[wasm_bindgen(method, getter)]
    pub(super) fn speakers(this: &Page) -> PageAudio;
    #[wasm_bindgen(method, getter)]
    pub(super) fn storage(this: &Page) -> PageStorage;
    #[wasm_bindgen(method)]
    pub(super) fn parameter(this: &Page, name: &str) -> Option<String>;
    #[wasm_bindgen(method, js_name = prefersReducedMotion)]
    pub(super) fn prefers_reduced_motion(this: &Page) -> bool;
    #[wasm_bindgen(method, js_name = fitCanvas)]
    pub(super) fn fit_canvas(this: &Page) -> Vec<f32>;
    #[wasm_bindgen(method, js_name = countFrame)]
    pub(super) fn count_frame(this: &Page);
    #[wasm_bindgen(method, js_name = isFullScreen)]
    pub(super) fn is_full_screen(this: &Page) -> bool;
    #[wasm_bindgen(method, js_name = setFullScreen)]
    pub(super) fn set_full_screen(this: &Page, is_wanted: bool);
    #[wasm_bindgen(method, js_name = pickReplay)]
    pub(super) fn pick_replay(this: &Page);
    #[wasm_bindgen(method, js_name = showFailure)]
    pub(super) fn show_failure(this: &Page, message: &str);

    pub(super) type PageAudio;
    #[wasm_bindgen(method, catch, js_name = open)]
    fn js_open(this: &PageAudio) -> Result<(), Thrown>;
    #[wasm_bindgen(method, getter, js_name = isOpen)]
    fn js_is_open(this: &PageAudio) -> bool;
    #[wasm_bindgen(method, js_name = load)]
    fn js_load(this: &PageAudio, sound: usize, samples: &[f32], is_music: bool, is_looped: bool) -> bool;
    #[wasm_bindgen(method, js_name = place)]
    fn js_place(this: &PageAudio, sound: usize, gain: f32, pan: f32, pitch: f32);
    #[wasm_bindgen(method, js_name = play)]
    fn js_play(this: &PageAudio, sound: usize);
    #[wasm_bindgen(method, js_name = stop)]
    fn js_stop(this: &PageAudio, sound: usize);
    #[wasm_bindgen(method, js_name = unloadAll)]
    fn js_unload_all(this: &PageAudio);
    #[wasm_bindgen(method, js_name = setGains)]
    fn js_set_gains(this: &PageAudio, music: f32, effects: f32);
    #[wasm_bindgen(method, js_name = setPaused)]
    fn js_set_paused(this: &PageAudio, is_paused: bool);

    pub(super) type PageStorage;
    #[wasm_bindgen(method, catch, js_name = read)]
    fn js_read(this: &PageStorage, name: &str) -> Result<Option<Vec<u8>>, Thrown>;
    #[wasm_bindgen(method, catch, js_name = write)]
    fn js_write(this: &PageStorage, name: &str, bytes: &[u8]) -> Result<(), Thrown>;
    #[wasm_bindgen(method)]
    fn download(this: &PageStorage, name: &str, bytes: &[u8]);

    type Thrown;
    #[wasm_bindgen(method, getter)]
    fn message(this: &Thrown) -> Option<String>;
}

fn cause(thrown: &Thrown) -> String {
    thrown.message().unwrap_or_default().trim_end_matches('.').into()
}

/// The browser mixes on its own audio thread, so a slow frame never leaves a gap in the sound.
impl AudioOutput for PageAudio {
    fn open(&mut self) -> Result<()> {
        self.js_open().map_err(|thrown| anyhow!("the browser offers none ({})", cause(&thrown)))
    }
    fn is_open(&self) -> bool {
        self.js_is_open()
    }
    fn load(&mut self, sound: usize, samples: &mut Vec<f32>, usage: Usage) -> bool {
        self.js_load(sound, samples, usage.is_music, usage.is_looped)
    }
    fn place(&mut self, sound: usize, Placing { gain, pan, pitch }: Placing) {
        self.js_place(sound, gain, pan, pitch);
    }
    fn play(&mut self, sound: usize) {
        self.js_play(sound);
    }
    fn stop(&mut self, sound: usize) {
        self.js_stop(sound);
    }
    fn unload_all(&mut self) {
        self.js_unload_all();
    }
    fn set_gains(&mut self, music: f32, effects: f32) {
        self.js_set_gains(music, effects);
    }
    fn set_paused(&mut self, is_paused: bool) {
        self.js_set_paused(is_paused);
    }
}

impl Storage for PageStorage {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        self.js_read(name).map_err(|thrown| anyhow!("{}", cause(&thrown)))
    }
    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.js_write(name, bytes).map_err(|thrown| anyhow!("{}", cause(&thrown)))
    }
    fn export(&self, name: &str, bytes: &[u8]) -> Result<String> {
        self.download(name, bytes);
        Ok(name.into())
    }
}
