//! The arcade in a browser. `executor-wasm` hands these functions to the page.

pub use crate::host::web::{Mix, Page, PageStorage, Running, for_page, start};
use crate::{DataFiles, prelude::*};

/// Loads the data from its zip.
pub async fn load(data: &[u8], registry: &'static Registry) -> Result<Library> {
    crate::app::load(unzip(data)?, registry).await
}

/// Starts the arcade, with the menus loaded and the game that the page's address names.
pub async fn open(page: Page, data: &[u8], registry: &'static Registry) -> Result<Running> {
    crate::host::web::open(page, unzip(data)?, registry).await
}

fn unzip(data: &[u8]) -> Result<DataFiles> {
    DataFiles::from_zip(data).context("the game's data is damaged")
}
