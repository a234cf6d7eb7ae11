//! Paths, and running the executor.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::TempDir;

/// The project's folder. It is read at run time, since checkouts may share their compiled tests.
pub fn checkout() -> PathBuf {
    let package = PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap());
    package.parent().unwrap().into()
}

pub fn executor_path() -> PathBuf {
    match std::env::var_os("CARGO_BIN_EXE_executor") {
        Some(path) => path.into(),
        None => env!("CARGO_BIN_EXE_executor").into(),
    }
}

/// Runs a command to its end, which must be a success.
#[track_caller]
pub fn run(command: &mut Command) {
    let status = command.status().unwrap();
    assert!(status.success(), "{command:?}");
}

/// A folder with spaces and accents in its name, and a copy of `data/` inside.
pub fn workplace() -> TempDir {
    let folder = TempDir::with_prefix("dossier été ").unwrap();
    let data = checkout().join("data");
    run(Command::new("cp").arg("-r").arg(data).arg(folder.path()));
    folder
}

/// A command that runs the executor in `folder`, with no screen.
pub fn executor(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(executor_path());
    command
        .current_dir(folder)
        .args(arguments.split_whitespace())
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command
}

/// Runs the executor, which must succeed, and returns what it printed.
pub fn succeeds(folder: &Path, arguments: &str) -> String {
    let output = executor(folder, arguments).output().unwrap();
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{arguments}: {complaints}");
    String::from_utf8(output.stdout).unwrap()
}

/// Runs the executor, and returns the JSON that it printed.
pub fn state(folder: &Path, arguments: &str) -> Value {
    serde_json::from_str(&succeeds(folder, arguments)).unwrap()
}

/// Changes the first field of this name in a scene's text, to a value like `f32:1.5`.
pub fn set_field(file: &Path, field: &str, value: &str) {
    let text = fs::read_to_string(file).unwrap();
    let start = format!("{field}[Value<");
    let old_line = text
        .lines()
        .find(|line| line.trim().starts_with(&start))
        .unwrap();
    let new_line = format!("{field}[Value<{value}>Flags<u8:1>]{{}}");
    fs::write(file, text.replacen(old_line, &new_line, 1)).unwrap();
}

/// Looks again and again until it finds something. Tests wait like this, never for a set time, so that
/// a slow machine passes too.
#[track_caller]
pub fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Like [`eventually`], for a condition that finds nothing.
#[track_caller]
pub fn wait_until(mut holds: impl FnMut() -> bool) {
    eventually(|| holds().then_some(()));
}
