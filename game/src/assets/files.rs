//! A snapshot of the `data/` folder in memory, wherever it came from.

use std::{
    collections::BTreeMap,
    io::{Cursor, Read},
    sync::Arc,
};

use crate::engine::*;

/// The shipped data is a few megabytes.
const MAX_TOTAL_BYTES: u64 = 256 << 20;
pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The game's data files, keyed as scenes name them: `data/rat_rumble/arena.rgs`.
#[derive(Clone, Default)]
pub struct DataFiles(BTreeMap<String, Arc<[u8]>>);

impl DataFiles {
    /// Takes each file's path inside the data folder, with its content.
    pub fn from_entries<P: AsRef<str>, B: AsRef<[u8]>>(entries: impl IntoIterator<Item = (P, B)>) -> Self {
        let mut files = Self::default();
        for (path, bytes) in entries {
            files.insert(&format!("data/{}", path.as_ref().replace('\\', "/")), bytes.as_ref());
        }
        files
    }

    /// Reads a data folder, whatever it is called.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn from_folder(folder: &std::path::Path) -> Result<Self> {
        let registry = folder.join("resources.registry");
        ensure!(
            registry.is_file(),
            "{} is not a data folder: {} is missing",
            folder.display(),
            registry.display()
        );
        let mut entries = Vec::new();
        let mut total = 0;
        for entry in walkdir::WalkDir::new(folder).follow_links(true) {
            let entry = entry?;
            if entry.file_type().is_file() {
                total += entry.metadata()?.len();
                ensure!(total <= MAX_TOTAL_BYTES, "{} holds more than 256 MiB", folder.display());
                let path = entry.path();
                let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
                entries.push((path.strip_prefix(folder)?.to_string_lossy().into_owned(), bytes));
            }
        }
        Ok(Self::from_entries(entries))
    }

    /// Reads the zip of the data folder that the web site serves.
    pub fn from_zip(bytes: &[u8]) -> Result<Self> {
        let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
        let mut entries = Vec::new();
        let mut room = MAX_TOTAL_BYTES;
        for index in 0..archive.len() {
            let file = archive.by_index(index)?;
            let name = file.name().to_owned();
            let mut content = Vec::new();
            room -= file.take(room).read_to_end(&mut content)? as u64;
            ensure!(room > 0, "the data holds more than 256 MiB");
            entries.push((name, content));
        }
        Ok(Self::from_entries(entries))
    }

    pub(crate) fn insert(&mut self, path: &str, bytes: &[u8]) {
        let bytes = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes);
        self.0.insert(path.to_owned(), bytes.into());
    }

    #[cfg(test)]
    pub(crate) fn remove(&mut self, path: &str) {
        self.0.remove(path);
    }

    pub(crate) fn get(&self, path: &str) -> Option<&[u8]> {
        self.0.get(path).map(|bytes| &**bytes)
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}
