//! Lets the editor work in the designer's kit: a folder with the editor, the executor and `data/`.
//!
//! The kit has no compiler, and a double click may start it in any working folder. So the editor finds
//! the data and the executor beside its own program, and its Play button does not call cargo.

use std::{path::PathBuf, process::Command};

use fyroxed_base::settings::Settings;

/// The kit's folder, if the editor is in one.
pub fn folder() -> Option<PathBuf> {
    let folder = std::env::current_exe().ok()?.with_file_name("");
    if folder.join("data").is_dir() {
        Some(folder)
    } else {
        None
    }
}

fn executor_path() -> PathBuf {
    let name = format!("executor{}", std::env::consts::EXE_SUFFIX);
    std::env::current_exe()
        .unwrap_or_default()
        .with_file_name(name)
}

/// A command that runs the executor beside the editor, on the data that is being edited.
pub fn executor(arguments: &[&str]) -> Command {
    let mut command = Command::new(executor_path());
    command.args(arguments).args(["--data", "data"]);
    command
}

/// Makes the Play button start the kit's executor in place of cargo.
pub fn play_without_cargo(settings: &mut Settings) {
    settings.build = Default::default();
    settings.build.profiles.truncate(1);
    for profile in &mut settings.build.profiles {
        let play = &mut profile.run_command;
        play.command = executor_path().display().to_string();
        play.args.clear();
        play.skip_passthrough_marker = true;

        // The editor plays only after a build step, so it is given one that does nothing.
        let mut build = play.clone();
        build.args.push("--version".into());
        profile.build_commands = vec![build];
        profile.name = "Kit".into();
    }
}
