//! `cargo xtask test`: the quick checks first, and the browser last.

use std::{panic::resume_unwind, thread};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{setup, site};

pub fn run(shell: &Shell) -> Result<()> {
    setup::packages(shell, &[setup::BUILD, setup::WINDOW, setup::SCREEN, setup::BROWSER])?;
    setup::wasm_target(shell)?;
    setup::node(shell)?;
    setup::linters(shell)?;

    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "npm --prefix executor-wasm run lint").run()?;

    // Each build has long stretches on one core, and their profiles lock different folders.
    let web_shell = shell.clone();
    let web = thread::spawn(move || lint_and_build_web(&web_shell));
    let desktop = lint_and_build_desktop(shell);
    desktop.and(web.join().unwrap_or_else(|panic| resume_unwind(panic)))?;

    let executor = setup::program(shell, "debug", "executor")?;
    cmd!(shell, "{executor} check --data data").run()?;
    cmd!(shell, "cargo test --package game --package executor").run()?;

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
    cmd!(shell, "cargo build --package editor --package executor").run()?;
    Ok(cmd!(shell, "cargo test --package game --package executor --test executor -- --ignored").run()?)
}

fn lint_and_build_desktop(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo clippy --workspace --all-targets --locked -- -D warnings").run()?;
    Ok(cmd!(shell, "cargo build --package game --package executor --package editor --all-targets").run()?)
}

fn lint_and_build_web(shell: &Shell) -> Result<()> {
    cmd!(
        shell,
        "cargo clippy --package executor-wasm --lib --examples --target wasm32-unknown-unknown --profile web -- -D warnings"
    )
    .run()?;
    site::build(shell).map(drop)
}
