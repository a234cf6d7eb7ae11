//! Where a project's saves live.
//!
//! Many games share one computer, and on a portal one origin, so each project has a place of its own. The place is a
//! name, which is a folder on the desktop and a database in a browser. It is made of up to three parts:
//!
//! 1. `rat-rumble-arcade`, which is all of it for the stock arcade;
//! 2. the id in `data/project-id.txt`, which a project's first export writes;
//! 3. the game, if it was exported alone, and then the level, if that was.

use crate::{assets::catalog::short_id, prelude::*};

const STOCK: &str = "rat-rumble-arcade";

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
        if let Some(scene) = &library.only_level {
            let id = library.catalog.id_of(scene).unwrap_or_default();
            name += &format!("+{}", short_id(id));
        }
        Ok(Self(name))
    }

    pub fn name(&self) -> &str {
        &self.0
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
