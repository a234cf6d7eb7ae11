//! `cargo xtask test --platforms`: the systems and browsers that CI has no time for.
//!
//! It runs the Windows zip under Wine, the game under Wayland and with sound devices that come and go,
//! and the site in Firefox and WebKit. For macOS it can only check that the code compiles.

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{
    checks::BROWSER_SCREEN,
    package::{self, Programs, System},
    setup::{self, DESKTOP},
    site,
    sound_server::SoundServer,
};

/// Debian's packages for those systems and browsers.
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

    let for_windows = Programs::build(shell, System::Windows)?;
    let site = site::build(shell)?;
    let zip = package::players_archive(shell, &for_windows, &site)?;
    let _zip = shell.push_env("WINDOWS_ZIP", zip);

    let speakers = SoundServer::start(shell)?;
    let _speakers = shell.push_env("PULSE_SERVER", &speakers.address);
    test_systems(shell)?;
    test_browsers(shell)?;
    check_for_macos(shell)
}

/// The tests share the sound server, so they run one at a time.
fn test_systems(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo test {DESKTOP...} --test executor")
        .args(["--", "--ignored", "--test-threads", "1", "platforms::"])
        .run()?;
    Ok(())
}

fn test_browsers(shell: &Shell) -> Result<()> {
    let executor = setup::program(shell, "debug", "executor")?;
    cmd!(
        shell,
        "xvfb-run --auto-servernum --server-args {BROWSER_SCREEN} dbus-run-session"
    )
    .args(["npm", "--prefix", "executor-wasm", "run", "platforms"])
    .env("EXECUTOR", executor)
    .run()?;
    Ok(())
}

/// The engine's own sound feed, which the game does not use, builds only with Apple's headers. So a copy
/// of the project is checked, with a stand-in for that crate.
fn check_for_macos(shell: &Shell) -> Result<()> {
    setup::rust_target(shell, MACOS)?;

    let copy = setup::build_folder(shell)?.join("macos");
    shell.remove_path(&copy)?;
    let files = cmd!(shell, "git ls-files --cached --others --exclude-standard")
        .quiet()
        .read()?;
    for file in files.lines() {
        shell.write_file(copy.join(file), shell.read_binary_file(file)?)?;
    }

    let _in_copy = shell.push_dir(copy);
    let patch = r#"patch.crates-io.tinyaudio.path="patches/tinyaudio""#;
    cmd!(
        shell,
        "cargo check --package executor --target {MACOS} --config {patch}"
    )
    // The C parts of the TLS library need Apple's compiler, and a check links nothing.
    .env("CC_aarch64_apple_darwin", "true")
    .env("AR_aarch64_apple_darwin", "true")
    .run()?;
    Ok(())
}
