//! The objects that the page's script supplies: `site/page.js`, `socket.js`, `speakers.js` and `storage.js`.

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::{
    audio::{AudioOutput, Cue},
    prelude::*,
    saves::Storage,
};

#[wasm_bindgen]
extern "C" {
    /// The page around the game, which has its canvas, address, speakers and storage.
    #[derive(Clone)]
    pub type Page;
    #[wasm_bindgen(method, getter)]
    pub(super) fn canvas(this: &Page) -> HtmlCanvasElement;
    #[wasm_bindgen(method, getter)]
    pub(super) fn speakers(this: &Page) -> PageAudio;
    #[wasm_bindgen(method, getter)]
    pub(super) fn storage(this: &Page) -> PageStorage;
    #[wasm_bindgen(method)]
    pub(super) fn address(this: &Page) -> String;
    #[wasm_bindgen(method, js_name = setAddress)]
    pub(super) fn set_address(this: &Page, query: &str);
    #[wasm_bindgen(method, js_name = followPlay)]
    pub(super) fn follow_play(this: &Page, is_resting: bool, is_in_menu: bool);
    #[wasm_bindgen(method, js_name = connectedSlots)]
    pub(super) fn connected_slots(this: &Page) -> Vec<u32>;
    #[wasm_bindgen(method, js_name = takeSwappedSlots)]
    pub(super) fn take_swapped_slots(this: &Page) -> Vec<u32>;
    #[wasm_bindgen(method)]
    pub(super) fn connect(this: &Page, address: &str) -> PageSocket;
    #[wasm_bindgen(method)]
    pub(super) fn copy(this: &Page, text: &str);
    #[wasm_bindgen(method, js_name = askForPaste)]
    pub(super) fn ask_for_paste(this: &Page);
    #[wasm_bindgen(method)]
    pub(super) fn matches(this: &Page, media_query: &str) -> bool;
    #[wasm_bindgen(method, js_name = mayLoseStorage)]
    pub(super) fn may_lose_storage(this: &Page) -> bool;
    #[wasm_bindgen(method, js_name = isStandardPad)]
    pub(super) fn is_standard_pad(this: &Page, name: &str) -> bool;
    #[wasm_bindgen(method, js_name = fitCanvas)]
    pub(super) fn fit_canvas(this: &Page) -> Vec<f32>;
    #[wasm_bindgen(method, js_name = countFrame)]
    pub(super) fn count_frame(this: &Page);
    #[wasm_bindgen(method, js_name = isFullScreen)]
    pub(super) fn is_full_screen(this: &Page) -> bool;
    #[wasm_bindgen(method, js_name = setFullScreen)]
    pub(super) fn set_full_screen(this: &Page, is_wanted: bool);
    #[wasm_bindgen(method, js_name = pickFile)]
    pub(super) fn pick_file(this: &Page);
    #[wasm_bindgen(method, js_name = picturePaths)]
    pub(super) fn picture_paths(this: &Page) -> Vec<String>;
    #[wasm_bindgen(method, catch, js_name = picture)]
    fn js_picture(this: &Page, path: &str) -> Result<Vec<u8>, Thrown>;
    #[wasm_bindgen(method, js_name = partFolders)]
    pub(super) fn part_folders(this: &Page) -> Vec<String>;
    #[wasm_bindgen(method, catch, js_name = part)]
    fn js_part(this: &Page, folder: &str) -> Result<Vec<u8>, Thrown>;
    #[wasm_bindgen(method, js_name = openLauncher)]
    pub(super) fn open_launcher(this: &Page);
    #[wasm_bindgen(method, js_name = showFailure)]
    pub(super) fn show_failure(this: &Page, message: &str);

    pub(super) type PageSocket;
    #[wasm_bindgen(method)]
    pub(super) fn send(this: &PageSocket, message: &[u8]);
    #[wasm_bindgen(method)]
    pub(super) fn receive(this: &PageSocket) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter)]
    pub(super) fn ending(this: &PageSocket) -> Option<String>;
    #[wasm_bindgen(method)]
    pub(super) fn close(this: &PageSocket);

    pub(super) type PageAudio;
    #[wasm_bindgen(method, catch, js_name = open)]
    fn js_open(this: &PageAudio) -> Result<(), Thrown>;
    #[wasm_bindgen(method, getter, js_name = isOpen)]
    fn js_is_open(this: &PageAudio) -> bool;
    #[wasm_bindgen(method, js_name = send)]
    fn js_send(this: &PageAudio, cue: Vec<u8>);

    /// The saves in one of the browser's databases.
    pub type PageStorage;
    #[wasm_bindgen(method, catch, js_name = read)]
    fn js_read(this: &PageStorage, name: &str) -> Result<Option<Vec<u8>>, Thrown>;
    #[wasm_bindgen(method, js_name = isReady)]
    fn js_is_ready(this: &PageStorage, name: &str) -> bool;
    #[wasm_bindgen(method, catch, js_name = write)]
    fn js_write(this: &PageStorage, name: &str, bytes: &[u8]) -> Result<(), Thrown>;
    #[wasm_bindgen(method, catch, js_name = remove)]
    fn js_remove(this: &PageStorage, name: &str) -> Result<(), Thrown>;
    #[wasm_bindgen(method, js_name = list)]
    fn js_list(this: &PageStorage, folder: &str) -> Vec<String>;
    #[wasm_bindgen(method, js_name = takeFailure)]
    pub(super) fn take_failure(this: &PageStorage) -> Option<String>;
    #[wasm_bindgen(method)]
    fn download(this: &PageStorage, name: &str, bytes: &[u8]);

    type Thrown;
    #[wasm_bindgen(method, getter)]
    fn message(this: &Thrown) -> Option<String>;
}

/// What a script has thrown, in words that fit into one of our sentences.
fn cause(thrown: Thrown) -> anyhow::Error {
    let message = thrown.message().unwrap_or_default();
    anyhow!("{}", message.trim_end_matches('.'))
}

/// Either of these waits for its download, if that has not come yet.
impl Page {
    pub(super) fn picture(&self, path: &str) -> Result<Vec<u8>> {
        self.js_picture(path).map_err(cause)
    }

    pub(super) fn part(&self, folder: &str) -> Result<Vec<u8>> {
        self.js_part(folder).map_err(cause)
    }
}

/// The page passes each cue on to a `Mix`.
impl AudioOutput for PageAudio {
    fn open(&mut self) -> Result<()> {
        self.js_open()
            .map_err(|thrown| anyhow!("the browser offers none ({})", cause(thrown)))
    }

    fn is_open(&self) -> bool {
        self.js_is_open()
    }

    fn send(&mut self, cue: Cue) {
        if let Ok(bytes) = postcard::to_extend(&cue, Vec::new()) {
            self.js_send(bytes);
        }
    }
}

/// A write that the page accepts is the page's to finish: it tries again until it is stored, and `take_failure` tells of trouble.
impl Storage for PageStorage {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        self.js_read(name).map_err(cause)
    }

    fn is_ready(&self, name: &str) -> bool {
        self.js_is_ready(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        self.js_write(name, bytes).map_err(cause)
    }

    fn remove(&self, name: &str) -> Result<()> {
        self.js_remove(name).map_err(cause)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.js_list(folder)
    }

    fn export(&self, name: &str, bytes: &[u8]) -> Result<String> {
        self.download(name, bytes);
        Ok(name.into())
    }
}
