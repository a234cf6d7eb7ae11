//! Installs what is missing, and finds what cargo has built.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

/// Debian's packages, by what they are for.
pub const BUILD: &str = "build-essential pkg-config libasound2-dev libudev-dev libxkbcommon-dev libxcb-shape0-dev libxcb-xfixes0-dev";
pub const WINDOW: &str =
    "libgl1 libegl1 libgl1-mesa-dri libglx-mesa0 libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2";
pub const SCREEN: &str = "xvfb xauth xdotool openbox x11-xkb-utils procps";
pub const BROWSER: &str = "chromium";
pub const SOUND_SERVER: &str = "pulseaudio pulseaudio-utils libasound2-plugins";

pub const WASM: &str = "wasm32-unknown-unknown";
/// Always built together: a smaller set has other features, and would compile the engine again.
pub const DESKTOP: [&str; 3] = ["--package=game", "--package=executor", "--package=editor"];

fn has_program(shell: &Shell, program: &str) -> bool {
    cmd!(shell, "{program} --version")
        .quiet()
        .ignore_status()
        .output()
        .is_ok()
}

pub fn packages(shell: &Shell, lists: &[&str]) -> Result<()> {
    let wanted: Vec<_> = lists.iter().flat_map(|list| list.split(' ')).collect();
    if !has_program(shell, "apt-get") {
        eprintln!(
            "This is not Debian, so nothing is installed for you. If a step fails, install your system's equivalents of: {}",
            wanted.join(" ")
        );
        return Ok(());
    }
    let format = "${db:Status-Status} ${Package}\\n";
    let known = cmd!(shell, "dpkg-query --show --showformat {format}")
        .args(&wanted)
        .quiet()
        .ignore_status()
        .ignore_stderr()
        .read()?;
    let missing: Vec<_> = wanted
        .into_iter()
        .filter(|name| {
            !known
                .lines()
                .any(|line| line == format!("installed {name}"))
        })
        .collect();
    if missing.is_empty() {
        return Ok(());
    }
    let launcher = if cmd!(shell, "id -u").quiet().read()? == "0" {
        "env"
    } else {
        "sudo"
    };
    let apt = || {
        cmd!(
            shell,
            "{launcher} DEBIAN_FRONTEND=noninteractive apt-get --yes --quiet"
        )
    };
    // The output goes to stderr, since stdout may be the executor's JSON.
    let steps = [
        apt().arg("update"),
        apt()
            .args(["install", "--no-install-recommends"])
            .args(&missing),
    ];
    for step in steps {
        let status = std::process::Command::from(step)
            .stdout(std::io::stderr())
            .status();
        ensure!(
            status.is_ok_and(|status| status.success()),
            "cannot install these packages: {}",
            missing.join(" ")
        );
    }
    Ok(())
}

pub fn linters(shell: &Shell) -> Result<()> {
    if ["clippy", "fmt"].iter().any(|tool| {
        cmd!(shell, "cargo {tool} --version")
            .quiet()
            .output()
            .is_err()
    }) {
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

pub fn metadata(shell: &Shell) -> Result<Value> {
    Ok(serde_json::from_str(
        &cmd!(shell, "cargo metadata --format-version 1 --no-deps")
            .quiet()
            .read()?,
    )?)
}

fn cargo_folder(shell: &Shell, key: &str) -> Result<PathBuf> {
    Ok(metadata(shell)?[key]
        .as_str()
        .with_context(|| format!("cargo names no {key}"))?
        .into())
}

pub fn target_folder(shell: &Shell) -> Result<PathBuf> {
    cargo_folder(shell, "target_directory")
}

/// Where cargo keeps its intermediate files.
pub fn build_folder(shell: &Shell) -> Result<PathBuf> {
    cargo_folder(shell, "build_directory")
}

pub fn program(shell: &Shell, profile: &str, name: &str) -> Result<PathBuf> {
    Ok(target_folder(shell)?
        .join(profile)
        .join(format!("{name}{}", std::env::consts::EXE_SUFFIX)))
}

pub fn rust_target(shell: &Shell, target: &str) -> Result<()> {
    let library = cmd!(shell, "rustc --print target-libdir --target {target}")
        .quiet()
        .read()?;
    if !shell.path_exists(library) {
        cmd!(shell, "rustup target add {target}").run()?;
    }
    Ok(())
}
