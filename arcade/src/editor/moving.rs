//! Moves files and folders within `data/`, and refuses the moves that would break a game.
//!
//! Scenes link to files by id, so most moves harm nothing. But a model finds its `.bin` and its pictures
//! by their names, and the games find a few files of their own by their paths.

use std::path::Path;

use super::Project;
use crate::{
    app::LAUNCHER_SCENE,
    assets::{
        files::extension,
        io::{beside, key},
        registry::InterfaceType,
    },
    prelude::*,
    sim::Ruleset,
};

const MODELS: [&str; 3] = ["gltf", "glb", "fbx"];
/// The endings of the files that the editor keeps beside another.
const META: &str = ".meta";
const OPTIONS: &str = ".options";

/// One file or folder on its way to another path.
struct Move {
    from: String,
    to: String,
    /// Whether another model needs it where it is, so that only a copy goes.
    is_shared: bool,
}

impl Project {
    /// Moves a file or a folder into another folder. A model takes along all that it needs.
    pub fn move_into(&self, path: &str, folder: &str) -> Result<()> {
        let name = path.rsplit('/').next().unwrap_or(path);
        let to = format!("{folder}/{name}");
        if to == path || folder == path {
            return Ok(());
        }
        ensure!(
            !Path::new(folder).starts_with(path),
            "{path} cannot go into a folder that is inside it"
        );
        self.require_free_to_move(path)?;

        let mut moves = Vec::new();
        for needed in self.needed_by(path) {
            let is_shared = self.models_needing(&needed).any(|model| model != path);
            moves.push(Move {
                to: key(&beside(Path::new(&to), &link_from(path, &needed))),
                is_shared,
                from: needed,
            });
        }
        moves.retain(|step| step.from != step.to && !self.is_there_already(step));
        moves.push(Move {
            from: path.into(),
            to,
            is_shared: false,
        });

        for Move { from, to, .. } in &moves {
            ensure!(
                to.starts_with("data/"),
                "{path} needs {from}, which would end up outside data/; choose a deeper folder"
            );
            ensure!(
                !self.root.join(to).exists(),
                "there is a {to} already; rename that first"
            );
        }
        moves.iter().try_for_each(|step| self.carry_out(step))
    }

    /// Fails, and says why, if a game or a model would no longer find this file or folder at another path.
    pub fn require_free_to_move(&self, path: &str) -> Result<()> {
        let is_within = |file: &str| Path::new(file).starts_with(path);
        if let Some(fixed) = self.fixed_paths().iter().find(|fixed| is_within(fixed)) {
            bail!(
                "the game finds {fixed} by its path, so it must stay as it is; to make a level of your own, choose File, New Level"
            );
        }
        for file in self.library.io.files.paths_from(path) {
            if is_within(file)
                && let Some(model) = self.models_needing(file).find(|model| !is_within(model))
            {
                bail!("{model} finds {file} by its name; move that model, and this goes with it");
            }
        }
        Ok(())
    }

    fn fixed_paths(&self) -> Vec<String> {
        let registry = self.library.registry;
        let mut paths = vec![LAUNCHER_SCENE.to_owned(), "data/shell/icon.png".to_owned()];
        paths.extend(registry.all::<Ruleset>().map(|game| game.scene.to_owned()));
        paths.extend(registry.all::<InterfaceType>().map(|it| it.path.clone()));
        paths
    }

    /// The other files that a model reads. Anything but a model reads none.
    fn needed_by(&self, model: &str) -> Vec<String> {
        let files = &self.library.io.files;
        if !is_model(model) {
            return Vec::new();
        }
        let Ok(alone) = Library::load_from(&[model.into()], files.clone(), self.library.registry)
        else {
            return Vec::new();
        };
        let mut needed: Vec<_> = alone.io.requested.lock().iter().cloned().collect();
        needed.retain(|path| path != model && files.has(path));
        needed.retain(|path| !path.ends_with(META) && !path.ends_with(OPTIONS));
        needed
    }

    /// Loading a model is slow, so only those that mention the first word of the file's name are loaded.
    fn models_needing<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a str> {
        let files = &self.library.io.files;
        let name = path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase();
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_.".contains(letter);
        let plain_start: String = name.chars().take_while(|it| is_plain(*it)).collect();
        let mentions = move |model: &&str| {
            let bytes = files.read_once(model).unwrap_or_default();
            String::from_utf8_lossy(&bytes.to_ascii_lowercase()).contains(&plain_start)
        };

        let may_be_needed = !is_model(path) && !path.ends_with(META) && !path.ends_with(".rgs");
        let models = files
            .paths()
            .filter(move |it| may_be_needed && is_model(it));
        models
            .filter(mentions)
            .filter(move |model| self.needed_by(model).iter().any(|needed| needed == path))
    }

    /// Whether an earlier model's move has left a copy of the file where this one would go.
    fn is_there_already(&self, step: &Move) -> bool {
        let files = &self.library.io.files;
        files.has(&step.to) && files.get(&step.to) == files.get(&step.from)
    }

    fn carry_out(&self, step: &Move) -> Result<()> {
        let cannot_move = || format!("cannot move {}", step.from);
        let folder = self.root.join(&step.to).with_file_name("");
        std::fs::create_dir_all(folder).with_context(cannot_move)?;

        for ending in [OPTIONS, META, ""] {
            let from = self.root.join(format!("{}{ending}", step.from));
            let to = self.root.join(format!("{}{ending}", step.to));
            if !from.exists() {
                continue;
            }
            if !step.is_shared {
                std::fs::rename(from, to).with_context(cannot_move)?;
            } else if ending != META {
                std::fs::copy(from, to).with_context(cannot_move)?;
            }
        }
        Ok(())
    }
}

fn is_model(path: &str) -> bool {
    MODELS.contains(&extension(path).as_str())
}

/// The way from a model's folder to another file, such as `../pictures/fur.png`.
fn link_from(model: &str, file: &str) -> String {
    let mut link = String::new();
    for folder in Path::new(model).ancestors().skip(1) {
        if let Ok(rest) = Path::new(file).strip_prefix(folder) {
            return link + &key(rest);
        }
        link += "../";
    }
    link
}
