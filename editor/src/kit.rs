//! Lets the editor work in the designer's kit: a folder with the editor, the executor and `data/`.
//!
//! The kit has no compiler, and a double click may start it in any working folder. So the editor finds
//! the data and the executor beside its own program.

use std::{path::PathBuf, process::Command};

/// The kit's folder, if the editor is in one.
pub fn folder() -> Option<PathBuf> {
    let folder = std::env::current_exe().ok()?.with_file_name("");
    if folder.join("data").is_dir() {
        Some(folder)
    } else {
        None
    }
}

/// A command that runs the executor beside the editor, on the data that is being edited.
pub fn executor(arguments: &[&str]) -> Command {
    let name = format!("executor{}", std::env::consts::EXE_SUFFIX);
    let own_path = std::env::current_exe().unwrap_or_default();
    let mut command = Command::new(own_path.with_file_name(name));
    command.args(arguments).args(["--data", "data"]);
    command
}
