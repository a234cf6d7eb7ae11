//! The arcade in a browser. `executor-wasm` hands these functions to the page.

pub use crate::host::web::{Mix, Page, PageStorage, Running, for_page, start};
use crate::{
    DataFiles,
    host::web::downloads::{self, Unpack},
    prelude::*,
};

/// Loads the data from its zip.
pub async fn load(data: &[u8], registry: &'static Registry) -> Result<Library> {
    crate::app::load(DataFiles::from_zip(data)?, registry).await
}

/// Starts the arcade, with the menus loaded and the game that the page's address names.
/// `data` is what all the games share, and `unpack` makes a zip of that, or of a game's own part.
pub async fn open(
    page: Page,
    data: &[u8],
    unpack: Unpack,
    registry: &'static Registry,
) -> Result<Running> {
    let files = downloads::all_files(&page, data, unpack)?;
    crate::host::web::open(page, files, registry).await
}
