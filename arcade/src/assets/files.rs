//! The files of the `data/` folder, wherever they came from: a folder, a zip or the program itself.
//!
//! Only the list of them is made at the start. A file is read at its first use, so one that no game
//! uses costs nothing.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    io::{Cursor, Read},
    sync::{Arc, OnceLock},
};

#[cfg(not(target_arch = "wasm32"))]
use super::catalog::PROJECT_ID;
use crate::engine::*;

/// The most that one file, or a whole zip, may hold. The shipped data is a few megabytes.
const MOST_BYTES: u64 = 256 << 20;
#[cfg(not(target_arch = "wasm32"))]
const LONGEST_PROJECT_ID: usize = 40;
/// Names the game, in data that holds only one.
pub(crate) const ONLY_GAME: &str = "data/only-game.txt";
/// Has the path of the level's scene, in data that holds only one level.
pub(crate) const ONLY_LEVEL: &str = "data/only-level.txt";
/// That level's icon.
#[cfg(not(target_arch = "wasm32"))]
pub(crate) const ONLY_ICON: &str = "data/only-icon.png";
pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

type Reader = Box<dyn Fn() -> Result<Vec<u8>> + Send + Sync>;

struct File {
    /// Fetches the content at its first use. It is `None` for a file that is in memory from the start.
    reader: Option<Reader>,
    content: OnceLock<Result<Vec<u8>>>,
}

/// The game's data files, keyed as scenes name them: `data/starter/field.rgs`.
#[derive(Clone, Default)]
pub struct DataFiles(BTreeMap<String, Arc<File>>);

/// Whether a file or folder of this name is something that a file manager or version control has left.
pub(crate) fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name)
}

/// What follows a path's last dot, in lower case.
pub(crate) fn extension(path: &str) -> String {
    let (_, ending) = path.rsplit_once('.').unwrap_or_default();
    ending.to_lowercase()
}

/// The key of a path inside the data folder, unless it is clutter.
fn key_of_entry(path: &str) -> Option<String> {
    let path = path.replace('\\', "/");
    if path.split('/').any(is_clutter) {
        return None;
    }
    Some(format!("data/{path}"))
}

/// How many bytes at a file's start are a text editor's mark of its encoding.
fn mark_length(path: &str, bytes: &[u8]) -> usize {
    // A model's raw numbers may begin with any bytes.
    if bytes.starts_with(BYTE_ORDER_MARK) && extension(path) != "bin" {
        BYTE_ORDER_MARK.len()
    } else {
        0
    }
}

impl DataFiles {
    /// Takes each file's path inside the data folder, with its content.
    pub fn from_entries<P: AsRef<str>, B: AsRef<[u8]>>(
        entries: impl IntoIterator<Item = (P, B)>,
    ) -> Self {
        let mut files = Self::default();
        for (path, bytes) in entries {
            if let Some(key) = key_of_entry(path.as_ref()) {
                files.insert(&key, bytes.as_ref());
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
            let inside = super::io::key(file.strip_prefix(folder)?);
            files.insert_from_disk(&format!("data/{inside}"), file);
        }
        Ok(files)
    }

    /// Lists the zip of the data folder that an export has.
    pub fn from_zip(bytes: &[u8]) -> Result<Self> {
        let mut archive = zip::ZipArchive::new(Cursor::new(Arc::<[u8]>::from(bytes)))?;
        let mut files = Self::default();
        let mut total: u64 = 0;
        for index in 0..archive.len() {
            let entry = archive.by_index_raw(index)?;
            let key = key_of_entry(entry.name());
            let size = entry.size();
            drop(entry);
            total = total.saturating_add(size);
            Self::check_total(total)?;

            let archive = archive.clone();
            let reader = move || {
                let mut content = Vec::with_capacity(size as usize);
                let mut archive = archive.clone();
                // One byte more reaches the end, which is where the zip's own checksum is tested.
                let mut entry = archive.by_index(index)?.take(size + 1);
                entry.read_to_end(&mut content)?;
                Ok(content)
            };
            if let Some(key) = key {
                files.insert_unread(&key, Box::new(reader));
            }
        }
        Ok(files)
    }

    /// Refuses more bytes of data than an export can hold.
    pub fn check_total(bytes: u64) -> Result<()> {
        ensure!(
            bytes <= MOST_BYTES,
            "the data holds more than 256 MiB, which is the limit for an export"
        );
        Ok(())
    }

    /// Makes this the data of one game, which then starts with no launcher.
    pub fn keep_only(&mut self, game: &str) {
        self.insert(ONLY_GAME, game.as_bytes());
    }

    /// The first line of `project-id.txt`. The stock arcade has none, nor has a project that was never exported.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn project_id(&self) -> Result<Option<String>> {
        if !self.has(PROJECT_ID) {
            return Ok(None);
        }
        let bytes = self.read(PROJECT_ID).context(PROJECT_ID)?;
        let text = String::from_utf8_lossy(bytes);
        let id = text.trim().lines().next().unwrap_or_default().trim();
        if id.is_empty() {
            return Ok(None);
        }

        let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || letter == '-';
        ensure!(
            id.len() <= LONGEST_PROJECT_ID && id.chars().all(is_allowed),
            "{PROJECT_ID}: its first line must be at most {LONGEST_PROJECT_ID} letters, digits and hyphens, in UTF-8; \
            put back the one that your last export had"
        );
        // Some systems' folders know no letter case.
        Ok(Some(id.to_ascii_lowercase()))
    }

