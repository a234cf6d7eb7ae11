//! Where a project's saves live.
//!
//! Many games share one computer, and on a portal one origin, so each project has a place of its own. The place is a
//! name, which is a folder on the desktop and a database in a browser. It is made of up to three parts:
//!
//! 1. `rat-rumble-arcade`, which is all of it for the stock arcade;
//! 2. the id in `data/project-id.txt`, which a project's first export writes;
//! 3. the game, if it was exported alone.

use crate::{
    assets::{DataFiles, catalog::PROJECT_ID},
    prelude::*,
};

const STOCK: &str = "rat-rumble-arcade";
const LONGEST_ID: usize = 40;

/// The name that a project's saves are kept under.
#[derive(Clone, Debug, PartialEq)]
pub struct Place(String);

impl Place {
    pub fn stock() -> Self {
        Self(STOCK.into())
    }

    pub fn of(library: &Library) -> Result<Self> {
        let mut name = STOCK.to_owned();
        if let Some(id) = library.io.files.project_id()? {
            name += &format!("-{id}");
        }
        if let Some(game) = library.only {
            name += &format!("+{game}");
        }
        Ok(Self(name))
    }

    /// The save folder, inside the user's data folder.
    pub fn folder(&self) -> std::path::PathBuf {
        match directories::ProjectDirs::from("", "", &self.0) {
            Some(folders) => folders.data_dir().into(),
            // This user has no home folder.
            None => self.0.replacen(STOCK, "saves", 1).into(),
        }
    }
}

impl Library {
    /// The name of the folder, or of the browser's database, in which players of this data have their saves.
    pub fn save_place(&self) -> Result<String> {
        Ok(Place::of(self)?.0)
    }
}

impl DataFiles {
    /// The first line of `project-id.txt`. The stock arcade has none, nor has a project that was never exported.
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
            id.len() <= LONGEST_ID && id.chars().all(is_allowed),
            "{PROJECT_ID}: its first line must be at most {LONGEST_ID} letters, digits and hyphens; \
            put back the one that your last export had"
        );
        // Some systems' folders know no letter case.
        Ok(Some(id.to_ascii_lowercase()))
    }

    /// Acts as if `project-id.txt` held this text.
    pub fn set_project_id(&mut self, text: &str) {
        self.insert(PROJECT_ID, text.as_bytes());
    }
}
