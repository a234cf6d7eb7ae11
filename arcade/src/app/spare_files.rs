//! Files that the program brings along, for data that lacks them.
//!
//! `migration/` adds them to the registry. They are laid under the data as it is opened.

use crate::{assets::DataFiles, prelude::*};

/// A zip of such files, laid out as a data folder is.
pub struct SpareFiles {
    pub zip: &'static [u8],
}

/// Adds each file that the data lacks. The designer's own always comes first.
pub fn with_missing(mut files: DataFiles, registry: &Registry) -> Result<DataFiles> {
    for zipped in registry.all::<SpareFiles>() {
        let spares = DataFiles::from_zip(zipped.zip)?;
        for path in spares.paths() {
            if !files.has(path) {
                files.insert(path, spares.read(path)?);
            }
        }
    }
    Ok(files)
}
