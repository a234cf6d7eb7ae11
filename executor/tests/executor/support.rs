//! Paths, and running the executor.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Output},
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::TempDir;

/// Read at run time, since clones share their compiled tests.
pub fn checkout() -> PathBuf {
    PathBuf::from(std::env::var_os("CARGO_MANIFEST_DIR").unwrap())
        .parent()
        .unwrap()
        .into()
}

pub fn executor_path() -> PathBuf {
    std::env::var_os("CARGO_BIN_EXE_executor")
        .map_or_else(|| env!("CARGO_BIN_EXE_executor").into(), PathBuf::from)
}

/// A folder with spaces and accents in its name, and a copy of `data/` inside.
pub fn workplace() -> TempDir {
    let folder = tempfile::Builder::new()
        .prefix("dossier été ")
        .tempdir()
        .unwrap();
    assert!(
        Command::new("cp")
            .arg("-r")
            .arg(checkout().join("data"))
            .arg(folder.path())
            .status()
            .unwrap()
            .success()
    );
    folder
}

pub fn executor(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(executor_path());
    command
        .current_dir(folder)
        .args(arguments.split_whitespace())
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command
}

pub fn succeeds(folder: &Path, arguments: &str) -> String {
    let Output {
        status,
        stdout,
        stderr,
    } = executor(folder, arguments).output().unwrap();
    assert!(
        status.success(),
        "{arguments}: {}",
        String::from_utf8_lossy(&stderr)
    );
    String::from_utf8(stdout).unwrap()
}

pub fn state(folder: &Path, arguments: &str) -> Value {
    serde_json::from_str(&succeeds(folder, arguments)).unwrap()
}

/// Changes the first field of this name in a scene's text, to a value like `f32:1.5`.
pub fn set_field(file: &Path, field: &str, value: &str) {
    let text = fs::read_to_string(file).unwrap();
    let line = text
        .lines()
        .find(|line| line.trim().starts_with(&format!("{field}[Value<")))
        .unwrap();
    fs::write(
        file,
        text.replacen(line, &format!("{field}[Value<{value}>Flags<u8:1>]{{}}"), 1),
    )
    .unwrap();
}

/// Waits for a condition, never for a time, so that a slow machine passes too.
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
