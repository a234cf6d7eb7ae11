//! Tells the example levels, which teach a designer and which players never get, from all other files.
//!
//! An example is `data/GAME/examples/NAME.rgs` together with the folder `NAME` beside it, which holds its
//! own prefabs and pictures. A level that a designer saves into `examples/` has no such folder, and so is
//! a level like any other.

use super::DataFiles;

const FOLDER: &str = "examples/";

/// The part of a path that follows `data/GAME/examples/`.
fn within_examples(path: &str) -> Option<&str> {
    let (_game, rest) = path.strip_prefix("data/")?.split_once('/')?;
    rest.strip_prefix(FOLDER)
}

/// Whether a level's scene is an example.
pub fn is_example(scene: &str, files: &DataFiles) -> bool {
    let Some((stem, _)) = scene.rsplit_once('.') else {
        return false;
    };
    let own_folder = format!("{stem}/");
    let is_in_place = within_examples(stem).is_some_and(|name| !name.contains('/'));
    is_in_place && files.paths_from(&own_folder).next().is_some()
}

/// Whether a file is an example's scene, or is in an example's folder.
#[cfg(not(target_arch = "wasm32"))]
pub fn is_of_an_example(path: &str, files: &DataFiles) -> bool {
    match within_examples(path).and_then(|rest| rest.split_once('/')) {
        Some((_name, inside)) => {
            let folder = &path[..path.len() - inside.len() - 1];
            files.has(&format!("{folder}.rgs"))
        }
        None => is_example(path, files),
    }
}

/// A level's name without the `examples/` before it.
pub fn short_name(name: &str) -> &str {
    name.strip_prefix(FOLDER).unwrap_or(name)
}
