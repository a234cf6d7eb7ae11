//! Installs what is missing, and finds what cargo has built.

use std::{path::PathBuf, process::Command};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use xshell::{Shell, cmd};

/// Debian's packages, by what they are for.
pub const BUILD: &str = "build-essential pkg-config libasound2-dev libudev-dev libxkbcommon-dev libxcb-shape0-dev libxcb-xfixes0-dev";
pub const WINDOW: &str =
    "libgl1 libegl1 libgl1-mesa-dri libglx-mesa0 libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2";
pub const SCREEN: &str = "xvfb xauth xdotool openbox x11-xkb-utils procps";
pub const BROWSER: &str = "chromium unzip";
pub const SOUND_SERVER: &str = "pulseaudio pulseaudio-utils libasound2-plugins";
pub const BAD_LINES: &str = "iproute2 nftables vde-switch vde-wirefilter util-linux mount";

pub const WASM: &str = "wasm32-unknown-unknown";
/// Always built together: a smaller set has other features, and would compile the engine again.
pub const DESKTOP: [&str; 4] = [
    "--package=arcade",
    "--package=game",
    "--package=executor",
    "--package=editor",
];

fn has_program(shell: &Shell, program: &str) -> bool {
    cmd!(shell, "{program} --version")
        .quiet()
        .ignore_status()
        .output()
        .is_ok()
}

/// Installs those of the Debian packages in these lists that are missing.
pub fn packages(shell: &Shell, lists: &[&str]) -> Result<()> {
    let wanted: Vec<&str> = lists.iter().flat_map(|list| list.split(' ')).collect();
    if !has_program(shell, "apt-get") {
        eprintln!(
            "This is not Debian, so nothing is installed for you. If a step fails, install your system's equivalents of: {}",
            wanted.join(" ")
        );
        return Ok(());
    }

    let missing = missing_packages(shell, wanted)?;
    if missing.is_empty() {
        return Ok(());
    }
    let install = [&["install", "--no-install-recommends"], &missing[..]].concat();
    apt_get(shell, &["update"])
        .and_then(|()| apt_get(shell, &install))
        .with_context(|| format!("cannot install these packages: {}", missing.join(" ")))
}

fn missing_packages<'a>(shell: &Shell, mut wanted: Vec<&'a str>) -> Result<Vec<&'a str>> {
    let format = "${db:Status-Status} ${Package}\\n";
    let statuses = cmd!(shell, "dpkg-query --show --showformat {format}")
        .args(&wanted)
        .quiet()
        .ignore_status()
        .ignore_stderr()
        .read()?;
    let installed: Vec<&str> = statuses
        .lines()
        .filter_map(|line| line.strip_prefix("installed "))
        .collect();
    wanted.retain(|name| !installed.contains(name));
    Ok(wanted)
}

fn apt_get(shell: &Shell, arguments: &[&str]) -> Result<()> {
    let is_root = cmd!(shell, "id -u").quiet().read()? == "0";
    let as_root = if is_root { "env" } else { "sudo" };
    let command = cmd!(
        shell,
        "{as_root} DEBIAN_FRONTEND=noninteractive apt-get --yes --quiet {arguments...}"
    );
    // The output goes to stderr, since stdout may be the executor's JSON.
    let status = Command::from(command).stdout(std::io::stderr()).status()?;
    ensure!(status.success(), "apt-get failed");
    Ok(())
}

/// Installs clippy and rustfmt, if either is missing.
pub fn linters(shell: &Shell) -> Result<()> {
    let has = |tool| {
        cmd!(shell, "cargo {tool} --version")
            .quiet()
            .output()
            .is_ok()
    };
    if !has("clippy") || !has("fmt") {
        cmd!(shell, "rustup component add clippy rustfmt").run()?;
    }
    Ok(())
}

/// Node.js, and the page's linters and test driver.
pub fn node(shell: &Shell) -> Result<()> {
    if !has_program(shell, "npm") {
        packages(shell, &["nodejs npm"])?;
    }
    let _site = shell.push_dir("executor-wasm");
    Ok(cmd!(shell, "npm ci --no-audit --no-fund --prefer-offline").run()?)
}

/// What `cargo metadata` says of the workspace.
#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    target_directory: PathBuf,
    build_directory: PathBuf,
}

/// A crate of the workspace, or one that it depends on.
#[derive(Deserialize)]
pub struct Package {
    pub name: String,
    pub version: String,
    pub authors: Vec<String>,
    pub license: Option<String>,
    pub repository: Option<String>,
    pub manifest_path: PathBuf,
}

fn metadata(shell: &Shell, flags: &[&str]) -> Result<Metadata> {
    let command = cmd!(shell, "cargo metadata --format-version 1 {flags...}");
    Ok(serde_json::from_str(&command.quiet().read()?)?)
}

pub fn all_packages(shell: &Shell) -> Result<Vec<Package>> {
    Ok(metadata(shell, &[])?.packages)
}

/// Where cargo puts the finished programs.
pub fn target_folder(shell: &Shell) -> Result<PathBuf> {
    Ok(metadata(shell, &["--no-deps"])?.target_directory)
}

/// Where cargo keeps its intermediate files.
pub fn build_folder(shell: &Shell) -> Result<PathBuf> {
    Ok(metadata(shell, &["--no-deps"])?.build_directory)
}

/// The path of a program that cargo has built in this profile.
pub fn program(shell: &Shell, profile: &str, name: &str) -> Result<PathBuf> {
    Ok(target_folder(shell)?
        .join(profile)
        .join(format!("{name}{}", std::env::consts::EXE_SUFFIX)))
}

/// Installs Rust's standard library for another system, if it is missing.
pub fn rust_target(shell: &Shell, target: &str) -> Result<()> {
    let library = cmd!(shell, "rustc --print target-libdir --target {target}")
        .quiet()
        .read()?;
    if !shell.path_exists(library) {
        cmd!(shell, "rustup target add {target}").run()?;
    }
    Ok(())
}
