//! `cargo xtask test`: the quick checks first, and the browser last.

use std::{panic::resume_unwind, thread};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{
    setup::{self, DESKTOP},
    site,
};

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
    side_by_side(
        shell,
        |shell| Ok(cmd!(shell, "nice -n 19 cargo test {DESKTOP...} --lib --quiet").run()?),
        |shell| Ok(cmd!(shell, "cargo test {DESKTOP...} --test executor").run()?),
    )?;

    // Headless Chromium never hides a tab, so the tests run it on a screen of their own.
    let screen = "-screen 0 1600x1000x24";
    Ok(cmd!(
        shell,
        "timeout 30m xvfb-run --auto-servernum --server-args {screen} npm --prefix executor-wasm test"
    )
    .env("EXECUTOR", executor)
    .run()?)
}

/// `cargo xtask test-editor`: too slow for every change.
pub fn editor(shell: &Shell) -> Result<()> {
    setup::packages(shell, &[setup::BUILD, setup::WINDOW, setup::SCREEN])?;
    cmd!(shell, "cargo build {DESKTOP...}").run()?;
    Ok(cmd!(
        shell,
        "cargo test {DESKTOP...} --test executor -- --ignored editor::"
    )
    .run()?)
}

/// `cargo xtask fuzz`: the readers' property test, with fresh seeds for as long as asked.
pub fn fuzz(shell: &Shell, minutes: u32) -> Result<()> {
    setup::packages(shell, &[setup::BUILD])?;
    let test = cmd!(
        shell,
        "cargo test {DESKTOP...} --lib -- --ignored --nocapture fuzz::"
    );
    Ok(test.env("FUZZ_MINUTES", minutes.to_string()).run()?)
}

fn side_by_side(
    shell: &Shell,
    one: fn(&Shell) -> Result<()>,
    other: fn(&Shell) -> Result<()>,
) -> Result<()> {
    let own_shell = shell.clone();
    let one = thread::spawn(move || one(&own_shell));
    other(shell).and(one.join().unwrap_or_else(|panic| resume_unwind(panic)))
}

/// Clippy, as part of an unoptimised build of our own crates. `cargo clippy` cannot use the compiled
/// engine, and takes ten minutes to go through it again.
fn lint(shell: &Shell, profile: &str, targets: &[&str]) -> Result<()> {
    let unoptimised = ["game", "executor", "executor-wasm"]
        .map(|name| format!("--config=profile.{profile}.package.{name}.opt-level=0"));
    let folder = setup::target_folder(shell)?.join("lint");
    Ok(cmd!(
        shell,
        "cargo build --locked --profile {profile} --target-dir {folder} {targets...} {unoptimised...}"
    )
    .env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver")
    .env("CLIPPY_ARGS", "--deny=warnings")
    .run()?)
}

fn lint_and_build_desktop(shell: &Shell) -> Result<()> {
    lint(shell, "dev", &["--package=xtask", "--all-targets"])?;
    lint(shell, "dev", &[&DESKTOP[..], &["--all-targets"]].concat())?;
    Ok(cmd!(shell, "cargo build {DESKTOP...} --all-targets").run()?)
}

fn lint_and_build_web(shell: &Shell) -> Result<()> {
    lint(
        shell,
        "web",
        &[
            "--package=executor-wasm",
            "--lib",
            "--examples",
            "--target=wasm32-unknown-unknown",
        ],
    )?;
    site::runtime(shell).map(drop)
}
