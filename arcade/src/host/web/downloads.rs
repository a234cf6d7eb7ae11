//! The files that a site keeps apart from its common data: the cards' pictures, and a part for each game.
//!
//! They are listed at the start, and taken from the page at their first use. So a link to one game need not wait
//! for the others. `executor/src/export/site.rs` makes the parts, and `site/download.js` decides which come later.

use std::sync::{Arc, OnceLock};

use super::Page;
use crate::{assets::DataFiles, prelude::*};

/// Makes a zip of a downloaded file.
pub type Unpack = fn(&[u8]) -> std::io::Result<Vec<u8>>;

/// The files in one game's folder.
struct Part {
    page: Page,
    folder: String,
    unpack: Unpack,
    files: OnceLock<DataFiles>,
}

impl Part {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let files = match self.files.get() {
            Some(files) => files,
            None => {
                let files = unpacked(&self.page.part(&self.folder)?, self.unpack)?;
                self.files.get_or_init(|| files)
            }
        };
        Ok(files.read_once(path)?.into_owned())
    }
}

/// Every file of the site's data. `common` is the download that every visit needs.
pub fn all_files(page: &Page, common: &[u8], unpack: Unpack) -> Result<DataFiles> {
    let mut files = unpacked(common, unpack)?;
    for path in page.picture_paths() {
        let page = page.clone();
        let key = format!("data/{path}");
        files.insert_unread(&key, Box::new(move || page.picture(&path)));
    }

    for folder in page.part_folders() {
        let paths = awaited_paths(&files, &format!("data/{folder}"));
        let part = Arc::new(Part {
            page: page.clone(),
            folder,
            unpack,
            files: OnceLock::new(),
        });
        for path in paths {
            let part = part.clone();
            files.insert_unread(&path.clone(), Box::new(move || part.read(&path)));
        }
    }
    Ok(files)
}

fn unpacked(download: &[u8], unpack: Unpack) -> Result<DataFiles> {
    const DAMAGED: &str = "the game's data is damaged";
    DataFiles::from_zip(&unpack(download).context(DAMAGED)?).context(DAMAGED)
}

/// The files of a part are those whose `.meta` is in the common data without them.
fn awaited_paths(common: &DataFiles, folder: &str) -> Vec<String> {
    let mut paths = Vec::new();
    for meta in common.paths_from(folder) {
        if let Some(path) = meta.strip_suffix(".meta")
            && !common.has(path)
        {
            paths.push(path.into());
        }
    }
    paths
}
