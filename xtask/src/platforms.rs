//! `cargo xtask test --platforms`: the systems and browsers that CI has no time for.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{
    package,
    setup::{self, DESKTOP},
    site,
    sound_server::SoundServer,
};

const SYSTEMS: &str = "wine wine64 unzip bsdutils weston libegl-mesa0";
const BROWSERS: &str =
    "firefox-esr webkit2gtk-driver gstreamer1.0-plugins-good libgles2 dbus-daemon";
const MACOS: &str = "aarch64-apple-darwin";

pub fn run(shell: &Shell) -> Result<()> {
    let lists = [
        setup::BUILD,
        setup::WINDOW,
        setup::SCREEN,
        setup::BROWSER,
        setup::SOUND_SERVER,
        SYSTEMS,
        BROWSERS,
    ];
    setup::packages(shell, &lists)?;
    setup::node(shell)?;
    let _zip = shell.push_env("WINDOWS_ZIP", package::windows(shell)?);
    site::build(shell)?;

    let speakers = SoundServer::start(shell)?;
    let _speakers = shell.push_env("PULSE_SERVER", &speakers.address);
    cmd!(
        shell,
        "cargo test {DESKTOP...} --test executor -- --ignored --test-threads 1 platforms::"
    )
    .run()?;
    let screen = "-screen 0 1600x1000x24";
    cmd!(shell, "xvfb-run --auto-servernum --server-args {screen} dbus-run-session npm --prefix executor-wasm run platforms")
        .env("EXECUTOR", setup::program(shell, "debug", "executor")?)
        .run()?;
    check_for_macos(shell)
}

/// The engine's own sound feed, which the game does not use, builds only with Apple's headers. A copy of
/// the project is checked with that crate's two types in its place.
fn check_for_macos(shell: &Shell) -> Result<()> {
    setup::rust_target(shell, MACOS)?;
    let copy = setup::build_folder(shell)?.join("macos");
    shell.remove_path(&copy)?;
    for file in cmd!(shell, "git ls-files --cached --others --exclude-standard")
        .quiet()
        .read()?
        .lines()
    {
        shell.write_file(copy.join(file), shell.read_binary_file(file)?)?;
    }
    let _copy = shell.push_dir(copy);
    let patch = r#"patch.crates-io.tinyaudio.path="patches/tinyaudio""#;
    Ok(cmd!(
        shell,
        "cargo check --package executor --target {MACOS} --config {patch}"
    )
    .run()?)
}
