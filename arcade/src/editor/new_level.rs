//! Makes a new level, from a game's own scene or from another of its levels.
//!
//! A level's own files are in the folder of its name, beside it. The new level gets copies of those, with
//! new ids, so that changing either level leaves the other as it is.

use std::collections::BTreeMap;

use super::{Project, ids::meta_text};
use crate::{
    assets::{audit::can_link, text_scan, tuning},
    kit::{EmptyLevel, Poster},
    prelude::*,
    sim::Level,
};

const LONGEST_NAME: usize = 40;
/// Windows keeps these for its devices, as it does each of the last two followed by a digit.
const DEVICE_NAMES: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];

/// What a new level can start from.
#[derive(Clone)]
pub struct Origin {
    /// The level that is copied.
    pub level: Level,
    /// Its title. It is `None` for the game's own scene, which is cut down to an empty level.
    pub title: Option<String>,
}

impl Project {
    /// What a new level of this level's game can start from. The empty level is first.
    pub fn origins(&self, game: &Level) -> Vec<Origin> {
        let mut origins = Vec::new();
        for level in Level::all(&self.library, game.game) {
            let title = level.stored_id().map(|_| self.title(&level));
            origins.push(Origin { level, title });
        }
        origins
    }

    /// Writes a level with this title into its game's folder, and gives its path.
    pub fn new_level(&self, title: &str, origin: &Origin) -> Result<String> {
        let stem = origin.level.game.file(&file_name_for(title)?);
        let path = format!("{stem}.rgs");
        for taken in [&path, &stem] {
            ensure!(
                !self.root.join(taken).exists(),
                "there is a {taken} already; choose another name"
            );
        }

        // The level is the last to be written, so that nothing finds it without its files.
        let mut copies = self.own_files(&origin.level, &stem)?;
        copies.push(CopiedFile {
            path: path.clone(),
            bytes: self.retitled(origin, title.trim())?,
            old_id: self.library.catalog.id_of(&origin.level.scene),
        });
        let old_ids = copies.iter().filter_map(|copy| copy.old_id);
        let new_ids: BTreeMap<_, _> = old_ids.map(|old| (old, Uuid::new_v4())).collect();
        for copy in &copies {
            if let Some(old_id) = copy.old_id {
                let meta = meta_text(new_ids[&old_id]);
                self.write(&format!("{}.meta", copy.path), meta.as_bytes())?;
            }
            self.write(&copy.path, &copy.relinked(&new_ids)?)?;
        }
        Ok(path)
    }

    /// Copies of the files in a level's own folder, for the folder `to`.
    fn own_files(&self, level: &Level, to: &str) -> Result<Vec<CopiedFile>> {
        let files = &self.library.io.files;
        let folder = format!("{}/", level.scene.trim_end_matches(".rgs"));
        let mut copies = Vec::new();
        for path in files.paths_from(&folder) {
            if !path.ends_with(".meta") {
                copies.push(CopiedFile {
                    path: format!("{to}/{}", &path[folder.len()..]),
                    bytes: files.read(path).context(path.to_owned())?.into(),
                    old_id: self.library.catalog.id_of(path),
                });
            }
        }
        Ok(copies)
    }

    /// The file of the origin's scene, under a new title.
    fn retitled(&self, origin: &Origin, title: &str) -> Result<Vec<u8>> {
        let registry = self.library.registry;
        origin.level.check(&self.library)?;
        let mut scene = self.library.scene(&origin.level.scene)?;

        let mut sets: &[&str] = &[];
        let mut empty_levels = registry.all::<EmptyLevel>();
        if origin.title.is_none()
            && let Some(empty) = empty_levels.find(|it| it.game == origin.level.game.id)
        {
            sets = empty.sets;
        }
        for node in scene.graph.linear_iter_mut() {
            let name = node.name_owned();
            for script in node.scripts_mut() {
                for set in sets {
                    tuning::assign(registry, &name, script, set)?;
                }
                if let Some(poster) = script.cast_mut::<Poster>() {
                    poster.title.set_value_and_mark_modified(title.into());
                    // The game's own blurb tells of what an empty level lacks.
                    if origin.title.is_none() {
                        poster.blurb.set_value_and_mark_modified(String::new());
                    }
                }
            }
        }

        let mut visitor = Visitor::new();
        scene.save("Scene", &mut visitor)?;
        Ok(visitor.save_ascii_to_string().into())
    }
}

/// A file of the new level.
struct CopiedFile {
    path: String,
    bytes: Vec<u8>,
    /// The id of the file that it is a copy of. Files such as a model's `.bin` have none.
    old_id: Option<Uuid>,
}

impl CopiedFile {
    /// Its content, with each link to a copied file leading to the copy.
    fn relinked(&self, new_ids: &BTreeMap<Uuid, Uuid>) -> Result<Vec<u8>> {
        if !can_link(&self.path) {
            return Ok(self.bytes.clone());
        }
        let mut text = text_scan::text_of(&self.bytes)?.into_owned();
        for (old, new) in new_ids {
            text = text.replace(&old.to_string(), &new.to_string());
        }
        Ok(text.into())
    }
}

/// A title's words in lower case, joined by hyphens.
fn file_name_for(title: &str) -> Result<String> {
    let lower_case = title.to_lowercase().replace(['\'', '’'], "");
    let words = lower_case.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let name = words.join("-");

    ensure!(!name.is_empty(), "type a name for the level");
    ensure!(
        name.chars().count() <= LONGEST_NAME,
        "the name has more than {LONGEST_NAME} letters; choose a shorter one"
    );
    ensure!(
        !DEVICE_NAMES.contains(&name.trim_end_matches(char::is_numeric)),
        "Windows allows no file to be called `{name}`; choose another name"
    );
    Ok(name)
}
