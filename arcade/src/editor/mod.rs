//! What the editor calls: to show scenes and interfaces as the game does, and to look after the files.
//!
//! A [`Project`] reads the data as the game would. `new_level.rs` and `moving.rs` change its files, and
//! `ids.rs` keeps each of them to one id of its own.

mod ids;
mod moving;
mod new_level;

use std::path::{Path, PathBuf};

use fyrox::core::log::Log;

pub use self::{ids::settle_ids, new_level::Origin};
use crate::{
    app::loading,
    assets::DataFiles,
    prelude::*,
    sim::{Level, Ruleset},
};
pub use crate::{
    assets::{NodeNames, io::key as path_text},
    host::watch::on_change,
    plugin::add_widgets,
    render::ViewportPass,
    ui::preview as preview_interface,
};

/// The files in a project's `data/`, as they were when it was opened. Its paths begin with `data/`.
///
/// Loading silences the engine's log until the project is dropped, so the editor keeps none for long.
pub struct Project {
    /// It has loaded no pictures or sounds.
    pub library: Library,
    /// The folder that `data/` is in.
    root: PathBuf,
    _log: LogSwitches,
}

/// Puts the engine's log back as it was, as it is dropped.
struct LogSwitches {
    info: bool,
    warning: bool,
    error: bool,
}

impl Drop for LogSwitches {
    fn drop(&mut self) {
        Log::set_log_info(self.info);
        Log::set_log_warning(self.warning);
        Log::set_log_error(self.error);
    }
}

impl Project {
    /// `root` is the folder that `data/` is in.
    pub fn open(root: &Path, registry: &'static Registry) -> Result<Self> {
        let log = LogSwitches {
            info: Log::is_logging_info(),
            warning: Log::is_logging_warning(),
            error: Log::is_logging_error(),
        };
        let files = DataFiles::from_folder(&root.join("data"))?;
        Ok(Self {
            library: Library::without_pictures(files, registry)?,
            root: root.into(),
            _log: log,
        })
    }

    /// The games that players are offered, each as its own level.
    pub fn games(&self) -> Vec<Level> {
        let games = self.library.registry.all::<Ruleset>();
        let offered = games.filter(|game| game.is_offered(&self.library));
        offered.map(Level::first).collect()
    }

    /// The level that a file is, or one that uses it. Of several, it is the one that comes earliest among
    /// the `preferred` paths, or else the first.
    pub fn level_for(&self, path: &str, preferred: &[String]) -> Option<Level> {
        let levels = Level::all_using(&self.library, path);
        let rank = |level: &Level| preferred.iter().position(|path| *path == level.scene);
        levels
            .into_iter()
            .min_by_key(|level| rank(level).unwrap_or(usize::MAX))
    }

    /// What a level's card calls it.
    pub fn title(&self, level: &Level) -> String {
        loading::poster(&self.library, level).title.to_string()
    }

    /// Writes a file, and the folders that it is in.
    fn write(&self, path: &str, bytes: &[u8]) -> Result<()> {
        let file = self.root.join(path);
        let cannot_write = || format!("cannot write {path}");
        std::fs::create_dir_all(file.with_file_name("")).with_context(cannot_write)?;
        std::fs::write(file, bytes).with_context(cannot_write)
    }
}
