//! The designer's kit has no compiler, and is opened by a double click from any working folder.

use std::{path::PathBuf, process::Command};

use fyroxed_base::settings::Settings;

/// The kit's folder, if the editor is in one.
pub fn folder() -> Option<PathBuf> {
    Some(std::env::current_exe().ok()?.with_file_name(""))
        .filter(|folder| folder.join("data").is_dir())
}

fn executor_path() -> PathBuf {
    let name = format!("executor{}", std::env::consts::EXE_SUFFIX);
    std::env::current_exe()
        .unwrap_or_default()
        .with_file_name(name)
}

/// The executor beside the editor, on the data that is being edited.
pub fn executor(arguments: &[&str]) -> Command {
    let mut command = Command::new(executor_path());
    command.args(arguments).args(["--data", "data"]);
    command
}

/// Has Play start the kit's executor in place of cargo.
pub fn play_without_cargo(settings: &mut Settings) {
    settings.build = Default::default();
    settings.build.profiles.truncate(1);
    for profile in &mut settings.build.profiles {
        let play = &mut profile.run_command;
        (play.command, play.args, play.skip_passthrough_marker) =
            (executor_path().display().to_string(), Vec::new(), true);
        // The editor plays only after a build step.
        let mut build = play.clone();
        build.args.push("--version".into());
        (profile.name, profile.build_commands) = ("Kit".into(), vec![build]);
    }
}
