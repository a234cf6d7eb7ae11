//! `cargo xtask test`, and the two longer tests that are run on their own.
//!
//! The quick checks come first, so that a slip fails soon: formatting, then lints and builds, the data,
//! the Rust tests, and last the tests in a browser.

use std::{
    panic::resume_unwind,
    path::{Path, PathBuf},
    thread,
};

use anyhow::Result;
use xshell::{Cmd, Shell, cmd};

use crate::{
    setup::{self, DESKTOP},
    site,
};

/// Xvfb's arguments for the screen that browsers are tested on.
pub const BROWSER_SCREEN: &str = "-screen 0 1600x1000x24";

pub fn run(shell: &Shell) -> Result<()> {
    setup::packages(
        shell,
        &[setup::BUILD, setup::WINDOW, setup::SCREEN, setup::BROWSER],
    )?;
    setup::rust_target(shell, setup::WASM)?;
    setup::node(shell)?;
    setup::linters(shell)?;

    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "npm --prefix executor-wasm run lint").run()?;

    // Each build has long stretches on one core, and their profiles lock different folders.
    side_by_side(shell, lint_and_build_web, lint_and_build_desktop)?;

    let executor = setup::program(shell, "debug", "executor")?;
    cmd!(shell, "{executor} check --data data").run()?;
    site::export(shell, &executor)?;
    // The window tests mostly wait, so the game's tests take the time that they leave.
    side_by_side(shell, test_game, test_executor)?;

    test_in_browser(shell, &executor)
}

fn test_game(shell: &Shell) -> Result<()> {
    cmd!(
        shell,
        "nice -n 19 cargo test {DESKTOP...} --test suite --quiet"
    )
    .run()?;
    cmd!(shell, "nice -n 19 cargo test {DESKTOP...} --doc --quiet").run()?;
    cmd!(shell, "nice -n 19 cargo test --package xtask --quiet").run()?;
    Ok(())
}

fn test_executor(shell: &Shell) -> Result<()> {
    cmd!(
        shell,
        "cargo test {DESKTOP...} --bin executor --test executor"
    )
    .run()?;
    Ok(())
}

/// Headless Chromium never hides a tab, so the tests run the ordinary one, on a screen of their own.
fn test_in_browser(shell: &Shell, executor: &Path) -> Result<()> {
    cmd!(
        shell,
        "timeout 30m xvfb-run --auto-servernum --server-args {BROWSER_SCREEN}"
    )
    .args(["npm", "--prefix", "executor-wasm", "test"])
    .env("EXECUTOR", executor)
    .run()?;
    Ok(())
}

/// `cargo xtask test-editor`: the tests in the real editor that are too slow to run for every change.
pub fn editor(shell: &Shell) -> Result<()> {
    setup::packages(shell, &[setup::BUILD, setup::WINDOW, setup::SCREEN])?;
    cmd!(shell, "cargo build {DESKTOP...}").run()?;
    cmd!(
        shell,
        "cargo test {DESKTOP...} --test executor -- --ignored editor::"
    )
    .run()?;
    Ok(())
}

/// `cargo xtask fuzz`: the readers' property test, with fresh seeds for as long as asked.
pub fn fuzz(shell: &Shell, minutes: u32) -> Result<()> {
    setup::packages(shell, &[setup::BUILD])?;
    cmd!(
        shell,
        "cargo test {DESKTOP...} --test suite -- --ignored --nocapture --test-threads 16 fuzz::"
    )
    .env("FUZZ_MINUTES", minutes.to_string())
    .run()?;
    Ok(())
}

type Job = fn(&Shell) -> Result<()>;

/// Runs two jobs at once, and waits for both even if one fails.
fn side_by_side(shell: &Shell, one: Job, other: Job) -> Result<()> {
    let own_shell = shell.clone();
    let thread = thread::spawn(move || one(&own_shell));
    let other_outcome = other(shell);

    match thread.join() {
        Ok(outcome) => other_outcome.and(outcome),
        Err(panic) => resume_unwind(panic),
    }
}

/// Runs Clippy as part of an unoptimised build of our own crates. `cargo clippy` cannot use the compiled
/// engine, and takes ten minutes to go through it again. `wrapper` is the variable that tells cargo to use Clippy.
fn lint(shell: &Shell, build: Cmd, profile: &str, wrapper: &str) -> Result<()> {
    let unoptimised = ["arcade", "game", "executor", "executor-wasm"]
        .map(|name| format!("--config=profile.{profile}.package.{name}.opt-level=0"));
    build
        .args(unoptimised)
        .env("CARGO_BUILD_BUILD_DIR", setup::build_folder(shell)?)
        .env(wrapper, "clippy-driver")
        .env("CLIPPY_ARGS", "--deny=warnings")
        .run()?;
    Ok(())
}

/// The programs go to a folder of their own, and the compiled engine is found where it already is.
fn lint_folder(shell: &Shell) -> Result<PathBuf> {
    Ok(setup::target_folder(shell)?.join("lint"))
}

fn lint_desktop(shell: &Shell, targets: &[&str]) -> Result<()> {
    let folder = lint_folder(shell)?;
    let build = cmd!(
        shell,
        "cargo build --locked --target-dir {folder} {targets...}"
    );
    lint(shell, build, "dev", "RUSTC_WORKSPACE_WRAPPER")
}

fn lint_and_build_desktop(shell: &Shell) -> Result<()> {
    lint_desktop(shell, &["--package=xtask", "--all-targets"])?;

    let mut desktop_targets = DESKTOP.to_vec();
    desktop_targets.push("--all-targets");
    lint_desktop(shell, &desktop_targets)?;

    cmd!(shell, "cargo build {desktop_targets...}").run()?;
    Ok(())
}

fn lint_and_build_web(shell: &Shell) -> Result<()> {
    site::runtime(shell)?;

    // Our crates are no members of the web's workspace, so Clippy gets every crate that is yet to be compiled.
    // That is why the engine had to come first.
    let build = site::cargo_build(shell, &lint_folder(shell)?)?;
    let build = build.args(["--lib", "--examples"]);
    lint(shell, build, "web", "RUSTC_WRAPPER")
}
