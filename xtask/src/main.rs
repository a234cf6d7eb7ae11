//! `cargo xtask`: the project's everyday commands.
//!
//! Each installs what it needs (`setup`), builds, and runs. The short ones are here, and the others have a
//! module each.

mod bench;
mod checks;
mod network;
mod new_game;
mod package;
mod platforms;
mod process;
mod setup;
mod shrink;
mod site;
mod sound_server;

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

use anyhow::{Context, Result};
use clap::Parser;
use xshell::{Shell, cmd};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build and run the game; the arguments go to the executor
    #[command(disable_help_flag = true)]
    Play {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Check the format, lint, and run every test
    Test {
        /// Instead, play under Wine and Weston, and in Firefox and WebKit, and type-check for macOS
        #[arg(long)]
        platforms: bool,
    },
    /// Run the slow tests in the real editor, with mouse and keys
    TestEditor,
    /// Feed damaged saved runs, links, replays, packs and network messages to their readers
    Fuzz {
        #[arg(long, default_value = "60")]
        minutes: u32,
    },
    /// Have bots play over slow and lossy lines, between network namespaces, and print each figure beside its target
    Network(network::Trial),
    /// Open the editor where you left off, or on these files
    Edit { files: Vec<PathBuf> },
    /// Copy the starter game under a new name, and put it in the launcher
    NewGame { name: String },
    /// Build the static site into dist/web, and serve it on this machine
    Web {
        #[arg(long)]
        no_serve: bool,
    },
    /// Write the desktop archive, the web zip, the designer's kit and the example packs into dist
    Package {
        /// Also cross-build the archive and the kit for Windows
        #[arg(long)]
        windows: bool,
    },
    /// Run the benchmarks, and print each beside its target
    Bench {
        /// Only these groups [default: all]
        groups: Vec<bench::Group>,
        /// In the group `editing`, hold the first of these editor programs against the second
        #[arg(long, num_args = 2, value_names = ["NEW", "OLD"])]
        editors: Vec<PathBuf>,
    },
}

fn main() -> ExitCode {
    match run(Task::parse()) {
        Ok(code) => code,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(task: Task) -> Result<ExitCode> {
    let shell = Shell::new()?;
    shell.change_dir(project_root(&shell)?);
    forget_own_package();
    match task {
        Task::Play { arguments } => return play(&shell, &arguments),
        Task::Test { platforms: false } => checks::run(&shell)?,
        Task::Test { platforms: true } => platforms::run(&shell)?,
        Task::TestEditor => checks::editor(&shell)?,
        Task::Fuzz { minutes } => checks::fuzz(&shell, minutes)?,
        Task::Network(trial) => network::run(&shell, &trial)?,
        Task::Edit { files } => edit(&shell, &files)?,
        Task::Web { no_serve: true } => println!("{}", site::build(&shell)?.display()),
        Task::Web { no_serve: false } => serve(&shell)?,
        Task::NewGame { name } => new_game::run(&shell, &name)?,
        Task::Package { windows } => package::run(&shell, windows)?,
        Task::Bench { groups, editors } => bench::run(&shell, &groups, &editors)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn project_root(shell: &Shell) -> Result<PathBuf> {
    let own_folder = shell
        .var("CARGO_MANIFEST_DIR")
        .context("run this as `cargo xtask`")?;
    let root = Path::new(&own_folder).parent();
    Ok(root.context("xtask is not inside the project")?.into())
}

/// Cargo describes this package to us in variables, and the TLS library is compiled again whenever those change.
/// So they must not reach the builds that we start, or each would undo a plain `cargo build`.
fn forget_own_package() {
    for (name, _) in std::env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            // SAFETY: no other thread has been started yet.
            unsafe { std::env::remove_var(&name) };
        }
    }
}

/// Runs the executor in the folder that the command was typed in, and ends as it does.
fn play(shell: &Shell, arguments: &[OsString]) -> Result<ExitCode> {
    setup::packages(shell, &[setup::BUILD, setup::WINDOW])?;
    cmd!(shell, "cargo build --package executor")
        .quiet()
        .run()?;
    let executor = setup::program(shell, "debug", "executor")?;
    let status = Command::new(executor).args(arguments).status()?;
    Ok(match status.code() {
        Some(code) => ExitCode::from(code as u8),
        None => ExitCode::FAILURE,
    })
}

fn edit(shell: &Shell, files: &[PathBuf]) -> Result<()> {
    setup::packages(shell, &[setup::BUILD, setup::WINDOW])?;
    // With the executor built too, the first Play starts at once.
    cmd!(shell, "cargo build --package editor --package executor").run()?;
    let editor = setup::program(shell, "debug", "editor")?;
    cmd!(shell, "{editor} {files...}").run()?;
    Ok(())
}

fn serve(shell: &Shell) -> Result<()> {
    let folder = site::build(shell)?;
    let executor = setup::program(shell, "debug", "executor")?;
    cmd!(shell, "{executor} serve {folder}").quiet().run()?;
    Ok(())
}
