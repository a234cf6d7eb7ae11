//! The files of the `data/` folder, wherever they came from.

use std::{
    collections::BTreeMap,
    io::{Cursor, Read},
    sync::{Arc, LazyLock},
};

use crate::engine::*;

/// For one file, or a whole zip. The shipped data is a few megabytes.
const MAX_BYTES: u64 = 256 << 20;
/// Names the game, in data that holds only one.
pub(crate) const ONLY_GAME: &str = "data/only-game.txt";
pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Read at its first use, so that a file that no game uses costs nothing.
type Content = LazyLock<Result<Vec<u8>>, Box<dyn FnOnce() -> Result<Vec<u8>> + Send>>;

/// The game's data files, keyed as scenes name them: `data/rat_rumble/arena.rgs`.
#[derive(Clone, Default)]
pub struct DataFiles(BTreeMap<String, Arc<Content>>);

/// What file managers and version control leave behind.
pub(crate) fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// In lower case.
pub(crate) fn extension(path: &str) -> String {
    path.rsplit_once('.').unwrap_or_default().1.to_lowercase()
}

impl DataFiles {
    /// Takes each file's path inside the data folder, with its content.
    pub fn from_entries<P: AsRef<str>, B: AsRef<[u8]>>(
        entries: impl IntoIterator<Item = (P, B)>,
    ) -> Self {
        let mut files = Self::default();
        for (path, bytes) in entries {
            let path = path.as_ref().replace('\\', "/");
            if !path.split('/').any(is_clutter) {
                files.insert(&format!("data/{path}"), bytes.as_ref());
            }
        }
        files
    }

    /// Lists a data folder, whatever it is called.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn from_folder(folder: &std::path::Path) -> Result<Self> {
        let registry = folder.join("resources.registry");
        ensure!(
            registry.is_file(),
            "{} is not a data folder: {} is missing",
            folder.display(),
            registry.display()
        );
        let mut files = Self::default();
        for file in walk(folder, usize::MAX) {
            files.insert_from_disk(
                &format!("data/{}", super::io::key(file.strip_prefix(folder)?)),
                file,
            );
        }
        Ok(files)
    }

    /// Reads the zip of the data folder that the web site serves.
    pub fn from_zip(bytes: &[u8]) -> Result<Self> {
        let mut archive = zip::ZipArchive::new(Cursor::new(Arc::<[u8]>::from(bytes)))?;
        let (mut files, mut room) = (Self::default(), MAX_BYTES);
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index)?;
            let (path, size) = (entry.name().replace('\\', "/"), entry.size());
            drop(entry);
            room = room
                .checked_sub(size)
                .context("the data holds more than 256 MiB")?;
            let mut archive = archive.clone();
            let read = move || {
                let mut content = Vec::with_capacity(size as usize);
                archive
                    .by_index(index)?
                    .take(size + 1)
                    .read_to_end(&mut content)?;
                Ok(content)
            };
            if !path.split('/').any(is_clutter) {
                files.0.insert(
                    format!("data/{path}"),
                    Arc::new(Content::new(Box::new(read))),
                );
            }
        }
        Ok(files)
    }

    /// Makes this the data of one game, which then starts with no launcher.
    pub fn keep_only(&mut self, game: &str) {
        self.insert(ONLY_GAME, game.as_bytes());
    }

    pub(crate) fn insert(&mut self, path: &str, bytes: &[u8]) {
        let bytes = bytes.to_vec();
        self.0
            .insert(path.into(), Arc::new(Content::new(Box::new(|| Ok(bytes)))));
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn insert_from_disk(&mut self, path: &str, file: std::path::PathBuf) {
        let read = move || {
            ensure!(
                file.metadata()?.len() <= MAX_BYTES,
                "it is larger than 256 MiB"
            );
            Ok(std::fs::read(file)?)
        };
        self.0
            .insert(path.into(), Arc::new(Content::new(Box::new(read))));
    }

    pub(crate) fn remove(&mut self, path: &str) {
        self.0.remove(path);
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    pub(crate) fn read(&self, path: &str) -> Result<&[u8]> {
        let content: &Content = self.0.get(path).context("the file is missing")?;
        let bytes = content.as_deref().map_err(|error| anyhow!("{error}"))?;
        // A model's raw numbers may begin with any bytes.
        Ok(bytes
            .strip_prefix(BYTE_ORDER_MARK)
            .filter(|_| extension(path) != "bin")
            .unwrap_or(bytes))
    }

    pub(crate) fn get(&self, path: &str) -> Option<&[u8]> {
        self.read(path).ok()
    }

    pub(crate) fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// The paths that begin with `prefix`.
    pub(crate) fn paths_from<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a str> {
        self.0
            .range(prefix.to_owned()..)
            .map(|(path, _)| path.as_str())
            .take_while(move |path| path.starts_with(prefix))
    }
}

/// The files in and below a folder, in order, without the clutter.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) fn walk(
    folder: &std::path::Path,
    depth: usize,
) -> impl Iterator<Item = std::path::PathBuf> {
    let entries = walkdir::WalkDir::new(folder)
        .max_depth(depth)
        .follow_links(true)
        .sort_by_file_name();
    let entries = entries.into_iter().filter_entry(|entry| {
        entry.depth() == 0 || !is_clutter(&entry.file_name().to_string_lossy())
    });
    entries
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .map(walkdir::DirEntry::into_path)
}
