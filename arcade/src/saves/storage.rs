//! Where saves are kept: a folder on the desktop, or a browser's storage.

use crate::prelude::*;

/// The folder in which the desktop puts the files that the player exports.
pub const EXPORTS: &str = "replays";

/// Files by name, such as `profile.json` or `history/1f.json`.
pub trait Storage: Send + Sync {
    /// `None` if there is no such file. An error may pass, as when another program holds the file.
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>>;

    /// Whether `read` can answer for this file now. If not, a browser begins to fetch it.
    fn is_ready(&self, _name: &str) -> bool {
        true
    }

    /// Writes the whole file, or leaves it as it was.
    fn write(&self, name: &str, bytes: &[u8]) -> Result<()>;

    /// It is no error if there is no such file.
    fn remove(&self, name: &str) -> Result<()>;

    /// The files in a folder, in any order, by the names that `read` takes. The top folder is `""`.
    fn list(&self, folder: &str) -> Vec<String>;

    /// Clears away the temporary files of writes that were cut off.
    fn tidy(&self) {}

    /// Keeps other windows from writing until the result is dropped, where the host can do that.
    fn lock(&self) -> Option<std::fs::File> {
        None
    }

    /// Hands the player a file, and says where it went.
    fn export(&self, name: &str, bytes: &[u8]) -> Result<String>;
}

/// Puts a suffix before the name's extension.
pub(super) fn with_suffix(name: &str, suffix: &str) -> String {
    match name.rsplit_once('.') {
        Some((stem, extension)) => format!("{stem}{suffix}.{extension}"),
        None => format!("{name}{suffix}"),
    }
}