    /// Acts as if `project-id.txt` held this text.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn set_project_id(&mut self, text: &str) {
        self.insert(PROJECT_ID, text.as_bytes());
    }

    /// Adds a file, or replaces the one with this path. The path begins with `data/`.
    pub fn insert(&mut self, path: &str, bytes: &[u8]) {
        let file = File {
            reader: None,
            content: OnceLock::from(Ok(bytes.to_vec())),
        };
        self.0.insert(path.into(), Arc::new(file));
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub(crate) fn insert_from_disk(&mut self, path: &str, file: std::path::PathBuf) {
        let reader = move || {
            let size = file.metadata()?.len();
            ensure!(size <= MOST_BYTES, super::faults::TOO_LARGE);
            Ok(std::fs::read(&file)?)
        };
        self.insert_unread(path, Box::new(reader));
    }

    /// Adds a file that is read at its first use.
    pub(crate) fn insert_unread(&mut self, path: &str, reader: Reader) {
        let file = File {
            reader: Some(reader),
            content: OnceLock::new(),
        };
        self.0.insert(path.into(), Arc::new(file));
    }

    /// Takes a file out.
    #[cfg(feature = "testing")]
    pub fn remove(&mut self, path: &str) {
        self.0.remove(path);
    }

    /// Whether there is a file with this path.
    pub fn has(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    /// A file's content. It stays in memory, so every later read gives the same.
    pub fn read(&self, path: &str) -> Result<&[u8]> {
        let file = self.file(path)?;
        let content = file.content.get_or_init(|| match &file.reader {
            Some(reader) => reader(),
            None => Ok(Vec::new()),
        });
        let bytes = content.as_deref().map_err(|error| anyhow!("{error}"))?;
        Ok(&bytes[mark_length(path, bytes)..])
    }

    /// Reads a file without keeping it in memory, for a quick look at one that may never be loaded.
    pub(crate) fn read_once(&self, path: &str) -> Result<Cow<'_, [u8]>> {
        let file = self.file(path)?;
        if let Some(reader) = &file.reader
            && file.content.get().is_none()
        {
            let mut bytes = reader()?;
            bytes.drain(..mark_length(path, &bytes));
            return Ok(bytes.into());
        }
        self.read(path).map(Cow::from)
    }

    /// Like `read`, but `None` for a file that is missing or unreadable.
    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.read(path).ok()
    }

    /// Every file's path, in order.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// The paths that begin with `prefix`.
    pub(crate) fn paths_from<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a str> {
        self.0
            .range(prefix.to_owned()..)
            .map(|(path, _)| path.as_str())
            .take_while(move |path| path.starts_with(prefix))
    }

    fn file(&self, path: &str) -> Result<&File> {
        Ok(self.0.get(path).context("the file is missing")?)
    }
}

/// The files in and below a folder, in order, without the clutter.
#[cfg(not(target_arch = "wasm32"))]
pub fn walk(folder: &std::path::Path, depth: usize) -> impl Iterator<Item = std::path::PathBuf> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        entry.depth() == 0 || !is_clutter(&entry.file_name().to_string_lossy())
    };
    walkdir::WalkDir::new(folder)
        .max_depth(depth)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_wanted)
        .flatten()
        .filter(|entry| entry.file_type().is_file())
        .map(walkdir::DirEntry::into_path)
}
