//! The designer's files as the game reads them, and the level that the editor's tabs stand for.

use std::path::Path;

use arcade::{
    Level,
    editor::{Project, path_text},
    view::*,
};
use fyroxed_base::Editor;

/// The editor's log is silent until the result is dropped.
pub fn open() -> Result<Project> {
    Project::open(Path::new(""), &game::REGISTRY)
}

/// The path of the file in the current tab.
pub fn open_path(editor: &Editor) -> Result<String> {
    let path = editor.scenes.current_scene_entry_ref().path.as_deref();
    let path =
        path.context("this scene is in no file yet; choose File, Save Scene, or File, New Level")?;
    Ok(path_text(path))
}

/// The level in the current tab. For a prefab or a HUD it is a level that uses it, and if possible the
/// one that was opened last.
pub fn open_level(project: &Project, editor: &Editor) -> Result<Level> {
    let path = open_path(editor)?;
    let open_files = editor.scenes.iter().filter_map(|tab| tab.path.as_deref());
    let mut preferred: Vec<_> = open_files.map(path_text).collect();
    preferred.reverse();
    let level = project.level_for(&path, &preferred);
    level.with_context(|| format!("{path} is no level, and no level uses it; open a level first"))
}

/// The name of a level's file, without its folder or its ending.
pub fn short_name(level: &Level) -> &str {
    level.name().rsplit('/').next().unwrap_or_default()
}
